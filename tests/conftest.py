import tempfile
from typing import NamedTuple

import pytest

from groundo.cli import main


def pytest_configure(config):
    """The tests, and the processes that they start, have a cache of their own."""
    folder, patch = tempfile.TemporaryDirectory(), pytest.MonkeyPatch()
    patch.setenv("GROUNDO_CACHE", folder.name)
    config.add_cleanup(folder.cleanup)
    config.add_cleanup(patch.undo)


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    """Run `groundo ARGUMENTS` in this process: `status, out, err = cli("solve", text)`."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Run(stop.value.code or 0, *capsys.readouterr())

    return run
