"""Compiles one binding pattern of a predicate to a Python function of nested loops.

For `(<- (grandchild ?x ?z) (child ?x ?y) (child ?y ?z))` with `?x` given, it writes in effect:

    def body(S, x):
        out = {}
        for y in child_given_first(S, x):
            for z in child_given_first(S, y):
                out[z] = None
        return tuple(out)

`S` is the session. In a recursive predicate, the goals after a recursive call become a function
of their own, which the call's table runs once for each of its answers.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

from groundo.relations.clauses import LIBRARY, Clause, Goal, calls
from groundo.relations.engine.facts import FactTable
from groundo.relations.engine.ground import Unground
from groundo.relations.engine.patterns import (
    Bindings,
    Hole,
    Known,
    Matcher,
    fill,
    is_known,
    pack,
    resolve,
    skeleton,
)
from groundo.relations.engine.primitives import primitive
from groundo.relations.engine.writer import Writer
from groundo.relations.foreign import FunctionRelation
from groundo.relations.terms import Term, Var, leaves, split, variables

if TYPE_CHECKING:
    from groundo.relations.engine.database import Database, Source
    from groundo.relations.engine.tables import Procedure


@dataclass(frozen=True)
class Exit:
    """What to do when a conjunction succeeds.

    `write` emits it, using the logic `variables` and the Python locals `names`. Only a
    conjunction whose exit `suspends` may wait for the answers of a recursive call.
    """

    write: Callable[[Bindings], None]
    variables: tuple[Var, ...] = ()
    names: tuple[str, ...] = ()
    suspends: bool = False


@dataclass(frozen=True)
class Rest:
    """The goals still to run, and the exit after them."""

    goals: tuple[Goal, ...]
    exit: Exit

    def after(self, goals: Iterable[Goal]) -> Rest:
        return Rest((*goals, *self.goals), self.exit)

    def patterns(self, bindings: Bindings) -> Term:
        """The present value of every variable that is still to be used."""
        used = [variable for goal in self.goals for variable in goal.variables]
        return resolve(tuple(dict.fromkeys((*used, *self.exit.variables))), bindings)


Shapes: TypeAlias = dict[tuple[Term, ...], int]
"""The skeletons that a goal's branches leave some variables in, each with its tag."""


def compile_procedure(
    database: Database, procedure: Procedure, *, waits: bool
) -> Callable[..., Any]:
    """A body for `procedure`. One that `waits` is for a fixpoint; any other returns its answers.

    Code too large for Python is left to the machine.
    """
    try:
        compiler = Compiler(database, procedure)
        compiler.write(waits)
        return compiler.out.load("body", procedure.title)
    except (Unground, RecursionError, SyntaxError, MemoryError):
        return _give_up


def _give_up(*_: object) -> None:
    raise Unground


