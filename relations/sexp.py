"""The reader and printer of S-expressions.

>>> read('(price "green tea" 2.50 :per ?unit)')
('price', 'green tea', Fraction(5, 2), Features({'per': ?unit}))
>>> print(show(_))
(price "green tea" 5/2 :per ?unit)
"""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from sys import intern, maxsize

from groundo.relations.encoding import encoding_of
from groundo.relations.errors import Place, ReadError
from groundo.relations.terms import Cons, Features, Term, Var, cons, exact, substitute

MAX_DEPTH = 100
"""How deeply lists may nest in text."""

PACKAGE = Path(__file__).parent.parent
_TOKEN = re.compile(r'[()]|[^\s()";“]+|"(?:[^"\\]|\\.)*"|;[^\n]*|“[^”\n]*”|["“]', re.DOTALL)
_NUMBER = re.compile(r"[-+]?[0-9]+(?:\.[0-9]+|/[0-9]+)?")
_BARE = re.compile(r'[^\s()";“?:][^\s()";“]*')
_ESCAPE = re.compile(r"\\(u\{[0-9a-fA-F]{1,6}\}|.)", re.DOTALL)
_UNESCAPED = {"n": "\n", "t": "\t", "r": "\r", '"': '"', "\\": "\\"}
_ESCAPED = {character: "\\" + letter for letter, character in _UNESCAPED.items()}


@dataclass(frozen=True, slots=True)
class Form:
    """A top-level term, with where it starts and the offset at which it ends."""

    term: Term
    place: Place
    end: int
    _offsets: dict[int, int] = field(repr=False, compare=False)

    @property
    def source(self) -> str:
        """The form as it was written."""
        return self.place.text[self.place.offset : self.end]

    def place_of(self, part: Term) -> Place:
        """Where a list inside this form's term was written; failing that, where the form was."""
        offset = self._offsets.get(id(part), self.place.offset)
        return Place(self.place.file, self.place.text, offset)

    def placed(self, new: Term, original: Term) -> Term:
        """`new`, a list made from `original`, which from now on has the same place."""
        self._offsets[id(new)] = self.place_of(original).offset
        return new

    def renamed(self, part: Term, names: Mapping[Var, Var]) -> Term:
        """A part of this form with other variables, and with every list still in its place."""
        if type(part) is not tuple or not part:
            return substitute(part, names)
        return self.placed(tuple([self.renamed(item, names) for item in part]), part)

    def place_of_variable(self, variable: Var) -> Place:
        """Where a variable is first written in this form."""
        tokens = _TOKEN.finditer(self.place.text, self.place.offset, self.end)
        offset = next((t.start() for t in tokens if t[0] == str(variable)), self.place.offset)
        return Place(self.place.file, self.place.text, offset)


@dataclass(frozen=True, slots=True)
class _Mark:
    """A `:key` or a dot, which means something only to the list around it."""

    text: str
    place: Place


def read_forms(text: str, file: str = "<text>", first: int = 0, last: int = maxsize) -> list[Form]:
    """Every top-level form of `text[first:last]`. Each `?_` or `?_name` is a new variable."""
    forms: list[Form] = []
    open_lists: list[tuple[list[Term], int, bool]] = []
    items: list[Term] = []
    marked = False
    offsets: dict[int, int] = {}
    atoms: dict[str, Term] = {}
    for match in _TOKEN.finditer(text, first, last):
        token = match[0]
        if token in atoms and open_lists:
            items.append(atoms[token])
            continue
        start = match.start()
        if token == "(":
            if len(open_lists) == MAX_DEPTH:
                raise ReadError(f"lists nest more than {MAX_DEPTH} deep", Place(file, text, start))
            open_lists.append((items, start, marked))
            items, marked = [], False
            continue
        if token == ")":
            if not open_lists:
                raise ReadError("this ) closes nothing", Place(file, text, start))
            term = _marked_list(items) if marked else tuple(items)
            items, start, marked = open_lists.pop()
            if term:
                offsets[id(term)] = start
        elif token[0].isalpha():
            term = atoms[token] = intern(token)
        elif token[0] == ";":
            continue
        elif token == "." or (token[0] == ":" and len(token) > 1):
            term, marked = _Mark(token, Place(file, text, start)), True
            if not open_lists:
                raise ReadError(f"{token} belongs inside a list", term.place)
        elif token.startswith("?_"):
            term = Var(token[1:], start + 1)
        else:
            term = atoms[token] = _atom(token, Place(file, text, start))
        if open_lists:
            items.append(term)
        else:
            forms.append(Form(term, Place(file, text, start), match.end(), offsets))
            offsets = {}
    if open_lists:
        raise ReadError("this ( is never closed", Place(file, text, open_lists[0][1]))
    return forms


