"""Running a rule backwards: the sentences that it may have been given, from what it made.

The template is read off the right sentence, and the pattern is then written in its place. A rule
is invertible if that leaves each word of its pattern only finitely many choices, all of which are
tried. Contexts and constraints are not consulted: the caller runs the relation on each sentence.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import product

from groundo.grammar.correction.patterns import Pattern
from groundo.grammar.correction.rule import Rule
from groundo.grammar.correction.spacing import in_case_of, tokens_of
from groundo.grammar.grammar import english
from groundo.relations.clauses import Clause, key_of
from groundo.relations.lexicon.vocabulary import fold, vocabulary
from groundo.relations.lexicon.word_tables import lemminflect_table
from groundo.relations.terms import Term, Var, split, variables

Words = tuple[str, ...]

_OPEN_CLASSES = ("n", "v", "adj", "adv", "name", "num", "ordinal", "letter", "title", "word")
_LONGEST_WORD = 4
"""The most tokens of a fixed expression, or of a word that a template makes."""


def is_invertible(rule: Rule) -> bool:
    """Whether `spoilt` gives every sentence that the rule corrects to a given one."""
    if rule.pattern is None:
        return bool(rule.program.session().rows("stands-for", rule.id, None, None, None))
    return rule.template is None or _Inverse(rule).knows(rule.patterns["pattern"])


def spoilt(rule: Rule, words: Words) -> Iterator[Words]:
    """Sentences that the rule might correct to `words`, with the capitals that those suggest."""
    if rule.pattern is not None and rule.template is None:
        return
    for start in range(len(words) + 1):
        found = _slips(rule, words, start) if rule.pattern is None else _Inverse(rule)(words, start)
        for end, row in found:
            front, back = words[:start], words[end:]
            for cased in dict.fromkeys([row, tuple(map(fold, row))]):
                yield (*front, *cased, *back)
            if start == 0 and row:  # The capital may have moved, and a word after it lost its own.
                opening = in_case_of(words[0], row[0])
                yield opening, *row[1:], *back
                yield opening, *(w.lower() if w == words[0] else w for w in row[1:]), *back
                yield opening, *row[1:], *map(str.lower, back[:1]), *back[1:]


class _Inverse:
    """The choices for each part of a rule's pattern."""

    def __init__(self, rule: Rule) -> None:
        self._rule = rule
        self._kept = set(variables(rule.result))
        beside = (rule.contexts.get(side) for side in ("after", "before"))
        self._beside = set(variables(tuple(beside)))
        self._goals = [goal for each in rule.goals for goal in _conjuncts(each)]

    def __call__(self, words: Words, start: int) -> Iterator[tuple[int, Words]]:
        """Where each reading of the template from `start` ends, and what may have stood there."""
        pattern = self._rule.patterns["pattern"]
        for end, bound in self._read(_slots(self._rule.filled), words, start, {}):
            yield from ((end, row) for row in self._rows(pattern, bound, words))

    def knows(self, pattern: Pattern) -> bool:
        """Whether all the rows of words that a pattern may have taken can be listed."""
        if pattern.parts or pattern.kind in ("seq", "or", "start", "end"):
            return all(map(self.knows, pattern.parts))
        return pattern.variable in self._kept or self._choices(pattern, {}, ()) is not None

    def _read(
        self, slots: Sequence[Term], words: Words, place: int, bound: Mapping[Var, Words]
    ) -> Iterator[tuple[int, Mapping[Var, Words]]]:
        if not slots:
            yield place, bound
        elif isinstance(slot := slots[0], Var):
            matched = slot in self._rule.matched
            last = len(words) if matched else min(place + _LONGEST_WORD, len(words))
            for end in range(place + (not matched), last + 1):
                yield from self._read(slots[1:], words, end, {**bound, slot: words[place:end]})
        else:
            wanted = tuple(map(fold, tokens_of(str(slot))))
            if tuple(map(fold, words[place : place + len(wanted)])) == wanted:
                yield from self._read(slots[1:], words, place + len(wanted), bound)

    def _rows(self, pattern: Pattern, bound: Mapping[Var, Words], words: Words) -> list[Words]:
        if pattern.variable is not None and pattern.variable in bound:
            value = bound[pattern.variable]
            most = 1 if pattern.kind == "word" else _LONGEST_WORD if _is_word(pattern) else None
            listed = pattern.listed is None or not pattern.listed.isdisjoint(_family(value))
            return [value] if value and value[:most] == value and listed else []
        choices = [self._rows(part, bound, words) for part in pattern.parts]
        if pattern.kind == "or":
            return [row for rows in choices for row in rows]
        if pattern.parts or pattern.kind in ("seq", "start", "end"):
            return [sum(rows, ()) for rows in product(*choices)]
        known = self._choices(pattern, bound, words)
        return list(map(tokens_of, _family(words) if known is None else known))

    def _choices(
        self, pattern: Pattern, bound: Mapping[Var, Words], words: Words
    ) -> list[str] | None:
        """The words that a part may have taken, if the template dropped them; None if any."""
        if pattern.kind == "literal":
            return [pattern.name]
        if pattern.kind == "word" or _is_word(pattern):
            for test in pattern.tests:
                if test.lists and test.key in ("head", "text"):
                    return list(map(str, test.written))
                if test.lists and test.key == "lemma":
                    return _family(test.written)
            if pattern.variable is not None and (given := self._solved(pattern.variable, bound)):
                return given[0]
            if pattern.kind == "word" and pattern.variable in self._beside:
                return list(dict.fromkeys(words))
        if _is_word(pattern) and pattern.name not in _OPEN_CLASSES:
            entries = vocabulary().entries.items()
            return [word for word, group in entries if any(e.name == pattern.name for e in group)]
        return None

    def _solved(self, variable: Var, bound: Mapping[Var, Words]) -> tuple[list[str]] | None:
        """The values that the constraint leaves a variable: by a table, or as forms of a word."""
        session = self._rule.program.session()
        for goal in (goal for goal in self._goals if variable in variables(goal)):
            kept = [each for each in variables(goal) if each in self._kept]
            if kept and session.holds(("inflection", goal[0])):
                return (_family([word for each in kept for word in bound.get(each, ())]),)
            if self._is_table(goal):
                answers = session.query(("and", goal, ("=", Var("value"), variable)))
                return (list(dict.fromkeys(str(answer["value"]) for answer in answers)),)
        return None

    def _is_table(self, goal: Term) -> bool:
        """Whether a goal only lists its answers, and so can give them all."""
        if goal[0] == "member":
            return not variables(goal[2])
        statements = self._rule.program.statements
        clauses = [
            s for s in statements if isinstance(s, Clause) and key_of(s.head) == key_of(goal)
        ]
        return bool(clauses) and all(
            all(part.term[0] == "member" and not variables(part.term[2]) for part in clause.body)
            and set(variables(clause.head)) <= {v for part in clause.body for v in part.variables}
            for clause in clauses
        )


