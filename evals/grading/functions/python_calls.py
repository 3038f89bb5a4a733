"""The internal functions that a Python function calls."""

import ast
import builtins
import textwrap
from collections.abc import Collection, Iterator

_Function = ast.FunctionDef | ast.AsyncFunctionDef
_BUILT_IN = frozenset(vars(builtins)) | {"exit", "quit", "help"}


def python_calls(code: str, name: str, listed: Collection[str] | None) -> set[str] | None:
    """The names that the function `name` calls, or None if `code` does not define it.

    A built-in's name, or one that looks like a class's, counts only if it is `listed` or defined.
    """
    module = _parse(code)
    nodes = list(ast.walk(module)) if module else []
    functions = [node for node in nodes if isinstance(node, _Function)]
    named = [function for function in functions if function.name.casefold() == name]
    if not named:
        return None
    own = {function.name for function in functions} | set(listed or ())
    foreign = {node.name for node in nodes if isinstance(node, ast.ClassDef)}
    foreign |= {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
    return {call for function in named for call in _calls(function, own, foreign - own)}


def _parse(code: str) -> ast.Module | None:
    # A method whose first line lost its indentation still parses; one with a flush-left string
    # inside cannot be dedented, and parses as the body of a block.
    for text in (textwrap.dedent(code), f"if True:\n{code}"):
        try:
            return ast.parse(text)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue
    return None


def _calls(function: _Function, own: set[str], foreign: set[str]) -> Iterator[str]:
    body = list(_own_nodes(function))
    variables = {
        node.arg for node in (*ast.walk(function.args), *body) if isinstance(node, ast.arg)
    }
    variables |= {n.id for n in body if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    for node in body:
        match node:
            case ast.Call(func=ast.Name(id=name)) if name not in variables | foreign:
                if name in own or not (name in _BUILT_IN or name.lstrip("_")[:1].isupper()):
                    yield name
            case ast.Call(func=ast.Attribute(value=receiver, attr=name)) if _is_own(receiver):
                yield name


def _is_own(receiver: ast.expr) -> bool:
    match receiver:
        case ast.Name(id="self" | "cls") | ast.Call(func=ast.Name(id="super")):
            return True
    return False


def _own_nodes(function: _Function) -> Iterator[ast.AST]:
    """The body, without the bodies of the functions and classes that it defines."""
    pending: list[ast.AST] = list(function.body)
    while pending:
        node = pending.pop()
        if not isinstance(node, _Function | ast.ClassDef):
            yield node
            pending += ast.iter_child_nodes(node)
