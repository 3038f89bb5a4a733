"""Deterministic graders, for answers to math problems and for names of functions."""
