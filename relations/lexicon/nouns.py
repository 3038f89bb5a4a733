"""The four relations on nouns, for one set of rule files."""

from typing import Any

from groundo.relations.foreign import FunctionRelation, function_relation
from groundo.relations.lexicon.facts import Facts
from groundo.relations.lexicon.overlap import Overlap
from groundo.relations.lexicon.taxonomy import Taxonomy
from groundo.relations.terms import Term


class Nouns:
    """Answers rules, which may pass any term. What is not a word is no noun."""

    def __init__(self, facts: Facts, cached: bool = False) -> None:
        self._facts = facts
        self._taxonomy = Taxonomy(facts, cached)
        self._overlap = Overlap(facts, self._taxonomy)

    def kind_of(self, specific: Term, general: Term) -> bool:
        return type(specific) is type(general) is str and self._taxonomy.kind_of(specific, general)

    def may_be(self, first: Term, second: Term) -> bool:
        return type(first) is type(second) is str and self._overlap.may_be(first, second)

    def general_noun(self, noun: Term) -> bool:
        return type(noun) is str and self._overlap.is_general(noun)

    def noun_class(self, noun: Term) -> list[tuple[str]]:
        return [(name,) for name in self._taxonomy.classes(noun)] if type(noun) is str else []

    def relations(self) -> dict[str, FunctionRelation]:
        """The methods above, by their names in rules."""
        return {
            "kind-of": function_relation(self.kind_of, inputs=2),
            "may-be": function_relation(self.may_be, inputs=2),
            "general-noun": function_relation(self.general_noun, inputs=1),
            "noun-class": function_relation(self.noun_class, inputs=1),
        }

    def __reduce__(self) -> tuple[Any, ...]:
        return Nouns, (self._facts,)
