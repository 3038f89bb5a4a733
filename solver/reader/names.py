"""The names of a story's quantities, made from the words that describe them."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from groundo.relations.terms import Term, leaves
from groundo.solver.reader.derivation import Derivation
from groundo.solver.reader.links import Reading


def names_of(reading: Reading, found: Derivation, keys: Sequence[str]) -> dict[str, str]:
    """A name for each quantity. Those that would share one are told apart by words, if any do."""
    mentions = {key: found.given.get(key, found.mentions[key])[0] for key in keys}
    mentions[found.goal] = found.asked
    groups: dict[str, list[str]] = defaultdict(list)
    for key in sorted(keys, key=lambda key: (key != found.goal, [*leaves((mentions[key],), int)])):
        groups[_spelt(reading.session.rows("story-name", mentions[key], None)[0][1])].append(key)
    names: dict[str, str] = {}
    for name, alike in groups.items():
        described = {key: _description(reading, mentions[key]) for key in alike if alike[1:]}
        uses = Counter(word for words in described.values() for word in words)
        stated = [key for key in alike if key in found.given]
        for key in alike:
            own = [word for word in described.get(key, ()) if uses[word] == 1 and word not in name]
            marks = [*_part_played(found, key), *own, *["stated"] * (stated == [key])]
            mark = marks[:1] if alike[1:] and key != found.goal else []
            names[key] = _unused(_spelt([name, *mark]), names.values())
    return names


def _description(reading: Reading, mention: Term) -> list[str]:
    """The words that say who, when, where and of what sort."""
    words = tuple(word for _, word in reading.session.rows("has-word", mention, None))
    return list(dict.fromkeys(leaves(words, str)))


def _part_played(found: Derivation, key: str) -> list[str]:
    starts = ["at-first" for law in found.laws if law.kind == "change" and law.terms[0] == key]
    ends = {"change": "after", "sum": "in-all"}
    return starts + [ends[it.kind] for it in found.laws if it.result == key and it.kind in ends]


def _spelt(words: Iterable[Term]) -> str:
    name = re.sub(r"[\W_]+", "-", "-".join(map(str, words))).strip("-")
    return name if name[:1].isalpha() else f"amount-{name}".strip("-")


def _unused(name: str, taken: Iterable[str]) -> str:
    taken = set(taken)
    numbered = (f"{name}-{number}" for number in range(2, len(taken) + 3))
    return next(it for it in (name, *numbered) if it not in taken)
