"""The facts about nouns in a set of rule files, checked for shape."""

from collections import defaultdict
from collections.abc import Iterable

from groundo.relations.errors import RuleError
from groundo.relations.sexp import Form
from groundo.relations.terms import Term


def _is_words(term: Term) -> bool:
    return type(term) is tuple and all(type(word) is str for word in term)


class Facts:
    """Forms by the name that they begin with. A form of the wrong shape raises `RuleError`."""

    def __init__(self, forms: Iterable[Form]) -> None:
        self._forms: dict[str, list[Form]] = defaultdict(list)
        for form in forms:
            if type(form.term) is tuple and form.term:
                self._forms[form.term[0]].append(form)

    def headed(self, name: str) -> list[tuple[str, tuple[str, ...]]]:
        """The arguments of each `(name WORD (WORD ...))`."""
        for form in self._forms[name]:
            if len(form.term) != 3 or not (_is_words(form.term[:2]) and _is_words(form.term[2])):
                raise RuleError(f"expected ({name} WORD (WORD ...))", form.place)
        return [form.term[1:] for form in self._forms[name]]

    def sets(self, name: str) -> list[tuple[str, ...]]:
        """The words of each `(name (WORD ...))`."""
        for form in self._forms[name]:
            if len(form.term) != 2 or not _is_words(form.term[1]):
                raise RuleError(f"expected ({name} (WORD ...))", form.place)
        return [form.term[1] for form in self._forms[name]]

    def dimensions(self) -> dict[str, str]:
        """The dimension of each unit."""
        for form in self._forms["unit"]:
            if len(form.term) != 4 or not _is_words(form.term[:3]):
                raise RuleError("expected (unit NAME DIMENSION SIZE)", form.place)
        return {form.term[1]: form.term[2] for form in self._forms["unit"]}
