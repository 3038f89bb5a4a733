"""The one-line form of an error production."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction

from groundo.relations.errors import RuleError
from groundo.relations.sexp import Form
from groundo.relations.terms import Features

_ONE_LINE = re.compile(r"[^\s():;\"]+:")
_COST = re.compile(r"\[(\d+(?:\.\d+|/[1-9]\d*)?)\]")


def rule_forms(forms: list[Form]) -> Iterator[Form]:
    """The forms of a file, with each `ID: PATTERN -> TEMPLATE [COST]` made a `(rule ...)`."""
    waiting = forms[::-1]
    while waiting:
        form = waiting.pop()
        if not (isinstance(form.term, str) and _ONE_LINE.fullmatch(form.term)):
            yield form
            continue
        rest, waiting[-3:] = waiting[:-4:-1], []
        if len(rest) < 3 or rest[1].term != "->":
            raise RuleError("write this rule as ID: PATTERN -> TEMPLATE [COST]", form.place)
        options = {"pattern": rest[0].term, "template": rest[2].term}
        if waiting and str(waiting[-1].term).startswith("["):
            if not (cost := _COST.fullmatch(waiting[-1].term)):
                raise RuleError("a cost is a number in brackets, as in [0.5]", waiting[-1].place)
            options["cost"] = Fraction(cost[1])
            waiting.pop()
        offsets = {**rest[0]._offsets, **rest[2]._offsets}
        yield Form(("rule", form.term[:-1], Features(options)), form.place, rest[2].end, offsets)
