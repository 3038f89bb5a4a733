"""The grade for naming a function: a base reward, lowered by the effort spent."""

import json
import math
import re
from collections.abc import Collection, Mapping
from copy import deepcopy
from decimal import Decimal
from fractions import Fraction
from functools import cache
from numbers import Rational, Real
from pathlib import Path
from typing import Any, Self

from groundo.display import Line, View, Viewable
from groundo.evals.grading.functions.python_calls import python_calls
from groundo.relations import Program

_LOWEST, _HIGHEST = 0.001, 0.999
_LANGUAGES = ("python", "solidity")
_SOLIDITY = re.compile(r"\b(?:function|modifier|constructor|receive|fallback)\b[^:]*\{")
_MATCHES = {
    "target": "the name is the target's",
    "subfunction": "the name is that of a function that the target calls",
    "other": "the name is neither the target's nor that of a function that it calls",
}


class FunctionGrade(float, Viewable):
    """A grade, as a float that can explain itself. It holds no name, so an agent may see it.

    `match` is "target", "subfunction" or "other", `base` is the reward for that, and `discount`
    is the factor for effort. `note` says why there could be no partial credit, if that is so.
    """

    match: str
    base: float
    discount: float
    note: str

    def __new__(cls, match: str, base: float, discount: float, note: str = "") -> Self:
        grade = super().__new__(cls, min(max(base * discount, _LOWEST), _HIGHEST))
        vars(grade).update(match=match, base=base, discount=discount, note=note)
        return grade

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a grade cannot be changed")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.match, self.base, self.discount, self.note)

    def explain(self) -> str:
        """How the grade came about."""
        reason = f"{_MATCHES[self.match]} ({self.base:g}), times {self.discount:.3g} for effort"
        return f"{self:.3g}: {reason}" + (f"; {self.note}" if self.note else "")

    def to_json(self) -> dict[str, Any]:
        """The grade and its parts, as JSON values."""
        return {"grade": float(self), **vars(self)}

    def view(self) -> View:
        """The explanation, for a person."""
        return Line(self.explain(), "bad" if self.match == "other" else "good")


class FunctionGrader:
    """Grades answers to "which function violates this property?".

    `target_function` has a `name` and its `code`. It may give the `language` ("python" or
    "solidity") and list the `functions` of its module or contract; then only those count.

    A subfunction is called in the target's own body, bare or on `self`, `cls`, `super` or `this`.
    A built-in, an imported name, a method of another object, an event, error, modifier, conversion,
    constructor or decorator is none. A capitalised name counts only if it is defined or listed as a
    function or, in Solidity, is all capitals. Code that does not parse or lacks the target gives no
    partial credit, and the grade's `note` says so. Names match in any case.

    >>> target = {"name": "close", "code": "def close(self): self.flush()"}
    >>> grader = FunctionGrader(target, "No write is lost.", max_steps=20)
    >>> grader.grade("Close", 0, 0), grader.grade("flush", 10, 1), grader.grade("open", 0, 0)
    (0.999, 0.05, 0.001)
    """

    def __init__(
        self,
        target_function: Mapping[str, Any],
        property_specification: Mapping[str, Any] | str,
        max_steps: int,
    ) -> None:
        name = target_function.get("name") if isinstance(target_function, Mapping) else None
        if not isinstance(name, str) or not name.strip():
            raise ValueError("the target function must be a mapping with a name")
        if not isinstance(property_specification, Mapping | str):
            raise ValueError("the property must be a mapping or a string")
        if not 1 <= _effort("max_steps", max_steps) < math.inf:
            raise ValueError(f"max_steps must be finite and at least 1, not {max_steps}")
        self.max_steps = max_steps
        self._target = deepcopy(dict(target_function))
        self._property = (
            property_specification
            if isinstance(property_specification, str)
            else json.dumps(dict(property_specification), default=str)
        )
        self._name = name.strip().casefold()
        self._callees, self._note = _callees(self._target, self._name)

    def __repr__(self) -> str:
        return f"<FunctionGrader max_steps={self.max_steps}>"

    def grade(self, submitted: str | None, steps: float, cumulative_cost: float) -> FunctionGrade:
        """The base reward times ``0.01 ** (steps * cumulative_cost / max_steps)``, clamped."""
        discount = _discount(
            _effort("steps", steps), _effort("cumulative_cost", cumulative_cost), self.max_steps
        )
        name = submitted.strip().casefold() if isinstance(submitted, str) else ""
        facts: dict[str, list[tuple[str, ...]]] = {
            "target": [(self._name,)],
            "calls": [(self._name, callee) for callee in self._callees],
            "submitted": [(name,)],
        }
        ((_, match, base),) = _rewards().session(facts).rows("reward", name, None, None)
        return FunctionGrade(match, float(base), discount, self._note if match == "other" else "")

    def get_canonical_answer(self) -> dict[str, Any]:
        """The target and the property, for logs. Do not show them to the agent."""
        return {"target_function": deepcopy(self._target), "property_specification": self._property}


