"""Times the number reader against `recognizers-text-number`, and on ever longer texts."""

from collections.abc import Callable
from importlib import import_module

from groundo.arithmetic import extract_numbers
from groundo.evals.bench.rates import Rate, RateReport, Rows, bundled_rows, column, per_second


def run(*, quick: bool = False, rows: Rows | None = None) -> RateReport:
    """Read the texts of `rows`, or of the bundled problems; if `quick`, only a few."""
    texts = column(bundled_rows() if rows is None else rows, "text", "question")
    texts = texts[: 5 if quick else 1000]
    size, peer = sum(map(len, texts)), _peer()
    rates = [
        Rate(
            f"{len(texts):,} problems",
            per_second(extract_numbers, texts, size),
            per_second(peer, texts, size) if peer else None,
        )
    ]
    prose = " ".join(texts)
    for length in (100, 1000) if quick else (10_000, 100_000, 1_000_000):
        text = (prose * (length // len(prose) + 1))[:length]
        rates.append(Rate(f"one text of {length:,}", per_second(extract_numbers, [text], length)))
    return RateReport("Reading numbers", "characters", "recognizers-text-number", tuple(rates))


def _peer() -> Callable[[str], object] | None:
    """Its model of numbers alone, built once. Its percentages and ordinals are left out."""
    try:
        package = import_module("recognizers_number")
    except ImportError:
        return None
    parse: Callable[[str], object] = package.NumberRecognizer("en-us").get_number_model().parse
    return parse
