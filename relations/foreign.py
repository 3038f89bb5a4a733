"""Relations written in Python, for rules to call."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, TypeAlias

from groundo.relations.errors import RuleError
from groundo.relations.sexp import show
from groundo.relations.terms import Term, to_term


@dataclass(frozen=True, slots=True)
class FunctionRelation:
    """A plain function from a relation's first `inputs` arguments to rows of the others."""

    function: Callable[..., Any]
    inputs: int
    arity: int | None = None

    def rows(self, name: str, given: tuple[Term, ...], width: int) -> Iterator[tuple[Term, ...]]:
        """The rows for these inputs, as terms, each checked to have `width` items."""
        try:
            result = self.function(*given)
            for row in ((),) if result is True else result or ():
                if not isinstance(row, tuple | list) or len(row) != width:
                    raise RuleError(f"{name} gave {row!r} where a tuple of {width} was expected")
                yield to_term(row)
        except Exception:
            with blamed_on(name, given):  # It is dear to enter, so only a fault does.
                raise


class blamed_on(AbstractContextManager[None]):
    """Reports Python's complaint about a relation's arguments as a fault of that call."""

    def __init__(self, name: str, args: tuple[Term, ...]) -> None:
        self._call = (name, *args)

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, TypeError | AttributeError | LookupError):
            raise RuleError(f"{show(self._call)} failed in Python: {error!r}") from error


PythonRelation: TypeAlias = FunctionRelation | Callable[..., Any]
"""A `function_relation`, or any kanren goal constructor."""


def function_relation(
    function: Callable[..., Any], *, inputs: int, arity: int | None = None
) -> FunctionRelation:
    """A relation computed by a plain function, with none of kanren's overhead.

    The function takes the first `inputs` arguments, which must be ground. It returns a finite
    iterable of tuples of the other arguments, or a bool if there are no others. It must be pure,
    since its results are remembered. Given an `arity`, it takes no other number of arguments.

    >>> from groundo.relations import Program
    >>> upper = function_relation(lambda word: [(word.upper(),)], inputs=1)
    >>> Program().with_functions({"upper": upper}).session().rows("upper", "tea", None)
    [('tea', 'TEA')]
    """
    if inputs < 0:
        raise ValueError(f"inputs cannot be negative: {inputs}")
    return FunctionRelation(function, inputs, arity)


def accepts(constructor: Callable[..., Any], arity: int) -> bool:
    """Whether a goal constructor can take this many arguments."""
    try:
        inspect.signature(constructor).bind(*range(arity))
    except TypeError:
        return False
    except ValueError:
        pass
    return True
