"""The names that a proof may use, and what each means to a reader."""

from functools import cache
from pathlib import Path

from groundo.relations.sexp import read_file
from groundo.relations.terms import Term


@cache
def entries(section: str) -> dict[str, tuple[Term, ...]]:
    """The entries of one section of glossary.rules, by name."""
    forms = read_file(Path(__file__).with_name("rules") / "glossary.rules")
    return {form.term[1]: form.term[2:] for form in forms if form.term[0] == section}


def gloss(section: str, name: str) -> str:
    """What a name means. A name from a user's own rules stands for itself."""
    return str(entries(section).get(name, (name,))[0])
