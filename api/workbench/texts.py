"""A problem or a sentence, as relations. Each layer is computed when it is first asked for."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from groundo.arithmetic import extract_numbers
from groundo.display import Section, View
from groundo.grammar import Analyses, analyse, split_sentences
from groundo.grammar.analysis import lattice_of
from groundo.grammar.grammar import english_with
from groundo.grammar.pictures import Lattice
from groundo.grammar.tokens import tokenize
from groundo.relations.session import Facts
from groundo.relations.terms import Term
from groundo.solver.inspect import problem_facts
from groundo.solver.sentences import analysis_facts

if TYPE_CHECKING:
    from groundo.grammar.correction import Correction
    from groundo.relations import Program
    from groundo.solver.solution import Solution
    from groundo.workbench.workbench import Workbench

Rows = Iterable[tuple[Term, ...]]


class Text:
    """A loaded text. A problem brings the solver's laws, and a sentence its reading rules."""

    def __init__(self, text: str, bench: Workbench, *, is_problem: bool) -> None:
        self.text = text
        self.is_problem = is_problem
        self._bench = bench
        self._solver = bench.solver
        productions = bench.rules.facts("production")
        self._grammar = english_with(productions) if productions else None

    @property
    def rules(self) -> Program:
        return self._solver.rulebook.story if self.is_problem else self._solver.rulebook.sentence

    @cached_property
    def facts(self) -> Facts:
        """The rows of the dynamic predicates of `rules`."""
        if self.is_problem:
            return {"the": self._problem["the"]}
        facts: dict[str, list[tuple[Term, ...]]] = {}
        for analyses in filter(None, self._analyses.values()):
            for name, rows in analysis_facts(analyses[0]).items():
                facts.setdefault(name, []).extend(rows)
        return facts

    @cached_property
    def _analyses(self) -> dict[int, Analyses]:
        spans = split_sentences(self.text)
        return {span[0]: analyse(self.text, span, grammar=self._grammar) for span in spans}

    @cached_property
    def _lattice(self) -> Lattice:
        return lattice_of(self.text)

    @cached_property
    def _problem(self) -> dict[str, list[tuple[Term, ...]]]:
        return problem_facts(self.text, self._solver)

    @cached_property
    def _solution(self) -> Solution:
        return self._solver.solve(self.text)

    @cached_property
    def _correction(self) -> Correction:
        return self._bench.corrector(self.text)

    def sentences(self) -> Rows:
        return [(start, end, self.text[start:end]) for start, end in split_sentences(self.text)]

    def tokens(self) -> Rows:
        spans = split_sentences(self.text)
        return [(*arc.span, arc.text) for span in spans for arc in tokenize(self.text, span)]

    def scalars(self) -> Rows:
        found = extract_numbers(self.text)
        return [(*s.source_span, s.source_surface, s.canonical, s.hazards) for s in found]

    def lattice(self) -> Rows:
        spans = self._lattice.readings().items()
        return [(*span, *word, cost) for span, words in spans for word, cost in words.items()]

    def trees(self) -> Rows:
        return [
            (start, rank, analysis.cost, analysis.tree)
            for start, analyses in self._analyses.items()
            for rank, analysis in enumerate(analyses, 1)
        ]

    def candidates(self) -> Rows:
        rows = self._problem["candidate"]
        return [(amount, term[-1]["kind"], term, violations) for amount, term, violations in rows]

    def edits(self) -> Rows:
        return [(*e.span, e.replacement, e.rule, e.cost, e.message) for e in self._correction.edits]

    def corrected(self) -> Rows:
        return [(self._correction.corrected,)]

    def answer(self) -> Rows:
        return [] if self._solution.answer is None else [(self._solution.answer,)]

    def refusal(self) -> Rows:
        refusal = self._solution.refusal
        return [(refusal.reason, refusal.message)] if refusal else []


PICTURES: dict[str, Callable[[Text], View]] = {
    "lattice": lambda text: text._lattice.view(),
    "trees": lambda text: Section([analyses.view() for analyses in text._analyses.values()]),
    "solution": lambda text: text._solution.view(),
    "correction": lambda text: text._correction.view(),
}
