"""Exact values: numerals, scalars and their hazards, and equations."""