def _is_word(pattern: Pattern) -> bool:
    return pattern.kind == "phrase" and pattern.name not in _phrase_categories()


@cache
def _phrase_categories() -> frozenset[str]:
    return frozenset(production.name for production in english().productions)


def _conjuncts(goal: Term) -> list[Term]:
    return [each for part in goal[1:] for each in _conjuncts(part)] if goal[0] == "and" else [goal]


def _slots(template: Term) -> list[Term]:
    if not isinstance(template, tuple):
        return [template]
    return [slot for part in split(template)[0][1:] for slot in _slots(part)]


def _family(words: Sequence[str]) -> list[str]:
    """Some words, and every form of every lemma that they may have."""
    groups = (group for word in words for group in _families().get(fold(word), ()))
    return list(dict.fromkeys([*map(fold, words), *(form for group in groups for form in group)]))


@cache
def _families() -> dict[str, list[list[str]]]:
    forms: dict[str, list[str]] = {}
    for name in ("infl", "lemma"):
        for first, _, *cells in (
            line.split(",") for line in lemminflect_table(name) if "," in line
        ):
            others = [word for cell in cells for word in cell.split("/") if word]
            for lemma in [first] if name == "infl" else others:
                forms.setdefault(lemma, [lemma]).extend(others if name == "infl" else [first])
    for word, entries in vocabulary().entries.items():
        for entry in entries:
            forms.setdefault(entry.lemma, [entry.lemma]).append(word)
    families: dict[str, list[list[str]]] = {}
    for group in forms.values():
        for word in dict.fromkeys(group):
            families.setdefault(word, []).append(group)
    return families


def _slips(rule: Rule, words: Words, start: int) -> Iterator[tuple[int, Words]]:
    """What is listed as a slip for some words; and, for a misspelling, a few likely ones."""
    for _, written, meant, _ in rule.program.session().rows(
        "stands-for", rule.id, None, None, None
    ):
        wanted = tuple(map(fold, tokens_of(meant)))
        if tuple(map(fold, words[start : start + len(wanted)])) == wanted:
            yield start + len(wanted), tokens_of(written)
    for word in words[start : start + 1] if rule.id == "misspelling" else ():
        for cut in range(1, len(word) - 1):
            front, back = word[:cut], word[cut + 2 :]
            yield start + 1, (front + word[cut + 1] + word[cut] + back,)
            yield start + 1, (front + word[cut + 1] + back,)
