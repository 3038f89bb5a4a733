"""Benchmarks: each times part of groundo against its peers, in the same run.

A suite is a module here with `run(*, quick)`, whose result has `view()` and `to_json()`.
"""

SUITES: tuple[str, ...] = (
    "engine",
    "checking",
    "correction",
    "numbers",
    "answers",
    "scale",
    "harper",
)
