"""A problem or a sentence, as relations. Each layer is computed when it is first asked for."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from groundo.arithmetic import extract_numbers
from groundo.display import Section, View
from groundo.grammar import Analyses, analyse, split_sentences
from groundo.grammar.analysis import lattice_of
from groundo.grammar.extensions.helpers import renamed
from groundo.grammar.pictures import Lattice
from groundo.grammar.tokens import tokenize
from groundo.relations import Program
from groundo.relations.clauses import Key, Statement, key_of
from groundo.relations.session import Facts
from groundo.relations.terms import Term
from groundo.solver.inspect import problem_facts
from groundo.solver.reader.meaning import analyses, analysis_facts, meanings
from groundo.solver.reader.rulebook import schema

if TYPE_CHECKING:
    from groundo.grammar.correction import Correction
    from groundo.solver.solution import Solution
    from groundo.workbench.workbench import Workbench

Rows = Iterable[tuple[Term, ...]]

_HIDDEN = "solver/"


class Text:
    """A loaded text. A problem brings the linking rules, and a sentence the constructions."""

    def __init__(self, text: str, bench: Workbench, *, is_problem: bool) -> None:
        self.text = text
        self.is_problem = is_problem
        self._bench = bench
        self._solver = bench.solver
        self._taken = {key_of(clause.head) for clause in bench.extensions.helpers}

    @cached_property
    def rules(self) -> Program:
        """The solver's rules. Where a query means another relation, theirs is `solver/NAME`."""
        return Program.from_statements(self.originals, self._stage.functions)

    @cached_property
    def originals(self) -> dict[Statement, Statement]:
        """Each statement of `rules`, and the solver's own that it stands for."""
        statements = (*self._stage.statements, *schema().statements)
        return {renamed(it, self._is_hidden, _HIDDEN): it for it in statements}

    @cached_property
    def facts(self) -> Facts:
        """The rows of the dynamic predicates of `rules`."""
        facts = problem_facts(self.text, self._solver) if self.is_problem else self._syntax()
        return {
            _HIDDEN * self._is_hidden((name, len(rows[0]))) + name: rows
            for name, rows in facts.items()
            if rows
        }

    @cached_property
    def solution(self) -> Solution:
        return self._solver.solve(self.text)

    @property
    def _stage(self) -> Program:
        return self._solver.rulebook.links if self.is_problem else self._solver.rulebook.meaning

    def _is_hidden(self, key: Key) -> bool:
        taken = key in self._taken and key != ("tabled", 1)
        if not (taken or self._bench.standard.database.function(key)):
            return False
        return self._stage.database.defines(key) and key[0] not in self._stage.functions

    def _syntax(self) -> dict[str, list[tuple[Term, ...]]]:
        """The facts of each sentence's analysis: the cheapest that reads fully, if any does."""
        book, facts = self._solver.rulebook, dict[str, list[tuple[Term, ...]]]()
        passage, steps = book.kernel.words.passage(self.text), self._solver.limits.steps
        for span in split_sentences(self.text):
            parsed = analyses(self.text, span, book.grammar)
            for meaning in meanings(passage, span, parsed, book.meaning, steps)[:1]:
                for name, rows in analysis_facts(passage, meaning.analysis).items():
                    facts.setdefault(name, []).extend(rows)
        return facts

    @cached_property
    def _analyses(self) -> dict[int, Analyses]:
        spans, grammar = split_sentences(self.text), self._solver.rulebook.grammar
        return {span[0]: analyse(self.text, span, grammar=grammar) for span in spans}

    @cached_property
    def _lattice(self) -> Lattice:
        return lattice_of(self.text)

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

    def edits(self) -> Rows:
        return [(*e.span, e.replacement, e.rule, e.cost, e.message) for e in self._correction.edits]

    def corrected(self) -> Rows:
        return [(self._correction.corrected,)]

    def answer(self) -> Rows:
        return [] if self.solution.answer is None else [(self.solution.answer,)]

    def refusal(self) -> Rows:
        refusal = self.solution.refusal
        return [(refusal.reason, refusal.message)] if refusal else []


PICTURES: dict[str, Callable[[Text], View]] = {
    "lattice": lambda text: text._lattice.view(),
    "trees": lambda text: Section([analyses.view() for analyses in text._analyses.values()]),
    "solution": lambda text: text.solution.view(),
    "correction": lambda text: text._correction.view(),
}
