"""Tables of words that are searched in place: sorted lines, each beginning with its key.

Those of lemminflect are read as files: importing it would load NumPy, and spaCy if it is there.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from groundo.relations.cache import shelf, sources


def after(lines: Sequence[str], prefix: str) -> Iterator[str]:
    """The rest of each of the sorted lines that has this prefix.

    >>> list(after(["ant,1", "bee,2", "bee,3", "beetle,4"], "bee,"))
    ['2', '3']
    """
    place = bisect_left(lines, prefix)
    while place < len(lines) and lines[place].startswith(prefix):
        yield lines[place][len(prefix) :]
        place += 1


def package_file(package: str, *path: str) -> bytes:
    """A data file of an installed package, read without importing it."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"groundo needs the package {package}", name=package)
    return Path(spec.origin).parent.joinpath(*path).read_bytes()


def packed_table(name: str) -> bytes:
    """The file of one of lemminflect's tables."""
    return package_file("lemminflect", "resources", f"{name}_lu.csv.gz")


@cache
def lemminflect_table(name: str) -> list[str]:
    """The sorted lines of lemminflect's table `infl` or `lemma`."""
    data = packed_table(name)

    def unpacked() -> str:
        import gzip

        return "\n".join(sorted(gzip.decompress(data).decode("utf-8").splitlines()))

    return shelf(sources(Path(__file__)), data).fetch(name, unpacked).split("\n")