class Compiler:
    """Writes the source of one procedure."""

    def __init__(self, database: Database, procedure: Procedure) -> None:
        self.database = database
        self.procedure = procedure
        self.out = Writer()

    def write(self, recursive: bool) -> None:
        out, mode = self.out, self.procedure.mode
        inputs = [Known(out.fresh("i")) for _ in leaves(mode, Hole)]
        outputs = variables(mode)
        names = ("run", "table") if recursive else ("out",) if outputs else ()

        def answer(bindings: Bindings) -> None:
            values = resolve(outputs, bindings)
            if not is_known(values):
                out.line("raise Unground")
            elif recursive:
                out.line(f"answer = {self.packed(values)}")
                out.line("if answer not in table: table[answer] = None; run.add((table, answer))")
            else:
                out.line(f"out[{self.packed(values)}] = None" if outputs else "return ((),)")

        key = "key" if len(inputs) != 1 else inputs[0].root
        with out.function("body", ("S", key, *(names if recursive else ()))):
            if len(inputs) > 1:
                out.line(f"{self.packed(inputs)} = key")
            if "out" in names:
                out.line("out = {}")
            rest = Rest((), Exit(answer, outputs, names, recursive))
            for source in self.database.sources(self.procedure.key):
                self.source(source, fill(mode, inputs), rest)
            if not recursive:
                out.line("return tuple(out)" if outputs else "return ()")

    def code(self, pattern: Term) -> str:
        return Matcher({}, self.out.constant).code(pattern)

    def packed(self, patterns: Sequence[Term]) -> str:
        return pack([self.code(pattern) for pattern in patterns])

    def unify(self, left: Term, right: Term, bindings: Bindings, rest: Rest) -> None:
        """Go on with `rest` where two patterns unify."""
        matcher = Matcher(bindings, self.out.constant)
        if matcher.unify(left, right):
            with self.out.when(matcher.tests):
                self.proceed(matcher.bindings, rest)

    # Where a predicate's answers come from.

    def source(self, source: Source, args: tuple[Term, ...], rest: Rest) -> None:
        out, key = self.out, self.procedure.key
        if isinstance(source, Clause):
            self.unify(source.args, args, {}, rest.after(source.body))
        elif source is None or isinstance(source, FactTable):
            table = out.constant(source) if source else f"S.facts[{out.constant(key)}]"
            given = tuple(i for i, arg in enumerate(args[: key[1]]) if is_known(arg))
            lookup = f"{table}.lookup({given}, {self.packed([args[i] for i in given])})"
            self.scan(lookup, args, given, rest)
        elif isinstance(source, FunctionRelation):
            inputs = args[: source.inputs]
            if not is_known(inputs):
                out.line("raise Unground")
                return
            width = key[1] - source.inputs
            rows = f"{out.constant(source.rows)}({key[0]!r}, {self.code(inputs)}, {width})"
            self.scan(f"plain_rows({rows}, S)", args[source.inputs :], (), rest)
        else:
            from groundo.relations.goals import rows_of_goal

            shape, values = skeleton(args)
            run = out.constant(partial(rows_of_goal, key[0], source, shape))
            rows = f"{run}({self.code(tuple(values))})"
            self.scan(f"plain_rows({rows}, S)", variables(shape), (), rest)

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
        """Write the code for everything in `rest`."""
        if not rest.goals:
            rest.exit.write(bindings)
            return
        if self.out.crowded:
            self.out.line(f"if result := {self.subroutine(bindings, rest)}: return result")
            return
        goal, rest = rest.goals[0], Rest(rest.goals[1:], rest.exit)
        match goal.op:
            case "call" if self.database.defines(goal.key):
                self.call(goal, bindings, rest)
            case "call" if goal.key not in LIBRARY:
                self.out.line(f"raise {self.out.constant(partial(self.database.unknown, goal))}()")
            case "or" | "if":
                self.choice(goal, bindings, rest)
            case "not":
                self.negation(goal, bindings, rest)
            case "once":
                self.once(goal, bindings, rest)
            case "findall" | "setof" | "count":
                self.aggregate(goal, bindings, rest)
            case _:
                primitive(self, goal, bindings, rest)

    def hoist(self, bindings: Bindings, rest: Rest, results: Sequence[Var] | None) -> list[str]:
        """Write `rest` as a function of its own. Returns its name and then its arguments.

        With `results`, the function takes one more argument: an answer that binds them.
        """
        roots = [known.root for known in leaves(rest.patterns(bindings), Known)]
        name, given = self.out.fresh("rest"), ["S", *rest.exit.names, *dict.fromkeys(roots)]
        if results is None:
            with self.out.function(name, given):
                self.proceed(bindings, rest)
        else:
            answer = Known(self.out.fresh("a"))
            values = [answer] if len(results) == 1 else map(answer.at, range(len(results)))
            with self.out.function(name, [*given, answer.root]):
                self.proceed(bindings | dict(zip(results, values, strict=True)), rest)
        return [name, *given]

    def subroutine(self, bindings: Bindings, rest: Rest) -> str:
        """An expression that runs `rest`, and has the value that its exit returns."""
        name, *arguments = self.hoist(bindings, rest, None)
        return f"{name}({', '.join(arguments)})"

    # Calls.

    def link(self, goal: Goal, bindings: Bindings) -> tuple[Procedure, str, tuple[Var, ...]]:
        """The procedure for a call, the code for its key, and the variables that it binds."""
        shape, inputs = skeleton(resolve(goal.args, bindings))
        return self.database.procedure(goal.key, shape), self.packed(inputs), variables(shape)

    def answers(self, procedure: Procedure, key: str, *, loops: bool) -> str:
        """Code for a call's answers. Facts are read in place, except in deep loops."""
        call = f"{self.out.constant(procedure.answers)}(S, {key})"
        if not procedure.lookup or (loops and self.out.nesting >= 3):
            return call
        facts = f"(facts := S.projections[{self.out.constant(procedure)}])"
        return f"({call} if {facts} is None else facts.get({key}, ()))"

    def is_recursive(self, goal: Goal) -> bool:
        return goal.key in self.database.component(self.procedure.key)

    def call(self, goal: Goal, bindings: Bindings, rest: Rest) -> None:
        out = self.out
        try:
            procedure, key, results = self.link(goal, bindings)
        except Unground:
            out.line("raise Unground")
            return
        if rest.exit.suspends and self.is_recursive(goal):
            consumer = ", ".join(self.hoist(bindings, rest, results))
            out.line(f"run.consume({out.constant(procedure)}, {key}, partial({consumer}))")
            return
        answers = self.answers(procedure, key, loops=bool(results))
        values = [Known(out.fresh("v")) for _ in results]
        with out.block(f"for {self.packed(values)} in {answers}" if values else f"if {answers}"):
            self.proceed(bindings | dict(zip(results, values, strict=True)), rest)

    # Control.

    def choice(self, goal: Goal, bindings: Bindings, rest: Rest) -> None:
        """An `or` or an `if`. Its branches meet again in a list, so `rest` is written once."""
        if not rest.goals or (rest.exit.suspends and any(map(self.is_recursive, calls([goal])))):
            self.branches(goal, bindings, rest)
        else:
            self.gather(partial(self.branches, goal), goal, bindings, rest)

    def branches(self, goal: Goal, bindings: Bindings, rest: Rest) -> None:
        if goal.op == "or":
            for branch in goal.blocks:
                self.proceed(bindings, rest.after(branch))
            return
        condition, then, otherwise = goal.blocks

        def test(bindings: Bindings, rest: Rest) -> None:
            self.proceed(bindings, rest.after(condition))

        found = self.gather(test, goal, bindings, rest.after(then))
        with self.out.block(f"if not {found}"):
            self.proceed(bindings, rest.after(otherwise))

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
        if len(block) == 1 and block[0].op == "call" and self.database.defines(block[0].key):
            procedure, key, _ = self.link(block[0], bindings)
            holds = self.answers(procedure, key, loops=False)
        else:
            succeed = Exit(lambda _: self.out.line("return True"))
            holds = self.subroutine(bindings, Rest(block, succeed))
        with self.out.block(f"if not {holds}"):
            self.proceed(bindings, rest)

    def aggregate(self, goal: Goal, bindings: Bindings, rest: Rest) -> None:
        out, (template, result) = self.out, goal.args
        found = out.fresh("found")

        def collect(bindings: Bindings) -> None:
            value = resolve(template, bindings)
            out.line(f"{found}.append({self.code(value)})" if is_known(value) else "raise Unground")

        out.line(f"{found} = []")
        self.proceed(bindings, Rest(goal.blocks[0], Exit(collect, variables(template), (found,))))
        finish = {
            "findall": f"tuple({found})",
            "setof": f"tuple(sorted(set({found}), key=order_key))",
            "count": f"len({found})",
        }
        self.bind(finish[goal.op], result, bindings, rest)

    def bind(self, expression: str, pattern: Term, bindings: Bindings, rest: Rest) -> None:
        """Go on with `rest` where the value of a Python expression unifies with `pattern`."""
        value = Known(self.out.fresh("v"))
        self.out.line(f"{value} = {expression}")
        self.unify(value, pattern, bindings, rest)
