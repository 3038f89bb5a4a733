"""What relations a program has, with their modes, documentation and source."""

from __future__ import annotations

import inspect
from dataclasses import dataclass
from typing import Any

from groundo.display import Line, Section, View, Viewable
from groundo.relations import Program, Var
from groundo.relations.clauses import Doc, Dynamic, Key, Statement, key_of, label
from groundo.relations.errors import did_you_mean
from groundo.relations.explain.explanation import cite
from groundo.relations.foreign import FunctionRelation
from groundo.relations.sexp import Form, show
from groundo.relations.terms import split


@dataclass(frozen=True)
class Entry(Viewable):
    """One relation. `query` shows it in use, and `origin` says where it is defined.

    `needs` says what must be loaded first, if anything: a text, a sentence or a problem.
    """

    name: str
    signature: str
    modes: str
    doc: str
    query: str
    origin: str
    needs: str = ""

    def to_json(self) -> dict[str, object]:
        return dict(vars(self))

    def view(self) -> View:
        facts = {
            "Modes": self.modes,
            "Needs": self.needs,
            "Example": self.query,
            "Source": self.origin,
        }
        lines = [Line(text, label=name) for name, text in facts.items() if text]
        return Section([Line(self.doc or "Not documented."), *lines], self.signature)


def catalogue(program: Program) -> list[Entry]:
    """Every relation: the documented ones in the order of their docs, and then the others."""
    docs = {key_of(s.head): s for s in program.statements if isinstance(s, Doc)}
    definitions = _definitions(program)
    keys = [key for key in dict.fromkeys([*docs, *definitions]) if program.database.defines(key)]
    entries = [_entry(program, key, docs.get(key), definitions.get(key, [])) for key in keys]
    known = {key[0] for key in keys}
    return entries + [_function(program, name) for name in program.functions if name not in known]


def find(program: Program, name: str) -> list[Entry]:
    """The relations called `name`, which may end in an arity, as `path/2` does."""
    entries = catalogue(program)
    found = [e for e in entries if name == e.name or name == _label(e)]
    if not found:
        raise ValueError(f"no relation {name}{did_you_mean(name, {e.name for e in entries})}")
    return found


def listing(program: Program, word: str = "") -> list[Entry]:
    """The relations whose name or documentation has `word` in it."""
    return [e for e in catalogue(program) if word.casefold() in f"{e.name} {e.doc}".casefold()]


def summary(entries: list[Entry]) -> View:
    """Each relation's modes, or else its signature, with the first sentence of its doc."""
    lines = [
        Line(entry.doc.partition(". ")[0] or entry.origin, label=entry.modes or entry.signature)
        for entry in entries
    ]
    return Section(lines or [Line("No relation matches.", "quiet")])


def source(program: Program, name: str) -> str:
    """A relation's clauses as they were written, or its Python."""
    find(program, name)
    forms = [
        statement.form
        for key, statements in _definitions(program).items()
        for statement in statements
        if name in (key[0], label(key))
    ]
    if forms:
        return "\n".join(f"{form.source}  ; {cite(form.place)}" for form in forms)
    function = program.functions[name.partition("/")[0]]
    try:
        return inspect.cleandoc("\n" + inspect.getsource(_callable(function)))
    except (OSError, TypeError):
        return f"; {name} is computed in Python."


def _label(entry: Entry) -> str:
    return f"{entry.name}/{entry.signature.count(' ')}"


def _definitions(program: Program) -> dict[Key, list[Statement]]:
    found: dict[Key, list[Statement]] = {}
    for statement in program.statements:
        if not isinstance(statement, Doc):
            key = statement.key if isinstance(statement, Dynamic) else key_of(statement.head)
            found.setdefault(key, []).append(statement)
    return found


def _entry(program: Program, key: Key, doc: Doc | None, statements: list[Statement]) -> Entry:
    firsts = {statement.form.place.file: statement for statement in reversed(statements)}
    origin = ", ".join(sorted(cite(first.form.place) for first in firsts.values())) or "Python"
    # Clauses that hide a Python relation do not inherit its documentation.
    if doc and (not statements or key[0] not in program.functions or doc.form.place.file in firsts):
        query, needs = (str(split(doc.form.term)[1].get(name, "")) for name in ("query", "needs"))
        return Entry(
            key[0], show(doc.head), doc.modes, " ".join(doc.text.split()), query, origin, needs
        )
    heads = [s.head for s in statements[:20] if not isinstance(s, Dynamic)]
    names = [
        next((str(head[i]) for head in heads if isinstance(head[i], Var)), "?")
        for i in range(1, key[1] + 1)
    ]
    signature = f"({' '.join([key[0], *names])})"
    return Entry(key[0], signature, "", _comment(statements[0].form), "", origin)


def _function(program: Program, name: str) -> Entry:
    function = program.functions[name]
    given = "+ " * function.inputs if isinstance(function, FunctionRelation) else ""
    return Entry(name, f"({name} ...)", f"({name} {given}...)", "", "", "Python")


def _callable(function: Any) -> Any:
    return function.function if isinstance(function, FunctionRelation) else function


def _comment(form: Form) -> str:
    """The comment at the end of a form's last line, or else the one just above it."""
    text = form.place.text
    after = text[form.end : form.end + 200].partition("\n")[0].strip()
    lines = [after] if after.startswith(";") else []
    above = text[max(0, form.place.offset - 2000) : form.place.offset].split("\n")[:-1]
    while not after and above and above[-1].startswith("; "):
        lines.insert(0, above.pop())
    return " ".join(line.lstrip("; ") for line in lines)
