"""groundo reads English with logic.

Each name is imported when it is first used, so `import groundo` loads nothing else.
"""

from importlib import import_module
from typing import TYPE_CHECKING

# A public name has a line in each of the two lists: the first serves type checkers.
if TYPE_CHECKING:
    from groundo.grammar import Corrector as Corrector
    from groundo.grammar import correct as correct
    from groundo.solver import Limits as Limits
    from groundo.solver import Solver as Solver
    from groundo.solver import check as check
    from groundo.solver import solve as solve
    from groundo.solver import vary as vary
    from groundo.solver import verify as verify
    from groundo.workbench import Workbench as Workbench

_HOMES: dict[str, str] = {
    "Corrector": "groundo.grammar",
    "correct": "groundo.grammar",
    "Limits": "groundo.solver",
    "Solver": "groundo.solver",
    "Workbench": "groundo.workbench",
    "check": "groundo.solver",
    "solve": "groundo.solver",
    "vary": "groundo.solver",
    "verify": "groundo.solver",
}

__all__ = sorted(_HOMES)
__version__ = "0.1.0"


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'groundo' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)
