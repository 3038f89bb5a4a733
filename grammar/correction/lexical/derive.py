"""Makes `scowl.txt` from the SCOWL word lists, as Debian's wamerican and wbritish install them.

python -m groundo.grammar.correction.lexical.derive /usr/share/dict > scowl.txt
"""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from groundo.grammar.correction.lexical.frequencies import listed_counts

_AMERICANISMS = (
    ("our", "or"),
    ("(?<=[iy])s(?=[eia])", "z"),
    ("(?<=[tbghv])re(?=s?$)", "er"),
    ("(?<=[tbgv])r(?=ed|ing)", "er"),
    ("ll(?=ed|ing|er|or|ous|ist)", "l"),
    ("l(?=s?$|ment|ful)", "ll"),
    ("(?<=en)c(?=e)", "s"),
    ("(?<=ti)s(?=e|ing)", "c"),
    ("[ao]e", "e"),
    ("ogue", "og"),
    ("mme", "m"),
    ("(?<=[mM])ou(?=l|st)", "o"),
    ("llery", "lry"),
    ("grey", "gray"),
    ("scept", "skept"),
    ("ough", "ow"),
    ("^tyre", "tire"),
    ("^py", "pa"),
    ("inium", "inum"),
)


def _read(folder: Path, *names: str) -> set[str]:
    texts = [(folder / name).read_text(encoding="utf-8") for name in names]
    return {word for text in texts for word in text.split() if word.isascii() and word.isalpha()}


def _respellings(word: str) -> list[str]:
    found = [word]
    for pattern, replacement in _AMERICANISMS:
        found += [
            re.sub(pattern, replacement, known) for known in found if re.search(pattern, known)
        ]
    return found[1:]


def lines(folder: Path) -> Iterator[str]:
    """The lines of `scowl.txt`, from the folder that holds the six lists."""
    american, british = _read(folder, "american-english"), _read(folder, "british-english")
    large = _read(folder, "american-english-large", "british-english-large")
    counted, usual = listed_counts(), american | british
    yield "# scowl 1: derived from SCOWL 2020.12.07 by derive.py; see SCOWL-LICENSE.txt"
    yield "# words"
    yield from sorted({word.lower() for word in large}.difference(counted))
    yield "# names"
    yield from sorted(w for w in large if w.lower() not in large and w.lower() in counted)
    yield "# rare"
    yield from sorted(w for w in large - usual if w in counted and w.title() not in large)
    yield "# obscure"
    huge = {
        w for w in _read(folder, "american-english-huge", "british-english-huge") if w.islower()
    }
    known = {*counted, *map(str.lower, large)}
    yield from sorted(w for w in huge - known if not (w.endswith("s") and w[:-1] in huge))
    yield "# dialects"
    for word in sorted(w for w in british if w.islower()):
        for other in _respellings(word):
            if other in american and word not in american:
                yield f"{word} {other} {'both' if other in british else 'apart'}"
                break


if __name__ == "__main__":
    print("\n".join(lines(Path(sys.argv[1]))))
