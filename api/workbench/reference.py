"""Writes the reference of relations from their docs: `python -m groundo.workbench.reference`."""

from collections.abc import Iterator

from groundo.workbench.catalogue import Entry, catalogue
from groundo.workbench.workbench import Workbench

PROBLEM = "Ida had 9 pears. She ate 2. How many pears does she have left?"
SENTENCE = "Ida had 9 pears and ate a orange."

_PREFACE = """\
# Relations

The relations that [a query](workbench.md) can use. `python -m groundo.workbench.reference` writes
this page from their docs, and `groundo relations` also lists the undocumented helpers.

In a mode, `+` is an argument that must be given, and `?` one that need not be. Arithmetic, lists
and control are in [the rule language](rule-language.md).
"""


def sections() -> Iterator[tuple[str, str, Workbench, list[Entry]]]:
    """Each title, its note, a workbench on which its examples hold, and its relations."""
    bench = Workbench()
    problem, sentence = bench.problem(PROBLEM), bench.sentence(SENTENCE)
    for needs, title, note, loaded in [
        ("", "Always there", "", bench),
        ("text", "With any text", f'The examples have `--sentence "{SENTENCE}"`.', sentence),
        ("sentence", "With `--sentence`", "A word is named by its first offset.", sentence),
        ("problem", "With `--problem`", f'The examples have `--problem "{PROBLEM}"`.', problem),
    ]:
        entries = catalogue(loaded.program)
        yield title, note, loaded, [e for e in entries if e.query and e.needs == needs]


def markdown() -> str:
    parts = [_PREFACE]
    for title, note, _, entries in sections():
        rows = [f"| `{e.signature}` | {e.doc} | `{e.modes}` | `{e.query}` |" for e in entries]
        table = "\n".join(["| Relation | Meaning | Modes | Example |", "|---|---|---|---|", *rows])
        parts += [f"## {title}\n", *[f"{note}\n"] * bool(note), f"{table}\n"]
    return "\n".join(parts)


if __name__ == "__main__":
    print(markdown(), end="")
