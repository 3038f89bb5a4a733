"""Exact values: numerals, scalars and their hazards, and equations."""

from groundo.arithmetic.lexeme import ScalarLexeme, UnsafeNumeral
from groundo.arithmetic.numbers import alternative_readings, extract_numbers, unsafe_numerals
from groundo.arithmetic.scalars import (
    canonicalize_scalar_surface,
    extract_scalar_lexemes,
    hazards_for_scalar_surface,
)
from groundo.arithmetic.spelling import spell_number, spellings
from groundo.arithmetic.values import canonicalize, to_sympy

__all__ = [
    "ScalarLexeme",
    "UnsafeNumeral",
    "alternative_readings",
    "canonicalize",
    "canonicalize_scalar_surface",
    "extract_numbers",
    "extract_scalar_lexemes",
    "hazards_for_scalar_surface",
    "spell_number",
    "spellings",
    "to_sympy",
    "unsafe_numerals",
]
