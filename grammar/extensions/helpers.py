"""A user's helper relations: which of them a form needs, and names that are theirs alone."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from groundo.relations.clauses import (
    Clause,
    Doc,
    Dynamic,
    Key,
    Statement,
    goal_places,
    key_of,
    parse_statement,
)
from groundo.relations.terms import Features, Term, leaves


def needed(users: Iterable[Clause], helpers: Sequence[Clause]) -> list[Clause]:
    """The helpers that some clauses mention, directly or not, and the forms that table those."""
    names: set[Term] = set()
    found, fresh = list[Clause](), list(users)
    while fresh:
        names.update(leaves(tuple(clause.form.term for clause in fresh), str))
        before, found = set(found), [clause for clause in helpers if _subject(clause) in names]
        fresh = [clause for clause in found if clause not in before]
    return found


def renamed(statement: Statement, moves: Callable[[Key], bool], prefix: str) -> Statement:
    """The statement, with a prefix on each relation that `moves`, where it is defined or called."""

    def goal(term: Term) -> Term:
        if type(term) is not tuple or not term or type(term[0]) is not str:
            return term
        if moves(key_of(term)):
            return (prefix + term[0], *term[1:])
        places = range(1, 2) if term[0] in ("call", "tabled") else goal_places(term)
        return tuple(goal(part) if at in places else part for at, part in enumerate(term))

    def template(term: Term) -> Term:
        """A list in it calls the relation that has one more argument, for the value."""
        if type(term) is not tuple or not term or type(term[0]) is not str:
            return term
        return (prefix * moves((term[0], len(term))) + term[0], *map(template, term[1:]))

    if isinstance(statement, Dynamic):
        name, arity = statement.key
        return replace(statement, key=(prefix + name, arity)) if moves(statement.key) else statement
    term = statement.form.term
    if isinstance(statement, Doc):
        new = (term[0], goal(term[1]), *term[2:])
    elif term[0] == "rule" and type(options := term[-1]) is Features:
        parts = {"when": goal, "template": template}
        changed = {key: parts[key](it) if key in parts else it for key, it in options.items()}
        new = (*term[:-1], Features(changed))
    else:
        new = ("<-", *map(goal, term[1:])) if term[0] == "<-" else goal(term)
    return statement if new == term else parse_statement(replace(statement.form, term=new))


def _subject(clause: Clause) -> Term:
    match clause.head:
        case ("tabled", (name, *_)):
            return name
    return clause.head[0]
