"""Makes `terms.txt` from the unpacked npm packages of CSpell's dictionaries.

python -m groundo.grammar.correction.lexical.derive_terms FOLDER > terms.txt
"""

from __future__ import annotations

import gzip
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from groundo.grammar.correction.lexical.frequencies import listed_counts
from groundo.grammar.correction.lexical.scowl import scowl

_LISTS = (
    *("softwareTerms.txt.gz", "software-tools.txt", "networkingTerms.txt"),
    *("computing-acronyms.txt", "webServices.txt", "fullstack.txt", "python.txt"),
    *("data-science.txt", "data-science-tools.txt"),
)


def lines(folder: Path) -> Iterator[str]:
    """The lines of `terms.txt`: the plain words of the lists that the dictionary lacks."""
    found: set[str] = set()
    for path in (path for name in _LISTS for path in folder.rglob(name)):
        data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        found.update(re.findall(r"(?m)^[a-z]{3,}$", data.decode().lower()))
    yield "# terms 1: derived from CSpell's dictionaries by derive_terms.py; see CSPELL-LICENSE.txt"
    yield from sorted(found.difference(listed_counts(), scowl()["words"]))


if __name__ == "__main__":
    print("\n".join(lines(Path(sys.argv[1]))))