def read_file(path: str | os.PathLike[str]) -> list[Form]:
    """Every top-level form of a file, in any usual encoding and with any line ending."""
    return read_forms(read_text(path), str(path))


def read_text(path: str | os.PathLike[str]) -> str:
    """The text of a rule file."""
    data = Path(path).read_bytes()
    encoding = encoding_of(data, "utf-8" if Path(path).is_relative_to(PACKAGE) else None)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding, "replace")
        place = Place(str(path), before, len(before))
        raise ReadError(f"this is not text in {encoding.removesuffix('-sig')}", place) from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read(text: str) -> Term:
    """The one term that `text` holds."""
    forms = read_forms(text)
    if len(forms) != 1:
        place = forms[1].place if forms else Place("<text>", text, len(text))
        raise ReadError(f"expected one term, found {len(forms)}", place)
    return forms[0].term


def _atom(token: str, place: Place) -> Term:
    if token in ('"', "“"):
        raise ReadError("this string is never closed", place)
    if token[0] in '"“':
        return _ESCAPE.sub(lambda escape: _unescape(escape, place), token[1:-1])
    if token[0] == "?" and len(token) > 1:
        return Var(token[1:])
    if _NUMBER.fullmatch(token):
        try:
            return int(token) if token.isdigit() else exact(Fraction(token))
        except ZeroDivisionError:
            raise ReadError(f"{token} divides by zero", place) from None
        except ValueError:
            raise ReadError("this number has too many digits", place) from None
    return token


def _unescape(escape: re.Match[str], string: Place) -> str:
    name = escape[1]
    if name in _UNESCAPED:
        return _UNESCAPED[name]
    if len(name) > 1 and int(name[2:-1], 16) <= 0x10FFFF:
        return chr(int(name[2:-1], 16))
    place = Place(string.file, string.text, string.offset + 1 + escape.start())
    raise ReadError(r"unknown escape; expected \n, \t, \r, \", \\ or \u{hex}", place)


def _marked_list(items: list[Term]) -> Term:
    """The list whose items include `:key` marks or a dot."""
    positional: list[Term] = []
    features: dict[str, Term] = {}
    remaining = iter(items)
    for item in remaining:
        if type(item) is not _Mark:
            positional.append(item)
            continue
        value = next(remaining, item)
        if type(value) is _Mark:
            raise ReadError(f"expected a term after {item.text}", item.place)
        if item.text == ".":
            if features or not positional or next(remaining, None) is not None:
                raise ReadError("a dot goes between a list's items and its one tail", item.place)
            for head in reversed(positional):
                value = cons(head, value)
            return value
        if item.text[1:] in features:
            raise ReadError(f"the feature {item.text} is given twice", item.place)
        features[item.text[1:]] = value
    return (*positional, Features(features))


def show(term: Term) -> str:
    """`term` as text that reads back as the same term."""
    kind = type(term)
    if kind is str:
        return _show_string(term)
    if kind is tuple:
        return f"({' '.join(filter(None, map(show, term)))})"
    if kind is Features:
        return " ".join(f":{key} {show(value)}" for key, value in term.items())
    if kind is Cons:
        heads = []
        while type(term) is Cons:
            heads.append(show(term.head))
            term = term.tail
        return f"({' '.join(heads)} . {show(term)})"
    if kind is int:
        return str(Decimal(term))  # Unlike str, it takes any number of digits.
    if kind is Fraction:
        return f"{show(term.numerator)}/{show(term.denominator)}".removesuffix("/1")
    return str(term) if kind is Var else _show_string(f"<{term!r}>")


def _show_string(text: str) -> str:
    if _BARE.fullmatch(text) and text.isprintable() and text != "." and not _NUMBER.fullmatch(text):
        return text
    escaped = (_ESCAPED.get(c) or (c if c.isprintable() else f"\\u{{{ord(c):x}}}") for c in text)
    return f'"{"".join(escaped)}"'
