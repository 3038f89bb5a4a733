"""Assertions over goals, for test suites. Hypothesis strategies are in `strategies`."""

from groundo.testing.assertions import Assertions

__all__ = ["Assertions"]
