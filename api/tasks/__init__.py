"""What commands and servers share: settings, and picklable functions from a text to a `Result`."""

import gc
from collections.abc import Mapping
from typing import Any, Protocol

from groundo.display import View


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
    gc.set_threshold(600_000)  # Loading the rules makes no garbage.
    if _after_loading not in gc.callbacks:
        gc.callbacks.append(_after_loading)


def _after_loading(*_: object) -> None:
    gc.set_threshold(50_000)
