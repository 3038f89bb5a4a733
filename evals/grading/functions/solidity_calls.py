"""The internal functions that a Solidity function calls."""

import warnings
from collections.abc import Collection, Iterator
from functools import cache

import tree_sitter_solidity
from tree_sitter import Language, Node, Parser

_GLOBALS = (
    "require assert revert keccak256 sha256 sha3 ripemd160 ecrecover addmod mulmod blockhash "
    "blobhash gasleft selfdestruct suicide type payable"
)
_BUILT_IN = frozenset(_GLOBALS.split())
_FUNCTIONS = (
    "function_definition",
    "modifier_definition",
    "constructor_definition",
    "fallback_receive_definition",
)
_TYPES = (
    "contract_declaration",
    "interface_declaration",
    "library_declaration",
    "struct_declaration",
    "enum_declaration",
    "event_definition",
    "error_declaration",
)
_OPERATORS = ("expression", "binary_expression", "unary_expression", "ternary_expression")


def solidity_calls(code: str, name: str, listed: Collection[str] | None) -> set[str] | None:
    """The names that the function `name` calls, or None if `code` does not define it.

    `Token(x)` may convert a type, make a struct or raise an event or error. A name of that shape
    counts only if it is `listed` or defined as a function.
    """
    root = _parse(code) or _parse(f"contract _ {{\n{code}\n}}")
    nodes = list(_descendants(root)) if root else []
    functions = [node for node in nodes if node.type in _FUNCTIONS]
    named = [function for function in functions if _name(function).casefold() == name]
    if not named:
        return None
    own = {_name(function) for function in functions} | set(listed or ())
    types = {_name(node) for node in nodes if node.type in _TYPES}
    return {call for function in named for call in _calls(function, own) if call not in types}


@cache
def _language() -> Language:
    with warnings.catch_warnings():  # the grammar's package hands over its pointer the old way
        warnings.simplefilter("ignore", DeprecationWarning)
        return Language(tree_sitter_solidity.language())


def _parse(code: str) -> Node | None:
    root = Parser(_language()).parse(code.encode(errors="replace")).root_node
    return None if root.has_error else root


def _descendants(root: Node) -> Iterator[Node]:
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        pending += node.named_children


def _text(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


def _name(definition: Node) -> str:
    """A constructor, `receive` and `fallback` go by their keywords."""
    return _text(definition.child_by_field_name("name") or definition.children[0])


def _calls(function: Node, own: set[str]) -> Iterator[str]:
    declared = ("parameter", "variable_declaration")
    variables = {_name(node) for node in _descendants(function) if node.type in declared}
    body = function.child_by_field_name("body")
    for call in _descendants(body) if body else ():
        if call.type != "call_expression":
            continue
        callee = _rightmost(call.child_by_field_name("function"))
        if callee and callee.type == "struct_expression":  # `this.pay{value: 1}()`
            callee = _rightmost(callee.child_by_field_name("type"))
        if callee and callee.type == "member_expression":
            if _text(_rightmost(callee.child_by_field_name("object"))) in ("this", "super"):
                yield _text(callee.child_by_field_name("property"))
        elif callee and callee.type == "identifier" and (name := _text(callee)) not in variables:
            getter = name.isupper() and call.named_child_count == 1  # `DOMAIN_SEPARATOR()`
            if name in own or getter or not (name in _BUILT_IN or name[0].isupper()):
                yield name


def _rightmost(node: Node | None) -> Node | None:
    """What is really called. The grammar can read `a + f(x)` as a call of `a + f`."""
    while node and node.type in _OPERATORS:
        node = node.named_children[-1]
    return node
