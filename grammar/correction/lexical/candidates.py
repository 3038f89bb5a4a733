"""A few weighted candidates for each doubtful word of a sentence.

A candidate's weight is the cost of the slip, plus its own rarity, less that of what was written.
The chart and the ranker then add how well it fits.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from groundo.grammar.correction.draft import SURE, Draft, Proposal, path_friction
from groundo.grammar.correction.lexical.dictionary import DIALECTS, dictionary
from groundo.grammar.correction.lexical.frequencies import pair_count, rarity, word_counts
from groundo.grammar.correction.lexical.slips import neighbours, slips
from groundo.grammar.correction.rule import Rule
from groundo.grammar.correction.spacing import in_case_of
from groundo.grammar.costs import BIT
from groundo.grammar.inflections import lemmas, paradigm
from groundo.grammar.lattice import Arc
from groundo.grammar.lexicon import fold
from groundo.grammar.tokens import tokenize
from groundo.relations.program import Program
from groundo.relations.terms import Features

SLIP, RARITY = 3, 2
"""How many times a misspelling's slips and its candidate's rarity count.

The chart and the ranker both price the context, so these must count more than once.
"""

OBSCURE = 8 * BIT
"""What is added for a candidate that only large dictionaries have."""

STRANGE, LETTER = 46 * BIT, 4 * BIT
"""A string with no candidate lighter than this, and so much for each letter, is a new word."""

NAME = 26 * BIT
"""How much lighter one must be if the string opens a sentence, where it may be a name."""


HOPELESS = 12 * BIT
"""A candidate that weighs this much with its neighbours is not worth parsing."""

_PLAIN = re.compile(r"[A-Za-z][a-z]*(?:['’][a-z]+)?")
_LETTERS = "abcdefghijklmnopqrstuvwxyz"


class Candidate(NamedTuple):
    """What may be meant, the rule that says so, the cost of the slip, and the whole weight."""

    rule: str
    text: str
    cost: int
    weight: int


class Speller:
    """Proposes candidates under the lexical `rules`, from the dictionary and a program's facts."""

    def __init__(
        self,
        rules: Sequence[Rule],
        program: Program,
        words: Iterable[str],
        dialect: str | None,
        most: int,
        ceiling: Fraction | None,
    ) -> None:
        if dialect is not None and dialect not in DIALECTS:
            raise ValueError(f"the dialect is {' or '.join(DIALECTS)}, not {dialect!r}")
        if most < 1:
            raise ValueError(f"a word needs at least 1 candidate, not {most}")
        self._rules = {rule.id: rule for rule in rules if rule.pattern is None}
        self._own = frozenset(fold(word) for entry in words for word in entry.split())
        self._dialect = dictionary().spellings[dialect] if dialect else {}
        self._most, self._ceiling = most, ceiling
        session = program.session()
        self._listed: dict[str, list[tuple[str, str, int]]] = {}
        for rule, written, meant, cost in session.rows("stands-for", None, None, None, None):
            self._listed.setdefault(written, []).append((rule, meant, int(cost * BIT)))
        self._accepted = {word for (word,) in session.rows("accepted", None)}
        self._affixes = [[a for (a,) in session.rows(kind, None)] for kind in ("prefix", "suffix")]
        self._for_word = lru_cache(maxsize=1 << 14)(self._word_candidates)

    def permits(self, proposal: Proposal, draft: Draft) -> bool:
        """Whether a repair keeps each of the user's own words as it is."""
        replaced = draft.between(proposal.start, proposal.end)
        return all(a.text in proposal.words for a in replaced if fold(a.text) in self._own)

    def candidates(self, draft: Draft) -> Iterator[Proposal]:
        """The best few candidates for each word, and for each two that may be one."""
        words = draft.words
        opening = next((arc for arc in words if arc.text[:1].isalnum()), None)
        for place, arc in enumerate(words):
            if not self._is_plain(arc, draft.text):
                continue
            following = words[place + 1 : place + 2]
            named = arc.text[0].isupper()
            if named and (
                arc is not opening or any(a.text.istitle() and a.text != "I" for a in following)
            ):
                continue
            clitic = (
                following and following[0].span[0] == arc.span[1] and "'" in fold(following[0].text)
            )
            found = [(arc, each) for each in self._for_word(fold(arc.text), named, bool(clitic))]
            if clitic:
                both = fold(arc.text + following[0].text)
                found += [(following[0], each) for each in self._from_lists(both)]
            elif (
                following
                and self._is_plain(following[0], draft.text)
                and following[0].text.islower()
            ):
                found += [
                    (following[0], each) for each in _joined(fold(arc.text), following[0].text)
                ]
            yield from self._best(draft, arc, found)

    def _best(self, draft: Draft, arc: Arc, found: list[tuple[Arc, Candidate]]) -> list[Proposal]:
        fits: dict[tuple[int, tuple[str, ...]], tuple[int, Proposal]] = {}
        for last, (name, text, cost, weight) in found:
            slip = Fraction(cost, BIT)
            if name not in self._rules or (self._ceiling is not None and slip > self._ceiling):
                continue
            text = self._dialect.get(text, text)
            words = _tokens(in_case_of(arc.text, text))
            fit = weight + draft.added_friction(arc.start, last.end, words)
            if fit < fits.get((last.end, words), (HOPELESS,))[0]:
                bindings = Features(wrong=draft.text[arc.span[0] : last.span[1]], right=text)
                rule = self._rules[name]
                proposal = Proposal(arc.start, last.end, words, weight, rule, slip, bindings)
                fits[last.end, words] = fit, proposal
        return [pair[1] for pair in sorted(fits.values(), key=lambda pair: pair[0])[: self._most]]

    def _is_plain(self, arc: Arc, text: str) -> bool:
        """Whether an arc is an ordinary word, and not a user's own or part of something larger."""
        start, end = arc.span
        touching = text[max(start - 1, 0) : start] + text[end : end + 1]
        return (
            bool(_PLAIN.fullmatch(arc.text))
            and fold(arc.text) not in self._own
            and not any(c.isdigit() or c in "-=*_\\<>" for c in touching)
            and not text[max(start - 1, 0) : start].isalpha()
            and text[max(start - 1, 0) : start] not in ("'", "’")
            and fold(text[end : end + 2]) != "'t"
        )

    def _from_lists(self, word: str) -> Iterator[Candidate]:
        for rule, meant, cost in self._listed.get(word, ()):
            if rule == "confusion":
                yield Candidate(rule, meant, cost, cost + _rarity(meant) - _rarity(word))
            else:
                yield Candidate(rule, meant, cost, cost + SURE)

    def _word_candidates(self, word: str, named: bool, clitic: bool) -> tuple[Candidate, ...]:
        if clitic and (len(word) < 4 or self._is_word(word)):
            return ()
        found = list(self._from_lists(word))
        if word in self._dialect:
            found.append(Candidate("dialect", self._dialect[word], BIT, SURE))
        elif self._is_word(word):
            found += [] if named else _real_word_slips(word)
        elif (named + 2) < len(word) < 30 and not any(each.weight < 0 for each in found):
            found += self._misspelt(word, named)
        return tuple(found)

    def _misspelt(self, word: str, named: bool) -> list[Candidate]:
        """Candidates for a string that is no word; or none, if it is likelier a new word."""
        found = [
            Candidate(
                rule,
                meant,
                cost,
                SLIP * cost
                + RARITY * (_rarity(meant) + path_friction(meant.split()))
                + (meant in dictionary().rare) * OBSCURE,
            )
            for rule, meant, cost in self._respellings(word, named)
        ]
        least = min((each.weight for each in found), default=None)
        if least is None or least > STRANGE + LETTER * len(word) - named * NAME:
            return []
        return [each._replace(weight=each.weight - least + 2 * SURE) for each in found]

    def _is_word(self, word: str) -> bool:
        """Whether a word is listed, or is made of a listed word and a living affix."""
        if word in dictionary() or word in self._accepted:
            return True
        prefixes, suffixes = self._affixes
        stems = [word.removeprefix(prefix) for prefix in prefixes if word.startswith(prefix)]
        stems += [word.removesuffix(suffix) for suffix in suffixes if word.endswith(suffix)]
        derived = any(len(stem) > 3 and stem in word_counts() for stem in stems)
        return derived and not any(cost <= 7 * BIT for _, cost in neighbours(word, 2)[:3])

    def _respellings(self, word: str, named: bool) -> Iterator[tuple[str, str, int]]:
        costs, names = slips().costs, dictionary().names
        for meant, cost in neighbours(word, 2 if len(word) < 7 else 3)[: 4 * self._most]:
            if meant not in names:
                yield "misspelling", meant, cost
            elif not named and names[meant].istitle():
                yield "misspelling", names[meant], cost + costs["first-letter"]
        for own in sorted(self._own):
            if abs(len(own) - len(word)) < 3 and own[0] == word[0]:
                yield "misspelling", own, slips().distance(word, own) - 8 * BIT
        for meant in _irregular_forms(word):
            yield "irregular-form", meant, costs["apostrophe"]
        for cut in range(1, len(word)):
            if _may_be_apart(word[:cut], word[cut:]):
                yield "joined-words", f"{word[:cut]} {word[cut:]}", costs["space"]