@cache
def _rewards() -> Program:
    return Program.from_files(Path(__file__).with_name("rewards.rules"))


def _effort(name: str, value: Any) -> Any:
    if isinstance(value, bool) or not isinstance(value, Real | Decimal):
        raise ValueError(f"{name} must be a number, not {value!r:.40}")
    if value != value or value < 0:
        raise ValueError(f"{name} must not be negative or NaN")
    return value


def _discount(steps: Any, cost: Any, max_steps: Any) -> float:
    """The exponent is exact, so that it cannot overflow. Beyond 200 the result is zero anyway."""
    if not steps or not cost:
        return 1.0
    if math.inf in (steps, cost):
        return 0.0
    exponent = _exact(steps) * _exact(cost) / _exact(max_steps)
    return math.pow(0.01, min(exponent, Fraction(200)))


def _exact(value: Any) -> Fraction:
    return Fraction(value if isinstance(value, Rational | Decimal) else float(value))


def _callees(target: Mapping[str, Any], name: str) -> tuple[tuple[str, ...], str]:
    """The target's direct internal subfunctions, or why they are not known."""
    code, language = target.get("code"), target.get("language")
    if language is not None and str(language).casefold() not in _LANGUAGES:
        raise ValueError(f"the language must be python or solidity, not {language!r:.40}")
    listed = _listed(target.get("functions"))
    if not isinstance(code, str) or not code.strip():
        return (), "the target's code is missing, so there is no partial credit"
    for candidate in (str(language).casefold(),) if language else _LANGUAGES:
        calls = _calls(candidate, code, name, listed)
        if calls is not None:
            names = {call.casefold() for call in calls if listed is None or call in listed}
            return tuple(sorted(names)), ""
    return (), "the target's code does not parse as that function, so there is no partial credit"


def _calls(language: str, code: str, name: str, listed: Collection[str] | None) -> set[str] | None:
    name = name.rpartition(".")[2].partition("(")[0]  # "Vault.redeem(uint256)"
    if language == "python":
        return python_calls(code, name, listed)
    try:
        from groundo.evals.grading.functions.solidity_calls import solidity_calls
    except ImportError:
        if not _SOLIDITY.search(code):
            return None
        raise ValueError("Solidity needs an extra: pip install 'groundo[solidity]'") from None
    return solidity_calls(code, name, listed)


def _listed(functions: Any) -> frozenset[str] | None:
    if functions is None:
        return None
    if isinstance(functions, Collection) and not isinstance(functions, str):
        names: list[Any] = [f.get("name") if isinstance(f, Mapping) else f for f in functions]
        if all(isinstance(name, str) for name in names):
            return frozenset(name.partition("(")[0].strip() for name in names)
    raise ValueError("the target's functions must be a list of names, or of mappings with a name")
