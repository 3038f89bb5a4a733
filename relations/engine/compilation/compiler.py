"""Compiles one binding pattern of a predicate to a Python function of nested loops.

For `(<- (grandchild ?x ?z) (child ?x ?y) (child ?y ?z))` with `?x` given, it writes in effect:

    def main(S, P, R, x):
        out = {}
        for y in child_given_first(S, x):
            for z in child_given_first(S, y):
                out[z] = None
        return out

`S` is the session's state, `P` its guards and `R` its readers of facts. The procedure remembers
the answers. In a recursive predicate, the goals after a recursive call become a function of their
own, which the call's table runs once for each of its answers.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TypeAlias

from groundo.relations.clauses import (
    AGGREGATES,
    LIBRARY,
    Body,
    Clause,
    Goal,
    Key,
    calls,
    label,
    walk,
)
from groundo.relations.engine.analysis.analysis import Analysis
from groundo.relations.engine.analysis.predicates import Source
from groundo.relations.engine.compilation.emitter import SESSION, Emitter, Exit, Rest
from groundo.relations.engine.compilation.patterns import (
    Bindings,
    Hole,
    Known,
    Matcher,
    fill,
    is_known,
    mode_of,
    pack,
    resolve,
    skeleton,
)
from groundo.relations.engine.compilation.primitives import are_constants, primitive
from groundo.relations.engine.compilation.writer import Code
from groundo.relations.engine.facts import ATOMIC, FactTable
from groundo.relations.engine.ground import Unground
from groundo.relations.foreign import FunctionRelation
from groundo.relations.terms import Term, Var, leaves, parts, split, variables

_KANREN_STEPS = 10
"""What an answer of a kanren goal costs."""

_FREE_LOOPS = 3
"""How deeply loops over a few facts may nest before they cost steps."""

Shapes: TypeAlias = dict[tuple[Term, ...], int]
"""The skeletons that a goal's branches leave some variables in, each with its tag."""


def compile_procedure(
    analysis: Analysis, key: Key, mode: tuple[Term, ...], *, waits: bool
) -> Code | None:
    """The code for calls in one mode. One that `waits` is for a fixpoint; others return answers.

    There is none if it is too large for Python, and the call is then left to the machine.
    """
    try:
        compiler = Compiler(analysis, key, mode)
        compiler.write(waits)
        return compiler.out.finish(f"rules for {label(key)}".encode("unicode_escape").decode())
    except (Unground, SyntaxError):
        return None


