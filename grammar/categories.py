"""Categories: a name with features, such as `(np :number plural :case accusative)`.

Every feature has a finite, declared set of values. A category holds, for each of its features,
the values still possible, so to unify is to intersect.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from mypy_extensions import mypyc_attr

from groundo.relations.terms import Term, split

Values = frozenset[str]


class GrammarError(ValueError):
    """A form of a grammar file makes no sense."""


@mypyc_attr(serializable=True)
@dataclass(frozen=True)
class Feature:
    """A declared feature.

    `default` is what a category has when nothing gives it a value. A `guarded` feature must also
    have its default on any child that neither mentions it nor hands it up. A phrase inherits each
    feature from its head, or from its last child if the feature is `trailing`. Costs depend on the
    features that are `counted`.
    """

    values: Values
    default: Values
    guarded: bool = False
    trailing: bool = False
    counted: bool = True


@mypyc_attr(serializable=True)
@dataclass(frozen=True, eq=False)
class Category:
    """A name and its features' possible values. Interned: equal categories are one object.

    `profile` spells the values of the counted features, and is its key in the counts.
    """

    name: str
    features: Mapping[str, Values]
    profile: str

    def has(self, feature: str, value: str) -> bool:
        """Whether the feature may have this value."""
        return value in self.features.get(feature, ())

    def __repr__(self) -> str:
        pairs = (f" :{key} {'|'.join(sorted(values))}" for key, values in self.features.items())
        return f"({self.name}{''.join(pairs)})"


@mypyc_attr(serializable=True)
@dataclass
class Signature:
    """The declared features, and which of them each category name carries.

    A `hidden` name is a device of the grammar: in a tree its children stand in its place.
    """

    features: dict[str, Feature] = field(default_factory=dict)
    carried: dict[str, tuple[str, ...]] = field(default_factory=dict)
    hidden: set[str] = field(default_factory=set)
    _interned: dict[tuple[str, tuple[Values, ...]], Category] = field(default_factory=dict)
    _made: dict[tuple[Term, ...], Category] = field(default_factory=dict)

    def declare_feature(self, term: Term) -> None:
        """Take in `(feature NAME (VALUE...) :default V :guarded yes :from last :counted no)`."""
        (_, name, values), options = split(term)
        default = frozenset([options["default"]] if "default" in options else values)
        trailing = options.get("from") == "last"
        self.features[name] = Feature(
            frozenset(values), default, "guarded" in options, trailing, "counted" not in options
        )

    def declare_category(self, term: Term) -> None:
        """Take in `(category NAME FEATURE... :hidden yes)`."""
        (_, name, *features), options = split(term)
        for feature in features:
            if feature not in self.features:
                raise GrammarError(f"{feature} is not a declared feature")
        self.carried[name] = tuple(features)
        if "hidden" in options:
            self.hidden.add(name)

    def features_of(self, name: str) -> tuple[str, ...]:
        """The features that categories of this name carry."""
        if name not in self.carried:
            raise GrammarError(f"{name} is not a declared category")
        return self.carried[name]

    def values(self, name: str, feature: str, term: Term) -> Values:
        """The values that `VALUE`, `(VALUE...)` or `(not VALUE...)` allows."""
        if feature not in self.features_of(name):
            raise GrammarError(f"the category {name} has no feature :{feature}")
        declared = self.features[feature].values
        listed = term if isinstance(term, tuple) else (term,)
        negated = listed[:1] == ("not",)
        named = listed[1:] if negated else listed
        for value in named:
            if value not in declared:
                raise GrammarError(f"{value} is not a value of :{feature}")
        return declared.difference(named) if negated else frozenset(named)

    def category(self, name: str, given: Mapping[str, Values]) -> Category:
        """The category with these values, and the default for each feature not given."""
        carried = self.features_of(name)
        values = tuple([given.get(key) or self.features[key].default for key in carried])
        known = self._interned.get((name, values))
        if known is None:
            features = dict(zip(carried, values, strict=True))
            profile = " ".join(
                f"{key}={'|'.join(sorted(features[key]))}"
                for key in carried
                if self.features[key].counted and features[key] != self.features[key].default
            )
            fresh = Category(name, features, profile)
            known = self._interned.setdefault((name, values), fresh)
        return known

    def from_profile(self, name: str, profile: str) -> dict[str, Values]:
        """The values of the counted features in a category with this profile."""
        counted = (key for key in self.features_of(name) if self.features[key].counted)
        pairs = (pair.split("=") for pair in profile.split())
        defaults = {key: self.features[key].default for key in counted}
        return defaults | {key: frozenset(values.split("|")) for key, values in pairs}

    def make(self, name: str, /, **features: Term) -> Category:
        """The category with these features, written as in a rule file."""
        if (written := (name, *features.items())) not in self._made:
            given = {key: self.values(name, key, value) for key, value in features.items()}
            self._made[written] = self.category(name, given)
        return self._made[written]
