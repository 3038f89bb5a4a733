"""Run strict mypy on the installed package, and prove that it saw every source file.

The folders are installed under other names than they have in the checkout, so a wrong set-up
lets mypy pass while it checks almost nothing.
"""

import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent


def modules(package, folder):
    """The names of the modules whose source is in `folder`."""
    for path in (ROOT / folder).rglob("*.py"):
        parts = path.relative_to(ROOT / folder).with_suffix("").parts
        yield ".".join((package, *parts)).removesuffix(".__init__")


def main():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    # mypy hides errors in what it takes for an installed library, so point it at the links.
    (links,) = (ROOT / "build").glob("__editable__.groundo-*")
    with tempfile.TemporaryDirectory() as report:
        options = ["--config-file", ROOT / "pyproject.toml", "--linecount-report", report]
        mypy = subprocess.run([sys.executable, "-m", "mypy", *options, "-p", "groundo"], cwd=links)
        if mypy.returncode:
            sys.exit(mypy.returncode)
        seen = {line.split()[-1] for line in Path(report, "linecount.txt").read_text().splitlines()}
    for package, folder in project["tool"]["setuptools"]["package-dir"].items():
        expected = set(modules(package, folder))
        if not expected or expected - seen:
            sys.exit(f"mypy did not check all of {folder}/: {sorted(expected - seen)}")
        print(f"mypy checked all {len(expected)} modules of {folder}/")


if __name__ == "__main__":
    main()
