"""Times of day, which the number reader reports as unsafe numerals."""

import re

from groundo.arithmetic.numbers import extract_numbers

_TIME = re.compile(
    r"(?P<hour>\w+?)(?:[:.](?P<minute>[0-5]\d))?\s*(?:o['’]clock)?\s*(?:(?P<half>[ap])\.?m\.?)?",
    re.IGNORECASE,
)


def minutes_after_midnight(surface: str) -> int | None:
    """A time of day in minutes, or None. With no "am" or "pm", its hour is taken as written.

    >>> [minutes_after_midnight(time) for time in ("4:15 pm", "12.05 a.m.", "six o'clock", "25:00")]
    [975, 5, 360, None]
    """
    match = _TIME.fullmatch(surface.strip())
    hours = extract_numbers(match["hour"].lstrip("0") or "0") if match else ()
    if not match or len(hours) != 1 or hours[0].canonical.denominator != 1:
        return None
    hour, half = int(hours[0].canonical), (match["half"] or "").lower()
    if hour > (12 if half else 24):
        return None
    if half:
        hour = hour % 12 + 12 * (half == "p")
    return 60 * hour + int(match["minute"] or 0)
