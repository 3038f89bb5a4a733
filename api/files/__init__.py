"""Files as people save them: reading rows from them, and writing them all or nothing."""

from groundo.files.rows import BadRow, Row, read_records, read_rows
from groundo.files.source import Layout, Source, read_text
from groundo.files.writing import check_writable, write_atomically

__all__ = [
    "BadRow",
    "Layout",
    "Row",
    "Source",
    "check_writable",
    "read_records",
    "read_rows",
    "read_text",
    "write_atomically",
]
