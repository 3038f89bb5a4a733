"""Constraints: goals that wait on their variables, and act as these are bound or narrowed."""