@lru_cache(maxsize=1 << 14)
def _tokens(text: str) -> tuple[str, ...]:
    return (text,) if text.isalpha() else tuple(arc.text for arc in tokenize(text))


def _rarity(text: str) -> int:
    return sum(rarity(fold(word)) for word in _tokens(text))


def _may_be_apart(*words: str) -> bool:
    """Whether two strings are a common pair of words, or at least two common words."""
    if pair_count(*words):
        return all(len(word) > 2 or rarity(word) < 11 * BIT for word in words)
    return all(len(word) > 2 and rarity(word) < 16 * BIT for word in words)


def _joined(first: str, second: str) -> Iterator[Candidate]:
    """The one word that two may be."""
    both = first + second
    if (
        both in word_counts()
        and both not in dictionary().names
        and min(len(first), len(second)) > 1
    ):
        if rarity(both) > 17 * BIT or 4 * pair_count(first, second) > word_counts()[both]:
            return
        cost = slips().costs["space"] + 5 * BIT
        yield Candidate(
            "split-word", both, cost, cost + rarity(both) - rarity(first) - rarity(second)
        )


def _irregular_forms(word: str) -> Iterator[str]:
    """The true forms of a word that was inflected by rule: "teached", "childs"."""
    for ending, tags in (("ed", ("VBD", "VBN")), ("d", ("VBD", "VBN")), ("s", ("NNS",))):
        if word.endswith(ending):
            stem = word.removesuffix(ending)
            stems = [stem, stem[:-1]] if stem[-2:-1] == stem[-1:] else [stem]
            for lemma in stems:
                for tag in tags:
                    forms = paradigm(lemma).get(tag, ())
                    yield from (form for form in forms[:1] if not form.endswith(ending))
            if ending == "s" and any(tag == "NNS" and lemma != stem for tag, lemma in lemmas(stem)):
                yield stem


def _real_word_slips(word: str) -> Iterator[Candidate]:
    """Far commoner words that are one slip from a real one."""
    if len(word) < 3 or word not in word_counts() or (own := rarity(word)) < 14 * BIT:
        return
    cuts = [(word[:n], word[n:]) for n in range(len(word) + 1)]
    near = {a + b[1:] for a, b in cuts} | {a + b[1:2] + b[:1] + b[2:] for a, b in cuts}
    near |= {a + c + b[n:] for a, b in cuts for c in _LETTERS for n in (0, 1)}
    family = {lemma for _, lemma in lemmas(word)} | {word}
    doubt = 0 if word in dictionary().rare else 6 * BIT
    for meant in sorted(near & word_counts().keys()):
        related = family.intersection(lemma for _, lemma in lemmas(meant))
        if (
            rarity(meant) < own - 5 * BIT
            and not related
            and meant not in dictionary().rare
            and meant not in dictionary().names
        ):
            cost = slips().distance(word, meant) + 6 * BIT + doubt
            yield Candidate("wrong-word", meant, cost, cost + rarity(meant) - own)
