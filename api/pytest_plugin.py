"""The pytest plugin. It imports the rest of groundo only when a test or a rule file needs it."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from groundo.testing import Assertions
    from groundo.testing.examples import Example
    from groundo.workbench import Workbench


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("groundo").addoption(
        "--groundo-rules", action="store_true", help="run the examples in every .rules file"
    )
    parser.addini("groundo_load", "rule files that every groundo test can use", type="paths")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> RuleFile | None:
    """A rule file is collected if it is named, or if --groundo-rules asks for all of them."""
    if file_path.suffix != ".rules":
        return None
    wanted = parent.config.getoption("groundo_rules") or parent.session.isinitpath(file_path)
    return RuleFile.from_parent(parent, path=file_path) if wanted else None


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_makereport(call: pytest.CallInfo[None]) -> None:
    """A fault in a rule shows the test and the rule. How the engine came to it is no help."""
    if call.excinfo and _is_rule_fault(call.excinfo):
        for entry in call.excinfo.traceback:
            names = entry.frame.f_globals
            if names.get("__name__", "").startswith("groundo."):
                names.setdefault("__tracebackhide__", _is_rule_fault)


def _is_rule_fault(excinfo: pytest.ExceptionInfo[BaseException] | None) -> bool:
    errors = sys.modules.get("groundo.relations.errors")
    return bool(
        errors and excinfo and excinfo.errisinstance((errors.RuleError, errors.BudgetExceeded))
    )


@pytest.fixture(scope="session")
def relations(pytestconfig: pytest.Config) -> Assertions:
    """Assertions over groundo's relations and those of the files in `groundo_load`."""
    from groundo.testing import Assertions

    return Assertions(_workbench(pytestconfig))


def _workbench(config: pytest.Config) -> Workbench:
    from groundo.workbench import Workbench

    return Workbench().load(*config.getini("groundo_load"))


class RuleFile(pytest.File):
    def collect(self) -> Iterator[ExampleItem]:
        from groundo.testing.examples import examples

        try:
            found = list(examples(self.path, _workbench(self.config)))
        except (ValueError, OSError) as error:
            raise self.CollectError(str(error)) from None
        for example in found:
            yield ExampleItem.from_parent(self, name=example.name, example=example)


class ExampleItem(pytest.Item):
    def __init__(self, *, example: Example, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._example = example

    def runtest(self) -> None:
        self._example.run()

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        from groundo.relations import BudgetExceeded

        if excinfo.errisinstance((AssertionError, ValueError, BudgetExceeded)):
            return f"{self._example.place}: {excinfo.value}"
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self._example.place.line - 1, self.name
