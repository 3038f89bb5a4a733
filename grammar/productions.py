"""Productions: how a phrase is made of its children, and how they depend on its head.

    (production subject-verb (s)
      (nsubj subject :number ?n) (head vp :number ?n)
      :example "Dogs bark.")

Each child is `(RELATION CATEGORY :feature value ...)`. The relation is a dependency label, or:

    head     the child whose head word heads the phrase, and whose features the phrase inherits
    with     a phrase without a head; its children depend on this phrase's head
    filler   a fronted phrase, which takes the place and relation of the gap in the head

`(gap RELATION)` stands for a missing phrase, and `(optional CHILD)` for one that may be absent.
A child's `:on` hangs it elsewhere than on the head: on the `next` child, on the `gap`'s filler, or
on the head's `object` or first `count`. A child marked `:flat yes` hands its own dependents to the
head.

A feature's value is a symbol, a list of them, `(not ...)`, or a variable shared with another child.
`:usage marked` is good but unusual English, and costs 4 bits more than its count says. `:usage lax`
is a slip that a reader passes over, and costs 8 more. Each `:example` must use its production.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product

from mypy_extensions import mypyc_attr

from groundo.grammar.categories import Category, GrammarError, Signature, Values
from groundo.relations.terms import Term, Var, split

Bindings = tuple[tuple[str, Values], ...]
"""The values still possible for each variable met so far, sorted by name."""

RELATIONS = frozenset(
    """root nsubj expl obj iobj pred aux auxpass neg prt advmod obl npadv case mark xcomp ccomp
    advcl relcl acl conj cc det nummod amod compound poss nmod appos than parataxis punct dep
    """.split()  # noqa: SIM905
)
USAGES = ("plain", "marked", "lax")


@mypyc_attr(serializable=True)
@dataclass(frozen=True)
class Pattern:
    """The categories of one name whose features allow some values or share a variable's."""

    name: str
    required: tuple[tuple[str, Values], ...]
    variables: tuple[tuple[str, str], ...]

    def match(self, category: Category, bindings: Bindings) -> Bindings | None:
        """The bindings once `category` is unified with this pattern, or None if they clash."""
        features = category.features
        for feature, values in self.required:
            if values.isdisjoint(features[feature]):
                return None
        return self.bind(category, bindings) if self.variables else bindings

    def bind(self, category: Category, bindings: Bindings) -> Bindings | None:
        """`match`, for a category that is known to have the required values."""
        features, bound = category.features, dict(bindings)
        for feature, variable in self.variables:
            values = features[feature]
            values = bound[variable] = values & bound.get(variable, values)
            if not values:
                return None
        return tuple(sorted(bound.items()))


@mypyc_attr(serializable=True)
@dataclass(frozen=True)
class Child:
    """One place in a production: what may fill it, and what it then depends on.

    `slot` names the place in the counts, as `production/position`.
    """

    slot: str
    relation: str
    pattern: Pattern
    on: str | None = None
    flat: bool = False


@mypyc_attr(serializable=True)
@dataclass(frozen=True, eq=False)
class Production:
    """A phrase and its children, with one choice made of those that are optional.

    `gap` is the relation of the phrase that is missing here, if one is. `usage` is `plain`;
    `marked`, for good but unusual English; or `lax`, for a slip that readers pass over. So
    many children come `after_head`: none, if it has no head.
    """

    name: str
    parent: Pattern
    children: tuple[Child, ...]
    gap: str | None
    usage: str
    examples: tuple[str, ...]
    after_head: int


def read_production(term: Term, signature: Signature) -> Iterator[Production]:
    """The productions that one form stands for: one for each choice of its optional children."""
    (_, name, parent, *parts), options = split(term)
    (parent_name,), parent_features = split(parent)
    usage = options.get("usage", "plain")
    if usage not in USAGES:
        raise GrammarError(f":usage is one of {', '.join(USAGES)}")
    examples = options.get("example", ())
    examples = (examples,) if isinstance(examples, str) else examples
    gap = next((_relation(part[1]) for part in parts if part[0] == "gap"), None)
    inherited = signature.features_of(parent_name)
    choices = [
        (_child(f"{name}/{place}", part[1], signature, inherited), None)
        if part[0] == "optional"
        else (_child(f"{name}/{place}", part, signature, inherited),)
        for place, part in enumerate(parts)
        if part[0] != "gap"
    ]
    pattern = _pattern(parent_name, parent_features, signature)
    for choice in product(*choices):
        children = tuple(child for child in choice if child is not None)
        if not children or sum(child.relation == "head" for child in children) > 1:
            raise GrammarError("a production needs a child, and has at most one head")
        bound = {variable for child in children for _, variable in child.pattern.variables}
        for _, variable in pattern.variables:
            if variable not in bound:
                raise GrammarError(f"no child binds ?{variable}")
        relations = [child.relation for child in reversed(children)]
        after_head = relations.index("head") if "head" in relations else 0
        yield Production(name, pattern, children, gap, usage, examples, after_head)


def _relation(relation: str) -> str:
    if relation not in RELATIONS and relation not in ("head", "with", "filler"):
        raise GrammarError(f"{relation} is not a relation")
    return relation


def _child(slot: str, term: Term, signature: Signature, inherited: tuple[str, ...]) -> Child:
    (relation, name), options = split(term)
    features = {key: value for key, value in options.items() if key not in ("on", "flat")}
    for key in signature.features_of(name):
        if signature.features[key].guarded and not (relation == "head" and key in inherited):
            features.setdefault(key, tuple(signature.features[key].default))
    pattern = _pattern(name, features, signature)
    return Child(slot, _relation(relation), pattern, options.get("on"), "flat" in options)


def _pattern(name: str, features: Mapping[str, Term], signature: Signature) -> Pattern:
    signature.features_of(name)
    required, variables = [], []
    for key, value in features.items():
        if isinstance(value, Var):
            signature.values(name, key, ())
            variables.append((key, value.name))
        else:
            required.append((key, signature.values(name, key, value)))
    return Pattern(name, tuple(required), tuple(variables))
