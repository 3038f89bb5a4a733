"""WordNet's common nouns, as derive.py leaves them in nouns.tsv.

A sense is named by its first word and that word's sense number, as in `dog.1`. After a header,
the file has two sorts of row, whose lists are separated by commas:

    SENSE   its parents
    WORD    its main senses   its other common senses   "general", if it covers many kinds
"""

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from groundo.relations.lexicon.word_tables import after

TABLE = Path(__file__).with_name("nouns.tsv")


class Entry(NamedTuple):
    """A noun's senses, commonest first. A noun that WordNet lacks has none."""

    main: tuple[str, ...]
    other: tuple[str, ...]
    general: bool

    @property
    def senses(self) -> tuple[str, ...]:
        return self.main + self.other


@cache
def _lines() -> list[str]:
    return sorted(TABLE.read_text(encoding="utf-8").split("\n")[1:])


def _row(key: str) -> str:
    return "" if "\t" in key else next(after(_lines(), f"{key}\t"), "")


def _items(field: str) -> tuple[str, ...]:
    return tuple(field.split(",")) if field else ()


@lru_cache(maxsize=8192)
def entry(noun: str) -> Entry:
    """What WordNet says of a singular lemma.

    >>> entry("tulip")
    Entry(main=('tulip.1',), other=(), general=False)
    """
    row = "" if "." in noun else _row(noun)
    main, other, general, *_ = (*row.split("\t"), "", "")
    return Entry(_items(main), _items(other), bool(general))


@lru_cache(maxsize=8192)
def parents(sense: str) -> tuple[str, ...]:
    """The senses directly above this one."""
    return _items(_row(sense))


@lru_cache(maxsize=8192)
def above(sense: str) -> frozenset[str]:
    """This sense and all that it is a kind of."""
    return frozenset([sense]).union(*map(above, parents(sense)))
