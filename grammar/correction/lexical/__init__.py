"""What spelling needs of words alone: lists, frequencies, sounds and slips."""

from pathlib import Path

from groundo.relations.cache import sources

FOLDER = Path(__file__).parent
"""Where these modules' data is. A compiled module's own `__file__` is not to be trusted."""

CODE = sources(*FOLDER.glob("*.py"), *FOLDER.glob("*.rules"))
"""A digest of their code, on which their tables in the cache depend."""
