"""A program's facts about nouns, checked for shape."""

from dataclasses import dataclass

from groundo.relations.errors import RuleError
from groundo.relations.program import Program
from groundo.relations.terms import Term


def _is_words(term: Term) -> bool:
    return type(term) is tuple and all(type(word) is str for word in term)


@dataclass(frozen=True)
class Facts:
    """Reads facts by name. One of the wrong shape raises `RuleError`."""

    program: Program

    def headed(self, name: str) -> list[tuple[str, tuple[str, ...]]]:
        """The arguments of each `(name WORD (WORD ...))`."""
        forms = self.program.facts(name)
        for form in forms:
            if len(form.term) != 3 or not (_is_words(form.term[:2]) and _is_words(form.term[2])):
                raise RuleError(f"expected ({name} WORD (WORD ...))", form.place)
        return [form.term[1:] for form in forms]

    def sets(self, name: str) -> list[tuple[str, ...]]:
        """The words of each `(name (WORD ...))`."""
        forms = self.program.facts(name)
        for form in forms:
            if len(form.term) != 2 or not _is_words(form.term[1]):
                raise RuleError(f"expected ({name} (WORD ...))", form.place)
        return [form.term[1] for form in forms]

    def dimensions(self) -> dict[str, str]:
        """The dimension of each unit."""
        forms = self.program.facts("unit")
        for form in forms:
            if len(form.term) != 4 or not _is_words(form.term[:3]):
                raise RuleError("expected (unit NAME DIMENSION SIZE)", form.place)
        return {form.term[1]: form.term[2] for form in forms}
