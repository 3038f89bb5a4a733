"""A story that a user gives: its forms, or the file that holds them."""

from pathlib import Path

from groundo.files import read_text


def story_from(given: str) -> str:
    """What opens with a form or a comment, or has several lines, is the story itself.

    >>> story_from('(ask x plum "How many")')
    '(ask x plum "How many")'
    """
    written = given.lstrip()[:1] in ("(", ";", "") or "\n" in given
    return given if written else read_text(Path(given).expanduser())
