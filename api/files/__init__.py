"""Files as people save them: reading rows from them, and writing them all or nothing."""

from groundo.files.decoding import open_lines, read_text
from groundo.files.rows import BadRow, Row, read_records, read_rows
from groundo.files.writing import Journal, check_writable, write_atomically

__all__ = [
    "BadRow",
    "Journal",
    "Row",
    "check_writable",
    "open_lines",
    "read_records",
    "read_rows",
    "read_text",
    "write_atomically",
]
