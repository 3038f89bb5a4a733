"""Grading an answer to "which function violates this property?"."""
