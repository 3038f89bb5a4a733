"""Highlighted spans, trees and tables, as text and HTML.

A result describes itself as a `View`, and this package draws it. Every string in a view is
treated as a stranger's text: it is escaped in HTML and cannot drive a terminal.

>>> print(to_text(Highlight("Ida has 7 pears.", (Mark((8, 9), "a count"),))))
Ida has 7 pears.
        ^ a count
"""

from groundo.display.mixin import Viewable
from groundo.display.page import to_html, to_page
from groundo.display.safe import printable
from groundo.display.terminal import to_text
from groundo.display.views import (
    Folded,
    Highlight,
    Line,
    Mark,
    Section,
    Step,
    Steps,
    Table,
    Tone,
    Tree,
    View,
)

__all__ = [
    "Folded",
    "Highlight",
    "Line",
    "Mark",
    "Section",
    "Step",
    "Steps",
    "Table",
    "Tone",
    "Tree",
    "View",
    "Viewable",
    "printable",
    "to_html",
    "to_page",
    "to_text",
]
