"""Highlighted spans, trees and tables, as text and HTML."""
