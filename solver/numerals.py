"""Which malformed or doubtful numerals stand in the way of an answer."""

from groundo.arithmetic import UnsafeNumeral, unsafe_numerals


def hazardous_numerals(text: str) -> list[UnsafeNumeral]:
    """The unsafe numerals, but for digits that end a word, and the unit in "how many dozen".

    >>> [n.source_surface for n in hazardous_numerals("Her mp3 player stopped at 3:30.")]
    ['3:30']
    """
    return [
        numeral
        for numeral in unsafe_numerals(text)
        if not (numeral.reason == "identifier" and _ends_a_word(text, numeral.source_span))
        and not text[: numeral.source_span[1]].lower().endswith("how many dozen")
    ]


def _ends_a_word(text: str, span: tuple[int, int]) -> bool:
    start, end = span
    return start > 1 and text[start - 2 : start].isalpha() and not text[end : end + 1].isalnum()
