"""What commands and servers share: settings, and picklable functions from a text to a `Result`."""

import gc
from collections.abc import Mapping
from typing import Any, Protocol

from groundo.display import View

_LOADING = 600_000
"""More objects than loading the rules makes. It makes no garbage."""


class Result(Protocol):
    """What a task makes of one text."""

    def to_json(self) -> Mapping[str, Any]:
        """The JSON row, without its id."""

    def view(self) -> View:
        """The same, for a person."""


def tune_process() -> None:
    """Collect garbage less often: charts and tables are many small, short-lived objects.

    This is for processes of our own. The library never changes its host's settings.
    """
    if _after_loading not in gc.callbacks:
        gc.set_threshold(_LOADING)
        gc.callbacks.append(_after_loading)


def _after_loading(*_: object) -> None:
    """As the first collection starts, spare it and all others the walk through what is loaded."""
    if gc.get_threshold()[0] == _LOADING:
        gc.freeze()
        gc.set_threshold(50_000)
