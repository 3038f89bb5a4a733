"""One pass of the three tiers over one sentence."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from groundo.grammar.correction.draft import Draft, Lattice, Proposal
from groundo.grammar.correction.forest import MARGIN, Forest, arcs_of, tree_of
from groundo.grammar.correction.lexical.evidence import Bar
from groundo.grammar.correction.matching import Finder, Finding
from groundo.grammar.correction.prose import MARKUP, OPAQUE
from groundo.grammar.correction.ranking import Ranker, Reading
from groundo.grammar.correction.repairs import repairs
from groundo.grammar.correction.results import Edit, apply_edits
from groundo.grammar.correction.rule import Rule
from groundo.grammar.correction.rulebook import built_in
from groundo.grammar.correction.spacing import splice, stray_spaces
from groundo.grammar.correction.speller import Speller
from groundo.grammar.costs import BIT
from groundo.grammar.dependencies import dependencies
from groundo.grammar.derivations import Derivation
from groundo.grammar.lattice import Arc, Span
from groundo.relations.terms import Features, Term

READINGS = 6
"""How many of the cheapest readings the ranker sees."""

_TOLERANCE = 2 * BIT
"""How much dearer than the best reading with a repair may be the one that has its witnesses."""

BROKEN = 8 * BIT
"""What a doubtful edit must gain beyond its cost if the sentence still has no whole parse."""

WORD_DOUBT = 2
"""And this for each word: the longer a sentence, the likelier that its parse is wrong."""

SHORT = 26
"""The most words of a sentence whose parse is trusted."""

PROSE, TECHNICAL = Bar(0, 1 * BIT), Bar(3 * BIT, 8 * BIT)
"""What it must gain beyond that to be suggested, and to be made."""

_SET_OFF = (2 * MARKUP, '""', "“”", "''", "‘’")

Find = Callable[[Sequence[Rule]], Callable[[Lattice, Forest], Iterable[Finding]]]
"""Given some rules, what finds their matches."""


class Outcome(NamedTuple):
    """The sure and the doubtful edits of the best reading, and the mere reports.

    `rivals` are the edits of the other readings, each with its excess in bits.
    """

    edits: tuple[Edit, ...]
    suggestions: tuple[Edit, ...]
    reports: tuple[Edit, ...]
    rivals: tuple[tuple[Fraction, tuple[Edit, ...]], ...]


class Tiers:
    """A speller, error productions, a ranker, and the way to `find` what the productions match."""

    def __init__(
        self, speller: Speller, rules: Sequence[Rule], ranker: Ranker, find: Find = Finder
    ) -> None:
        self._speller, self._ranker = speller, ranker
        self._find = find([rule for rule in rules if rule.pattern is not None])
        self._spacing = next((rule for rule in rules if rule.id == "spacing"), None)

    def run(self, draft: Draft) -> Outcome:
        """The ranked ways to edit a sentence. With nothing to propose, it is parsed only once."""
        candidates = [each for each in self._speller.candidates(draft) if _is_free(each, draft)]
        outcome = self._decide(draft, candidates)
        doubted = [each for each in outcome.suggestions if each.rule in self._speller.rules]
        if outcome.edits or not doubted:
            return outcome
        # A word whose respelling is only suggested stays, so the rules must see it as it is.
        spans = {each: _spliced(each, draft)[0] for each in candidates}
        rest = self._decide(draft, [c for c in candidates if _is_apart(spans[c], doubted)])
        others = [each for each in rest.suggestions if _is_apart(each.span, doubted)]
        suggestions = tuple(sorted(doubted + others, key=lambda each: each.span))
        return rest._replace(suggestions=suggestions, rivals=outcome.rivals)

    def _decide(self, draft: Draft, candidates: Sequence[Proposal]) -> Outcome:
        lattice = Lattice(draft, candidates)
        forest = Forest(lattice.arcs)
        found = list(self._find(lattice, forest))
        reports = _reports([each for each in found if each.rule.template is None], lattice, forest)
        mends = repairs((each for each in found if each.rule.template is not None), lattice)
        mends = [
            mend for mend in mends if _is_free(mend, draft) and self._speller.permits(mend, draft)
        ]
        alive = dict.fromkeys(p for arc, p in lattice.proposed.items() if arc in forest.excess)
        proposals = _distinct([*alive, *mends])
        if mends:
            draft = lattice.narrowed(forest.excess)
            lattice = Lattice(draft, proposals)
            forest = Forest(lattice.arcs)
        while not (unfounded := _unfounded(lattice, forest)).isdisjoint(
            _taken(forest.path, lattice)
        ):
            proposals = [each for each in proposals if each not in unfounded]
            lattice = Lattice(draft, proposals)
            forest = Forest(lattice.arcs)
        paths = ((each, arcs_of(*each.parts)) for each in forest.readings())
        sound = (it for it in paths if unfounded.isdisjoint(_taken(it[1], lattice)))
        (_, best), *others = self._ranked(list(islice(sound, READINGS)), lattice)
        judged = [(edit, _is_sure(each, lattice, forest)) for edit, each in best]
        edits = tuple(edit for edit, sure in judged if sure)
        suggestions = tuple(edit for edit, sure in judged if not sure)
        rivals = [(excess, tuple(e for e, _ in each)) for excess, each in others]
        if suggestions:
            doubt = sum((edit.cost for edit in suggestions), Fraction(0))
            rivals = [(Fraction(0), tuple(edit for edit, _ in judged)), *rivals]
            rivals = [(excess + doubt, rival) for excess, rival in rivals]
        if not edits and self._spacing:  # Spaces are tidied once the words are at rest.
            edits = tuple(
                _edit(self._spacing, Features(), span, space, tree_of(forest.best))
                for span, space in stray_spaces(draft.text, draft.words)
                if draft.attends(span[0])
            )
        return Outcome(edits, suggestions, reports, tuple(rivals))

    def _ranked(
        self, readings: Sequence[tuple[Derivation, Sequence[Arc]]], lattice: Lattice
    ) -> list[tuple[Fraction, list[tuple[Edit, Proposal]]]]:
        """The edits of each reading, with the ranker's judgement in place of the arcs' estimate."""
        priced = []
        for reading, path in readings:
            if len(readings) == 1 and all(arc in lattice.own for arc in path):
                return [(Fraction(0), [])]
            tree, cost = tree_of(reading), reading.cost
            edits = list(_edits(path, tree, lattice))
            if len(readings) > 1:
                text = apply_edits(lattice.draft.text, [edit for edit, _ in edits])
                judged = Reading(text.replace(MARKUP, ""), dependencies(reading), tree)
                cost += round(self._ranker.cost(judged) * BIT)
                cost -= sum(lattice.estimates.get(arc, 0) for arc in path)
            priced.append((cost, edits))
        priced.sort(key=lambda row: (row[0], len(row[1])))
        return [(Fraction(cost - priced[0][0], BIT), edits) for cost, edits in priced]


def _distinct(proposals: Sequence[Proposal]) -> list[Proposal]:
    lightest: dict[tuple[object, ...], Proposal] = {}
    for each in sorted(proposals, key=lambda proposal: proposal.rank):
        lightest.setdefault((each.start, each.end, each.words), each)
    return list(lightest.values())


def _spliced(proposal: Proposal, draft: Draft) -> tuple[Span, str]:
    first, last = draft.index[proposal.start], draft.index[proposal.end]
    return splice(draft.text, draft.words, first, last, proposal.words)


def _is_apart(span: Span, edits: Iterable[Edit]) -> bool:
    return all(span[1] < edit.span[0] or edit.span[1] < span[0] for edit in edits)


def _is_free(proposal: Proposal, draft: Draft) -> bool:
    """Whether a proposal is in the draft's focus, and leaves markup and code as they are.

    A heading or a cell has too little grammar to weigh one reading against another, and a word
    in quotes or emphasis may be only named.
    """
    if draft.setting.terse and (proposal.weighed or proposal.rule.sure != "yes"):
        return False
    (start, end), replacement = _spliced(proposal, draft)
    around = draft.text[start - 1 : start] + draft.text[end : end + 1]
    if proposal.weighed and around in _SET_OFF:
        return False
    touched = draft.text[start:end] + replacement
    return draft.attends(start) and MARKUP not in touched and OPAQUE not in touched


def _taken(path: Sequence[Arc], lattice: Lattice) -> list[Proposal]:
    return [lattice.proposed[arc] for arc in path if arc in lattice.proposed]


def _unfounded(lattice: Lattice, forest: Forest) -> set[Proposal]:
    """The proposals to drop: those that gain too little to trust, and those without witnesses."""
    if not lattice.proposed:
        return set()
    doubtful = (each for each in _taken(forest.path, lattice) if each.weighed)
    weak = {each for each in doubtful if _gain(each, lattice, forest) < _bar(lattice).suggested}
    return _unwitnessed(lattice, forest) | weak


def _gain(proposal: Proposal, lattice: Lattice, forest: Forest) -> int:
    """How much better a reading is for a proposal, less the doubt that its parse deserves."""
    doubt = min(BROKEN * (len(forest.best.parts) > 1) + WORD_DOUBT * len(lattice.own), MARGIN)
    own = (arc for arc, it in lattice.own.items() if proposal.start <= it.start < proposal.end)
    return max(forest.excess.get(arc, MARGIN) for arc in own) - doubt


def _is_sure(proposal: Proposal, lattice: Lattice, forest: Forest) -> bool:
    """Whether an edit is made. One that was weighed must have won clearly, in a whole sentence."""
    trusted = len(forest.best.parts) == 1 and len(lattice.own) <= SHORT
    if proposal.rule.sure == "no" or (proposal.rule.sure == "parsed" and not trusted):
        return False
    if not (proposal.sure and proposal.weighed) or proposal.rule.id == "lattice":
        return proposal.sure
    # The ranker may mend a fault in another way than the cheapest reading does.
    cheapest = _taken(forest.path, lattice)
    causes = [proposal] if proposal in cheapest else [proposal, *cheapest]
    return max(_gain(each, lattice, forest) for each in causes) >= _bar(lattice).made


def _bar(lattice: Lattice) -> Bar:
    return TECHNICAL if lattice.draft.setting.technical else PROSE


def _unwitnessed(lattice: Lattice, forest: Forest) -> set[Proposal]:
    """The repairs whose result does not parse as their rule says that it will."""
    if not any(any(proposal.witnesses) for proposal in lattice.proposed.values()):
        return set()
    excess, node = forest.stretches(), lattice.nodes.get

    def holds(proposal: Proposal, limit: int) -> bool:
        return any(
            all(
                excess.get((name, node(i, -1), node(j, -1)), limit + 1) <= limit
                for name, i, j in row
            )
            for row in proposal.witnesses
        )

    return {
        proposal
        for arc, proposal in lattice.proposed.items()
        if arc in forest.excess and not holds(proposal, forest.excess[arc] + _TOLERANCE)
    }


def _edits(path: Sequence[Arc], tree: Term, lattice: Lattice) -> Iterator[tuple[Edit, Proposal]]:
    draft, done = lattice.draft, 0
    for start, end, run in lattice.detours(path):
        words = [arc.text for arc in run]
        if " ".join(words).split() == " ".join(a.text for a in draft.between(start, end)).split():
            continue
        span, replacement = splice(
            draft.text, draft.words, draft.index[start], draft.index[end], words
        )
        if span[0] >= done:  # Of two edits that want the same space, one waits for the next pass.
            done = span[1] + 1
            proposal = lattice.proposed.get(run[0]) or _heard(start, end, run)
            rule, cost = proposal.rule, proposal.cost
            yield _edit(rule, proposal.bindings, span, replacement, tree, cost), proposal


def _heard(start: int, end: int, run: Sequence[Arc]) -> Proposal:
    """A detour through the caller's own lattice, as if it had been proposed."""
    rule = next(rule for rule in built_in().rules if rule.id == "lattice")
    words, weight = tuple(arc.text for arc in run), sum(arc.cost for arc in run)
    return Proposal(start, end, words, weight, rule, Fraction(weight, BIT), Features(right=words))


def _reports(found: Sequence[Finding], lattice: Lattice, forest: Forest) -> tuple[Edit, ...]:
    reports: dict[tuple[str, tuple[int, int]], Edit] = {}
    for rule, arcs, _, _, bindings, _ in found:
        start, end = span = arcs[0].span[0], arcs[-1].span[1]
        if not lattice.draft.attends(start):
            continue
        same = lattice.draft.text[start:end]
        edit = _edit(rule, rule.named(bindings), span, same, tree_of(forest.best))
        reports.setdefault((rule.id, span), edit)
    return tuple(reports.values())


def _edit(
    rule: Rule, bindings: Features, span: Span, text: str, tree: Term, cost: Fraction | None = None
) -> Edit:
    message, cost = rule.explain(bindings), rule.cost if cost is None else cost
    return Edit(span, text, rule.id, rule.category, cost, message, bindings, tree)
