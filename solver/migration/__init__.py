"""Proofs of version 1, which stated their own equations: reading them, and making stories of them.

Nothing here is trusted. A migrated story is checked by the kernel like any other.
"""

from groundo.solver.migration.record import Record, stored_number, stored_text
from groundo.solver.migration.retelling import story_of

__all__ = ["Record", "stored_number", "stored_text", "story_of"]
