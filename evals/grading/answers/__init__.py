"""Grading a free-text answer: find it, read it exactly, compare it."""
