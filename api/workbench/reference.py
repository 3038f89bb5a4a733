"""Writes the reference of relations from their docs: `python -m groundo.workbench.reference`."""

from collections.abc import Iterator

from groundo.relations.lexicon import lexicon_program
from groundo.workbench.catalogue import Entry, catalogue
from groundo.workbench.workbench import Workbench

PROBLEM = "Ida had 9 pears. She ate 2. How many pears does she have left?"
SENTENCE = "Ida had 9 pears and ate a orange."

_PREFACE = """\
# Relations

What [a query](rules.md) can use. `python -m groundo.workbench.reference` writes this page from the
rules' own docs, and `groundo relations NAME` adds an example. In a mode, `+` is an argument that
must be given. A relation with no modes runs in every direction.
"""


def sections() -> Iterator[tuple[str, str, Workbench, list[Entry]]]:
    """Each title, its note, a workbench on which its examples hold, and its relations."""
    bench = Workbench()
    problem, sentence = bench.problem(PROBLEM), bench.sentence(SENTENCE)
    for needs, title, note, loaded in [
        ("", "Always there", "", bench),
        ("text", "With any text", "", sentence),
        ("sentence", "With `--sentence`", "A word is named by its first offset.", sentence),
        ("problem", "With `--problem`", "", problem),
    ]:
        entries = catalogue(loaded.program)
        if needs in ("sentence", "problem"):  # Their order in the rule files is no guide.
            entries = sorted(entries, key=lambda entry: entry.signature)
        yield title, note, loaded, [e for e in entries if e.query and e.needs == needs]


def markdown() -> str:
    parts = [_PREFACE]
    for title, note, _, entries in sections():
        rows = [
            f"| `{e.signature}` | {e.doc}{f' `{e.modes}`' * ('+' in e.modes)} |" for e in entries
        ]
        table = "\n".join(["| Relation | Meaning, and modes |", "|---|---|", *rows])
        parts += [f"## {title}\n", *[f"{note}\n"] * bool(note), f"{table}\n"]
    return "\n".join([*parts, "## Verb classes\n", *_verb_classes(), ""])


def _verb_classes() -> list[str]:
    """The classes, grouped by the kinds of claim that they are registered for."""
    session = lexicon_program().session()
    grouped: dict[str, list[str]] = {}
    for name, verb, _ in session.rows("class-example", None, None, None):
        kinds = ", ".join(kind for _, kind in session.rows("class-kind", name, None))
        grouped.setdefault(kinds or "None", []).append(f"`{name}`" + f" ({verb})" * (verb != name))
    rows = (f"| {kinds} | {', '.join(names)} |" for kinds, names in grouped.items())
    return ["| Kinds of claim | Classes |", "|---|---|", *rows]


if __name__ == "__main__":
    print(markdown(), end="")
