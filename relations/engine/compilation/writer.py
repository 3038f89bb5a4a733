"""Collects the Python source of one procedure, and turns it into a function.

No text from a rule is ever written as code: a string appears only as its `repr`, and any other
constant by a generated name.
"""

from __future__ import annotations

import builtins
import marshal
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import count
from types import CodeType
from typing import Any, NamedTuple

from groundo.relations import evaluation
from groundo.relations.engine import ground
from groundo.relations.terms import Features, order_key

MAX_LINES = 20_000
"""Branches that bind different variables multiply the code after them. Past this, give up."""

_TEST = re.compile("if .*:")

_RUNTIME: dict[str, object] = (
    vars(builtins)
    | vars(ground)
    | {
        "Features": Features,
        "Fraction": Fraction,
        "compare": evaluation.compare,
        "evaluate": evaluation.evaluate,
        "order_key": order_key,
        "reduced": evaluation.reduced,
        "related": evaluation.related,
        "solved": evaluation.solved,
    }
)


class Link(NamedTuple):
    """A constant that is a part of the program, by its kind and what tells it from the others."""

    kind: str
    name: tuple[Any, ...]


class Code(NamedTuple):
    """Compiled source that defines `main`, and the values or `Link`s of its global names."""

    module: CodeType
    constants: dict[str, Any]

    def load(self, namespace: dict[str, Any]) -> Callable[..., Any]:
        """The function `main`. The namespace has a value for each `Link`."""
        namespace.update(self.constants | namespace, __builtins__=_RUNTIME, __name__=__name__)
        exec(self.module, namespace)
        return namespace["main"]  # type: ignore[no-any-return]

    def __reduce__(self) -> tuple[Any, ...]:
        return _unmarshalled, (marshal.dumps(self.module), self.constants)


def _unmarshalled(module: bytes, constants: dict[str, Any]) -> Code:
    return Code(marshal.loads(module), constants)


@dataclass
class _Function:
    lines: list[str] = field(default_factory=list)
    depth: int = 0
    loops: int = 0


class Writer:
    """Python source, written a line at a time."""

    def __init__(self) -> None:
        self._constants: dict[str, Any] = {}
        self._links: dict[Link, str] = {}
        self._numbers = count()
        self._finished: list[str] = []
        self._current = _Function()
        self.nesting = 0
        """How many loops the present line is inside, counting those of its callers."""

    @property
    def crowded(self) -> bool:
        """Whether the current function is near Python's limits on nesting."""
        return not self.has_room(0)

    def has_room(self, goals: int) -> bool:
        """Whether the current function can nest so many more goals without being `crowded`."""
        return self._current.loops + goals < 16 and self._current.depth + 3 * goals < 60

    @property
    def source(self) -> str:
        return "\n".join(self._finished)

    def fresh(self, stem: str) -> str:
        return f"{stem}{next(self._numbers)}"

    def constant(self, value: object) -> str:
        """Code for a value that exists at compile time."""
        if type(value) is str or (type(value) is int and abs(value) < 2**63):
            return repr(value)
        name = self.fresh("c")
        self._constants[name] = value
        return name

    def link(self, kind: str, *name: Any) -> str:
        """Code for a part of the program."""
        link = Link(kind, name)
        return self._links.get(link) or self._links.setdefault(link, self.constant(link))

    def line(self, code: str) -> None:
        if len(self._finished) + len(self._current.lines) > MAX_LINES:
            raise ground.Unground
        self._current.lines.append("    " * self._current.depth + code)

    @contextmanager
    def block(self, header: str) -> Iterator[None]:
        """Write `header:`, and indent what is written meanwhile."""
        function, is_loop = self._current, header.startswith("for ")
        self.line(f"{header}:")
        start = len(function.lines)
        function.depth += 1
        function.loops += is_loop
        self.nesting += is_loop
        yield
        if len(function.lines) == start:
            self.line("pass")
        function.depth -= 1
        function.loops -= is_loop
        self.nesting -= is_loop

    @contextmanager
    def when(self, tests: Sequence[str]) -> Iterator[None]:
        """A block that runs if every test passes."""
        if tests:
            with self.block(f"if {' and '.join(tests)}"):
                yield
        else:
            yield

    @contextmanager
    def function(self, name: str, parameters: Sequence[str]) -> Iterator[None]:
        """Write a new top-level function, then go back to the one being written."""
        outer, self._current = self._current, _Function()
        with self.block(f"def {name}({', '.join(parameters)})"):
            yield
        self._finished += self._current.lines
        self._current = outer

    def expression(self, parameters: Sequence[str], write: Callable[[], None]) -> str:
        """Code for what the lines of `write` return: a call, or in place if they only test."""
        name = self.fresh("rest")
        with self.function(name, parameters):
            write()
            lines = self._current.lines
        *headers, last = [line.removeprefix("    " * n) for n, line in enumerate(lines)][1:]
        if not last.startswith("return ") or not all(map(_TEST.fullmatch, headers)):
            return f"{name}({', '.join(parameters)})"
        del self._finished[-len(lines) :]
        tests = [f"({header[3:-1]})" for header in headers]
        if last != "return True" or not tests:
            tests.append(last.removeprefix("return "))
        return f"({' and '.join(tests)})"

    def finish(self, title: str) -> Code:
        """All that was written, compiled. Tracebacks and profiles call its file `title`."""
        return Code(compile(self.source, f"<{title}>", "exec"), self._constants)
