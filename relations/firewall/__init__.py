"""Admissibility: the checks that stand between a reading of a text and its use."""

from groundo.relations.firewall.firewall import (
    Firewall,
    admissibleo,
    anchoro,
    built_in_firewall,
    roundtrip_admissible,
    verb_kindo,
    violationo,
)
from groundo.relations.firewall.operations import (
    CandidateOperation,
    Comparison,
    Operation,
    Quantity,
    Rate,
)

__all__ = [
    "CandidateOperation",
    "Comparison",
    "Firewall",
    "Operation",
    "Quantity",
    "Rate",
    "admissibleo",
    "anchoro",
    "built_in_firewall",
    "roundtrip_admissible",
    "verb_kindo",
    "violationo",
]
