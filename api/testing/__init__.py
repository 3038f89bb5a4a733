"""Assertions over goals, for test suites. Hypothesis strategies are in `strategies`."""

from groundo.testing.assertions import Assertions
from groundo.testing.expected import like

__all__ = ["Assertions", "like"]
