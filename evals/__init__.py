"""Graders, data-set formats, scoring, reports and benchmarks."""