class Compiler(Emitter):
    """Writes the source of one procedure."""

    def __init__(self, analysis: Analysis, key: Key, mode: tuple[Term, ...]) -> None:
        super().__init__(analysis, key)
        self.mode = mode
        self._guards = analysis.guards(key)
        self._passed: list[int] = []
        self._counting = 0

    def write(self, recursive: bool) -> None:
        out, mode = self.out, self.mode
        holes = len(leaves(mode, Hole))
        inputs = [Known("key" if holes == 1 else out.fresh("i")) for _ in range(holes)]
        outputs = variables(mode)
        if (best := self.analysis.best.get(self.key)) and not self._can_choose(best[0]):
            raise Unground
        tested = ("out", "key", *(it.root for it in inputs if holes > 1))
        names = ("table",) if recursive else ("out",) if outputs else tested

        def answer(bindings: Bindings) -> None:
            values = resolve(outputs, bindings)
            if not is_known(values):
                out.line("raise Unground")
            elif best:
                chosen = mode[best[0]]
                group = self.code(resolve(tuple(v for v in outputs if v != chosen), bindings))
                rank = f"order_key({self.code(resolve(chosen, bindings))})"
                out.line(f"table.offer({self.packed(values)}, {group}, {rank})")
            elif recursive:
                out.line(f"table.add({self.packed(values)})")
            elif outputs:
                out.line(f"out[{self.packed(values)}] = None")
            else:
                out.line(f"if {self._is_final(inputs)}: return True")
                out.line("out[()] = None")

        with out.function("main", (*SESSION, *(names if recursive else ()), "key")):
            if holes > 1:
                out.line(f"{self.packed(inputs)} = key")
            if "out" in names:
                out.line("out = {}")
            rest = Rest((), Exit(answer, outputs, names, recursive))
            for index, source in enumerate(self.analysis.sources(self.key)):
                self.source(index, source, fill(mode, inputs), rest)
            if "out" in names:
                out.line("return out")

    def _is_final(self, inputs: list[Known]) -> str:
        """A test that one proof of a ground call is enough, as no other adds features."""
        flat = " and ".join(f"type({it}) is not tuple" for it in inputs) or "True"
        if self.key in self.analysis.survey.featured:
            return flat
        return f"{flat} or S.bare and not has_features(key)"

    def _can_choose(self, place: int) -> bool:
        """Whether the call leaves its best argument free, and no other predicate sees the worse."""
        alone = leaves(self.mode, Var).count(self.mode[place]) == 1
        return alone and len(self.analysis.component(self.key)) == 1

    def guard(self, block: Body) -> list[str]:
        """The test that a session has the facts which `block` needs, unless it is known to pass."""
        place = self._guards.get(block)
        return [] if place is None or place in self._passed else [f"P[{place}]"]

    @contextmanager
    def guarded(self, block: Body) -> Iterator[None]:
        with self.out.when(self.guard(block)):
            self._passed.append(self._guards.get(block, -1))
            yield
            self._passed.pop()

    # Where a predicate's answers come from.

    def source(self, index: int, source: Source, args: tuple[Term, ...], rest: Rest) -> None:
        out, key = self.out, self.key
        if isinstance(source, Clause):
            matcher = Matcher({}, out.constant)
            if matcher.unify_arguments(source.args, args, False, True):
                with self.guarded(source.body), out.when(matcher.tests):
                    self.proceed(matcher.bindings, rest.after(source.body))
        elif source is None or isinstance(source, FactTable):
            table = out.link("source", key, index) if source else f"S.facts[{out.constant(key)}]"
            given = tuple(i for i, arg in enumerate(args[: key[1]]) if is_known(arg))
            lookup = f"{table}.lookup({given}, {self.packed([args[i] for i in given])})"
            self.scan(lookup, args, given, rest)
        elif isinstance(source, FunctionRelation):
            inputs = args[: source.inputs]
            if not is_known(inputs):
                out.line("raise Unground")
                return
            function, width = out.link("source", key, index), key[1] - source.inputs
            rows = f"{function}.rows({key[0]!r}, {self.code(inputs)}, {width})"
            self.scan(f"plain_rows({rows}, S)", args[source.inputs :], (), rest)
        else:
            shape, values = skeleton(args)
            rows = f"{out.link('kanren', key, shape)}({self.code(tuple(values))})"
            self.scan(f"plain_rows({rows}, S, {_KANREN_STEPS})", variables(shape), (), rest)

    def scan(self, rows: str, args: tuple[Term, ...], matched: Sequence[int], rest: Rest) -> None:
        """Loop over rows, unifying each with `args` but for the positions already `matched`."""
        row = Known(self.out.fresh("row"))
        positional, features = split(args)
        matcher = Matcher({}, self.out.constant)
        others = [(row.at(i), arg) for i, arg in enumerate(positional) if i not in matched]
        if all(matcher.unify(*pair) for pair in others) and matcher.match_features(row, features):
            with self.out.block(f"for {row} in {rows}"), self.out.when(matcher.tests):
                self.proceed(matcher.bindings, rest)

    # Conjunctions.

    def proceed(self, bindings: Bindings, rest: Rest) -> None:
        if not rest.goals:
            rest.exit.write(bindings)
            return
        if self.out.crowded and not rest.exit.assigns:
            self.out.line(f"if result := {self.subroutine(bindings, rest)}: return result")
            return
        goal, rest = rest.goals[0], Rest(rest.goals[1:], rest.exit)
        match goal.op:
            case "call" if self.analysis.defines(goal.key):
                self.call(goal, bindings, rest)
            case "call" if goal.key not in LIBRARY:
                self.out.line(f"raise {self.out.link('analysis')}.unknown({self.goal(goal)})")
            case "or" | "if":
                self.choice(goal, bindings, rest)
            case "not":
                self.negation(goal, bindings, rest)
            case "once":
                self.once(goal, bindings, rest)
            case op if op in AGGREGATES:
                self.aggregate(goal, bindings, rest)
            case _:
                primitive(self, goal, bindings, rest)

    def hoist(self, bindings: Bindings, rest: Rest, results: Sequence[Var]) -> tuple[str, str]:
        """Write `rest` as a function for a table to call. Returns its name and what it holds.

        The function's last argument is an answer that binds the `results`.
        """
        name, always = self.out.fresh("rest"), (*SESSION, *rest.exit.names)
        held = [local for local in rest.locals(bindings) if local not in always]
        answer = Known(self.out.fresh("a"))
        values = [answer] if len(results) == 1 else map(answer.at, range(len(results)))
        with self.out.function(name, [*always, held[0] if len(held) == 1 else "held", answer.root]):
            if len(held) > 1:
                self.out.line(f"{pack(held)} = held")
            self.proceed(bindings | dict(zip(results, values, strict=True)), rest)
        return name, pack(held)

    def subroutine(self, bindings: Bindings, rest: Rest) -> str:
        """An expression that runs `rest`, and has the value that its exit returns."""
        return self.out.expression(rest.locals(bindings), partial(self.proceed, bindings, rest))

    def holds(self, goals: Body, bindings: Bindings) -> str:
        """An expression that is true if a conjunction has a solution."""
        return self.subroutine(bindings, Rest(goals, Exit(lambda _: self.out.line("return True"))))

    # Calls.

    def is_recursive(self, goal: Goal) -> bool:
        return goal.key in self.analysis.component(self.key) and (
            goal.key == self.key or goal.key not in self.analysis.best
        )

    def call(self, goal: Goal, bindings: Bindings, rest: Rest) -> None:
        out, waits = self.out, rest.exit.suspends and self.is_recursive(goal)
        try:
            if waits:
                shape, inputs = skeleton(resolve(goal.args, bindings))
                callee = out.link("procedure", goal.key, mode_of(shape))
                name, values_held = self.hoist(bindings, rest, variables(shape))
                out.line(f"table.wait({callee}, {self.packed(inputs)}, {name}, {values_held})")
                return
            needed = None if self._counting else variables(rest.patterns(bindings))
            answers, results, loops = self.answers(goal, bindings, needed, rest.goals[:1])
        except Unground:
            out.line("raise Unground")
            return
        if not loops:
            with out.block(f"if {answers}"):
                self.proceed(bindings, rest)
            return
        if wanted := self.screen(results, bindings, rest):
            with out.block(f"if not {out.constant(wanted)}.isdisjoint({answers})"):
                self.proceed(bindings, Rest(rest.goals[1:], rest.exit))
            return
        values = tuple(Known(out.fresh("v")) for _ in results)
        matcher = Matcher(bindings, out.constant)
        held = any(parts(resolve(variable, bindings)) for variable in goal.variables)
        if matcher.unify(results, values, held):
            with out.block(f"for {self.packed(values)} in {answers}"), out.when(matcher.tests):
                self.proceed(matcher.bindings, rest)

    def answers(
        self, goal: Goal, bindings: Bindings, needed: Sequence[Var] | None, then: Body = ()
    ) -> tuple[str, tuple[Term, ...], bool]:
        """Code for a call's answers, the patterns that they are for, and whether to loop over them.

        If only some variables are `needed`, an answer may come twice, and one may stand for all.
        Some answers that the goal to run `then` would reject may be left out.
        """
        analysis, out = self.analysis, self.out
        key, args = analysis.unaliased(goal.key, resolve(goal.args, bindings))
        wanted = tuple(arg for arg in args if not is_known(arg))
        simple = variables(wanted) == wanted
        if analysis.is_facts(key) and len(args) == key[1] and (simple or needed is not None):
            fixed = tuple((i, arg) for i, arg in enumerate(args) if type(arg) in ATOMIC)
            given = tuple(i for i, x in enumerate(args) if is_known(x) and type(x) not in ATOMIC)
            loops = not simple or _matter(wanted, needed)
            listed = None if given or key in analysis.dynamic else self.sought(then, bindings)
            if listed and listed[1] in wanted:
                place = wanted.index(listed[1]) if len(wanted) > 1 else None
                holding = out.link("holding", key, fixed, given, place)
                return f"S.paid({holding}({self.code(listed[0])}))", wanted, loops
            view = analysis.view(key, fixed, given)
            reader = out.link("reader" if view.table else "view", key, fixed, given)
            code = reader if view.table else f"R[{reader}]"
            code += f"({self.packed([args[i] for i in given])}, ())"
            many = view.table is not None and view.table.reader(view)[1]
            if many or (loops and out.nesting >= _FREE_LOOPS):
                code = f"((rows := {code}) and S.paid(rows))"
            return code, wanted, loops
        shape, inputs = skeleton(args)
        shared = analysis.is_shared(key) and not analysis.is_shared(self.key)
        if not wanted and not shared and (unfolded := self.unfolded(key, args)):
            return unfolded, (), False
        callee = out.link("shared" if shared else "answers", key, mode_of(shape))
        wanted = variables(shape)
        return f"{callee}(S, {self.packed(inputs)})", wanted, _matter(wanted, needed)

    def unfolded(self, key: Key, args: tuple[Term, ...]) -> str | None:
        """A test in place of a ground call, if its predicate is too slight to be worth a table."""
        clause = self.analysis.slight(key)
        if clause is None or len(args) != key[1] or key in self.analysis.survey.featured:
            return None
        return self.holds(clause.body, dict(zip(clause.args, args, strict=True)))

    def membership(self, goals: Body, bindings: Bindings) -> tuple[Term, ...]:
        """The item and the list, if `goals` begin with the library's `member`."""
        if goals and goals[0].op == "call" and self.analysis.is_member(goals[0].key):
            return tuple(resolve(goals[0].args[:2], bindings))
        return ()

    def sought(self, goals: Body, bindings: Bindings) -> tuple[Term, Var] | None:
        """The item and the list, if `goals` look for a known item in a list not yet known."""
        match self.membership(goals, bindings):
            case item, Var() as among if is_known(item):
                return item, among
        return None

    def screen(self, results: tuple[Term, ...], bindings: Bindings, rest: Rest) -> frozenset[Term]:
        """The atoms among which `rest` first looks for a call's one result, if that is its use."""
        match self.membership(rest.goals, bindings):
            case Var() as item, among if results == (item,) and are_constants(among):
                later = variables(Rest(rest.goals[1:], rest.exit).patterns(bindings))
                if item not in later and not self._counting:
                    return frozenset(among)
        return frozenset()

    # Control.

    def choice(self, goal: Goal, bindings: Bindings, rest: Rest) -> None:
        """An `or` or an `if`. Its branches meet again in a list, unless `rest` is brief."""
        if rest.is_brief or (rest.exit.suspends and any(map(self.is_recursive, calls([goal])))):
            self.branches(goal, bindings, rest)
        else:
            self.gather(partial(self.branches, goal), goal, bindings, rest)

    def branches(self, goal: Goal, bindings: Bindings, rest: Rest) -> None:
        if goal.op == "or":
            for branch in goal.blocks:
                with self.guarded(branch):
                    self.proceed(bindings, rest.after(branch))
            return
        condition, then, otherwise = goal.blocks

        def test(bindings: Bindings, rest: Rest) -> None:
            with self.guarded(condition):
                self.proceed(bindings, rest.after(condition))

        sequel = rest.after(then)
        if sequel.is_brief and self.out.has_room(len([*walk(condition), *sequel.goals])):
            found = self.flag(test, bindings, sequel)
        else:
            found = self.gather(test, goal, bindings, sequel)
        with self.out.block(f"if not {found}"), self.guarded(otherwise):
            self.proceed(bindings, rest.after(otherwise))

    def flag(self, write: Callable[[Bindings, Rest], None], bindings: Bindings, rest: Rest) -> str:
        """Take each solution straight to `rest`. Returns the name of whether there was any."""
        found = self.out.fresh("found")

        def note(bindings: Bindings) -> None:
            self.out.line(f"{found} = True")
            self.proceed(bindings, rest)

        self.out.line(f"{found} = False")
        write(bindings, Rest((), Exit(note, rest.variables, rest.exit.names, assigns=True)))
        return found

    def gather(
        self, write: Callable[[Bindings, Rest], None], goal: Goal, bindings: Bindings, rest: Rest
    ) -> str:
        """List the solutions of part of `goal`, then loop over them. Returns the list's name."""
        found, row = self.out.fresh("found"), Known(self.out.fresh("row"))
        live, shapes, exit = self.capture(goal, bindings, rest, f"{found}.append({{}})", found)
        self.out.line(f"{found} = []")
        write(bindings, Rest((), exit))
        with self.out.block(f"for {row} in {found}"):
            self.restore(row, live, shapes, bindings, rest)
        return found

    def once(self, goal: Goal, bindings: Bindings, rest: Rest) -> None:
        row = Known(self.out.fresh("row"))
        live, shapes, exit = self.capture(goal, bindings, rest, "return {}")
        with self.out.block(f"if {row} := {self.subroutine(bindings, Rest(goal.blocks[0], exit))}"):
            self.restore(row, live, shapes, bindings, rest)

    def capture(
        self, goal: Goal, bindings: Bindings, rest: Rest, statement: str, *names: str
    ) -> tuple[tuple[Var, ...], Shapes, Exit]:
        """An exit that saves, in a tagged row, what `goal` binds and `rest` needs."""
        needed = variables(rest.patterns(bindings))
        live = tuple(v for v in variables(resolve(goal.variables, bindings)) if v in needed)
        shapes: Shapes = {}

        def save(bindings: Bindings) -> None:
            shape, values = skeleton(resolve(live, bindings))
            tag = shapes.setdefault(shape, len(shapes))
            self.out.line(statement.format(self.code((tag, *values))))

        return live, shapes, Exit(save, live, names)

    def restore(
        self, row: Known, live: tuple[Var, ...], shapes: Shapes, bindings: Bindings, rest: Rest
    ) -> None:
        """Go on with `rest` from a captured row."""
        for shape, tag in shapes.items():
            values = fill(shape, [row.at(i + 1) for i in range(len(leaves(shape, Hole)))])
            bound = {v: value for v, value in zip(live, values, strict=True) if v != value}
            with self.out.when([f"{row}[0] == {tag}"] if len(shapes) > 1 else []):
                self.proceed(bindings | bound, rest)

    def negation(self, goal: Goal, bindings: Bindings, rest: Rest) -> None:
        (block,) = goal.blocks
        tests = [*self.guard(block), self.holds(block, bindings)]
        with self.out.block(f"if not ({' and '.join(tests)})"):
            self.proceed(bindings, rest)

    def aggregate(self, goal: Goal, bindings: Bindings, rest: Rest) -> None:
        out, (template, result) = self.out, goal.args
        found = out.fresh("found")

        def collect(bindings: Bindings) -> None:
            value = resolve(template, bindings)
            out.line(f"{found}.append({self.code(value)})" if is_known(value) else "raise Unground")

        out.line(f"{found} = []")
        self._counting += goal.op != "setof"
        with self.guarded(block := goal.blocks[0]):
            self.proceed(bindings, Rest(block, Exit(collect, variables(template), (found,))))
        self._counting -= goal.op != "setof"
        finish = {
            "findall": f"tuple({found})",
            "setof": f"tuple(sorted(set({found}), key=order_key))",
            "count": f"len({found})",
        }
        if goal.op in finish:
            self.bind(finish[goal.op], result, bindings, rest)
            return
        with out.block(f"if ({found} := reduced({found}, {self.goal(goal)})) is not None"):
            self.bind(found, result, bindings, rest)


def _matter(results: Sequence[Var], needed: Sequence[Var] | None) -> bool:
    """Whether what follows a call can tell its answers apart."""
    return any(needed is None or result in needed for result in results)
