"""Make a stranger's text harmless to show."""

import re

# Controls other than the line feed, line separators, bidirectional overrides, lone surrogates.
_UNSAFE = re.compile(
    "[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)
_CONTROL_PICTURES = 0x2400


def printable(text: str) -> str:
    r"""Replace each character that could drive a terminal or reorder a line with a visible one.

    The length stays the same, so spans into `text` still hold.

    >>> printable("\x1b[2Jgone\tnow")
    '␛[2Jgone now'
    """
    return _UNSAFE.sub(_picture, text)


def _picture(match: re.Match[str]) -> str:
    character = match.group()
    if character in "\t\r\u2028\u2029":
        return " "
    return chr(_CONTROL_PICTURES + ord(character)) if character < " " else "\ufffd"
