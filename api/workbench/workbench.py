"""The built-in relations, with a user's rules and a text on top."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from groundo.arithmetic.reading.cues import CUE_FILE
from groundo.display import View
from groundo.files import write_atomically
from groundo.relations import (
    Answer,
    Firewall,
    Program,
    PythonRelation,
    RuleError,
    Session,
    built_in_firewall,
    function_relation,
    hazardo,
)
from groundo.relations.clauses import Clause, Dynamic, Statement, key_of, label
from groundo.relations.engine.cells import thaw
from groundo.relations.engine.unification import Unifier
from groundo.relations.errors import did_you_mean
from groundo.relations.explain import Detail, Event, Explanation, trace, why, why_not
from groundo.relations.lexicon import lexicon_program
from groundo.relations.sexp import Form, read, read_file, read_forms, read_text
from groundo.relations.terms import Term, leaves
from groundo.workbench.corrections import correction_detail, correction_goal, corrector_for
from groundo.workbench.firewall import FirewallDetail, firewall_program
from groundo.workbench.refusals import account_of
from groundo.workbench.stories import story_relations

if TYPE_CHECKING:
    from groundo.grammar.correction import Corrector
    from groundo.grammar.extensions import Extensions
    from groundo.solver import Check, Solver
    from groundo.solver.kernel import Kernel
    from groundo.workbench.texts import Text

BUDGET = 1_000_000
"""The steps that a query gets, unless it is given another budget."""

# Each relation of a loaded text: its arity, and the method of `Text` that gives its rows.
_TEXT_RELATIONS = {
    "sentence-at": (3, "sentences"),
    "token": (3, "tokens"),
    "scalar-at": (5, "scalars"),
    "lattice": (6, "lattice"),
    "tree": (4, "trees"),
    "edit": (6, "edits"),
    "corrected": (1, "corrected"),
    "answer": (1, "answer"),
    "refusal": (2, "refusal"),
}


@dataclass(frozen=True, eq=False)
class Workbench:
    """Every relation of groundo, ready to be queried. Each change gives a new workbench.

    >>> bench = Workbench().add("(verbs consume (scoff))")
    >>> list(bench.query("(verb-kind scoffed ?kind)"))
    [<?kind = subtract>]
    """

    budget: int = BUDGET
    _files: Mapping[Path, Program] = field(default_factory=dict, repr=False)
    _added: Program = field(default_factory=Program, repr=False)
    _retracted: frozenset[Statement] = field(default=frozenset(), repr=False)
    _ignored: tuple[str, ...] = field(default=(), repr=False)
    _text: tuple[str, bool] | None = field(default=None, repr=False)
    _story: str | None = field(default=None, repr=False)

    def load(self, *paths: str | os.PathLike[str]) -> Workbench:
        """With these rule files too. One that is already loaded is read again."""
        files = dict(self._files)
        for path in paths:
            files[Path(path).resolve()] = _program_of(read_file(path))
        return self._changed(_files=files)

    def reload(self) -> Workbench:
        """With each loaded file read again."""
        return self.load(*self._files)

    def add(self, rules: str) -> Workbench:
        """With more clauses, facts or error productions."""
        return self._changed(_added=self._added.extend(_program_of(read_forms(rules, "<added>"))))

    def save(self, path: str | os.PathLike[str]) -> Workbench:
        """With what was added moved to a rule file: a new one, or the end of one that is loaded."""
        target = Path(path).resolve()
        added = [s for s in self._added.statements if s not in self._retracted]
        if not added:
            raise ValueError("nothing has been added since the last save")
        before = read_text(target) if target.exists() else ""
        if before and target not in self._files:
            raise ValueError(f"{path} exists; load it first to add to it, or choose a new name")
        lines = [before.rstrip("\n")] * bool(before) + [s.form.source for s in added]
        write_atomically(target, "\n".join(lines) + "\n")
        kept = self._files.get(target, Program()).extend(Program.from_statements(added))
        return self._changed(_files={**self._files, target: kept}, _added=Program())

    def retract(self, pattern: str) -> Workbench:
        """Without each clause whose head, or whole form, unifies with `pattern`.

        The user's own clauses can go, those of the solver while a text is loaded, and a built-in
        error production, as `(rule ID)`.
        """
        wanted, fixed = read(pattern), set(lexicon_program().statements)
        found = [s for s in self.program.statements if isinstance(s, Clause) and _fits(s, wanted)]
        if not found and type(wanted) is tuple and wanted[:1] == ("rule",):
            ids = [rule.id for rule in self.corrector.rules if _unifies(rule.form.term, wanted)]
            if ids:
                return self._changed(_ignored=(*self._ignored, *ids))
        if not found:
            raise RuleError(f"no clause matches {pattern}")
        originals = self._loaded.originals if self._loaded else {}
        gone = {originals.get(clause, clause) for clause in found} - fixed
        if not gone:
            raise RuleError("the built-in lexicon can be added to, but not retracted from")
        return self._changed(_retracted=self._retracted | gone)

    def problem(self, text: str) -> Workbench:
        """With a word problem loaded: its layers, its predications, and the linking rules."""
        return self._changed(_text=(text, True), _story=None)

    def sentence(self, text: str) -> Workbench:
        """With a sentence loaded: its layers, its analysis, and the constructions."""
        return self._changed(_text=(text, False), _story=None)

    def story(self, source: str) -> Workbench:
        """With a story about the loaded problem, in place of the solver's own."""
        self._required_text()
        return self._changed(_story=source)

    @cached_property
    def checked(self) -> Check:
        """What the kernel makes of the loaded story, or else of the solver's."""
        text = self._required_text().text
        return self._check(
            text, self.solver.solve(text).story if self._story is None else self._story
        )

    def _check(self, text: str, story: str) -> Check:
        from groundo.solver import check

        return check(text, story, rules=self._kernel)

    @cached_property
    def _kernel(self) -> Kernel:
        from groundo.solver.kernels import kernel_for

        return kernel_for(self.extensions)

    def _changed(self, **changes: Any) -> Workbench:
        changed = replace(self, **changes)
        changed.program  # noqa: B018 - a fault in the rules is raised now, not at the next query
        if changed._own and changed.extensions.corrections.statements:
            changed.corrector  # noqa: B018
        return changed

    def session(self) -> Session:
        """A new session on `program`, with the facts of the loaded text."""
        return self.program.session(self._loaded.facts if self._loaded else {}, self.budget)

    def query(self, goal: str | Term) -> Iterator[Answer]:
        """The answers to a goal, each once, as they are found."""
        return self.session().query(goal)

    def why(self, goal: str | Term) -> Iterator[tuple[Answer, Explanation]]:
        """Each answer to a goal, with a shortest proof."""
        return why(self.session(), goal, self.details)

    def why_not(self, goal: str | Term) -> Explanation:
        """For each clause that could apply, the goal that fails."""
        return why_not(self.session(), goal, self.details)

    def trace(self, goal: str | Term) -> Iterator[Event | Answer]:
        """Each call, exit and failure of a query and of the user's own rules, and its answers."""
        return trace(self.session(), goal, self.rules.database.clauses)

    def picture(self, name: str) -> View:
        """The loaded text's `lattice`, `trees`, `solution` or `correction`."""
        from groundo.workbench.texts import PICTURES

        if name not in PICTURES:
            raise ValueError(f"expected one of {', '.join(PICTURES)}{did_you_mean(name, PICTURES)}")
        return PICTURES[name](self._required_text())

    def warnings(self) -> list[RuleError]:
        """Likely mistakes in the user's rules."""
        if not self._own:
            return []
        checked = set(self.extensions.corrections.statements)  # The corrector has its own.
        own = [s for s in self.rules.statements if isinstance(s, Clause) and s not in checked]
        python = firewall_program(self._firewall).database
        hidden = {key_of(c.head): c for c in reversed(own) if python.function(key_of(c.head))}
        hiding = [
            RuleError(f"this hides the built-in relation {label(key)}", clause.form.place)
            for key, clause in hidden.items()
        ]
        commas = [
            RuleError(f"{word!r} has a comma in it; separate with spaces", clause.form.place)
            for clause in own
            for word in leaves(clause.form.term, str)
            if word.endswith(",") and word != "," and f'{word}"' not in clause.form.source
        ]
        retired = self.extensions.retired() if self._loaded else ()
        return [*self.extensions.mistakes(), *retired, *self.program.check(own), *hiding, *commas]

    @cached_property
    def rules(self) -> Program:
        """The user's own rules."""
        programs = [*self._files.values(), self._added]
        return self._kept(Program.from_statements(s for p in programs for s in p.statements))

    @cached_property
    def extensions(self) -> Extensions:
        """The user's rules, by the stage that they extend. A helper need not be used."""
        from groundo.grammar.extensions import extensions

        return extensions(self.rules, strict=False)

    @cached_property
    def program(self) -> Program:
        """The built-in rules, the user's, and the Python relations."""
        if not self._loaded:
            return self.standard.extend(lexicon_program(self._own))
        return self.standard.extend(self._loaded.rules).extend(_docs("solver")).extend(self.rules)

    @cached_property
    def standard(self) -> Program:
        """The relations that are there with or without a text."""
        texts = {
            name: function_relation(partial(self._text_rows, method), inputs=0, arity=arity)
            for name, (arity, method) in _TEXT_RELATIONS.items()
        }
        functions: dict[str, PythonRelation] = {"hazard": hazardo, "parse": _parseo, **texts}
        functions["correction"] = correction_goal(lambda: self.corrector)
        functions["error-production"] = function_relation(self._productions, inputs=0, arity=4)
        functions |= story_relations(lambda: self.checked, self._check)
        standard = (
            _docs("standard")
            .extend(_docs("stories"))
            .extend(_cues())
            .extend(firewall_program(self._firewall))
        )
        return standard.with_functions(functions)

    @cached_property
    def solver(self) -> Solver:
        """A solver with the user's rules, and without what has been retracted."""
        from groundo.solver import Solver  # Most queries never need the grammar.
        from groundo.solver.reader.rulebook import rulebook

        book = rulebook(self.rules, strict=False)
        return Solver(replace(book, meaning=self._kept(book.meaning), links=self._kept(book.links)))

    @cached_property
    def corrector(self) -> Corrector:
        """A corrector with the user's error productions, and without what has been retracted."""
        return corrector_for(self.extensions.corrections, self._ignored)

    def _productions(self) -> Iterable[tuple[Term, ...]]:
        return [(rule.id, rule.category, rule.cost, rule.message) for rule in self.corrector.rules]

    @property
    def details(self) -> Mapping[str, Detail]:
        """How `why` and `why_not` look inside the Python relations."""
        correction = correction_detail(lambda: self.corrector)
        return {
            "admissible": FirewallDetail(self._firewall),
            "correction": correction,
            "answer": lambda *_: list(account_of(self._required_text().solution)),
        }

    @property
    def _own(self) -> Program | None:
        return self.rules if self.rules.statements else None

    @cached_property
    def _firewall(self) -> Firewall:
        return Firewall(self._own) if self._own else built_in_firewall()

    @cached_property
    def _loaded(self) -> Text | None:
        if self._text is None:
            return None
        from groundo.workbench.texts import Text

        return Text(self._text[0], self, is_problem=self._text[1])

    def _kept(self, program: Program) -> Program:
        if self._retracted.isdisjoint(program.statements):
            return program
        kept = [s for s in program.statements if s not in self._retracted]
        left = Program.from_statements(kept, program.functions).database
        # A predicate that has lost its last clause is still defined, and fails.
        emptied = [
            Dynamic(key, clauses[0].form)
            for key, clauses in program.database.clauses.items()
            if not left.defines(key) and key[0] not in _documented()
        ]
        return Program.from_statements([*kept, *emptied], program.functions)

    def _required_text(self) -> Text:
        if self._loaded is None:
            raise RuleError("this needs a text: load a problem or a sentence first")
        return self._loaded

    def _text_rows(self, method: str) -> Iterable[tuple[Term, ...]]:
        return getattr(self._required_text(), method)()  # type: ignore[no-any-return]


def _program_of(forms: list[Form]) -> Program:
    from groundo.grammar.extensions import program_of

    return program_of(forms)


@cache
def _docs(name: str) -> Program:
    return Program.from_files(Path(__file__).with_name(f"{name}.rules"))


@cache
def _cues() -> Program:
    return Program.from_files(CUE_FILE)


def _documented() -> set[str]:
    return {statement.form.term[1][0] for statement in _docs("standard").statements}


def _parseo(words: Term, tree: Term) -> Any:
    from groundo.grammar.goals import parseo

    return parseo(words, tree)


def _fits(clause: Clause, pattern: Term) -> bool:
    return _unifies(clause.head, pattern) or _unifies(clause.form.term, pattern)


def _unifies(term: Term, pattern: Term) -> bool:
    return Unifier(merging=True).unify(thaw(term, {}), thaw(pattern, {}))
