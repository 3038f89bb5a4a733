"""Print each requirement that a user can install, pinned to the lowest version that we declare."""

import re
import tomllib
from pathlib import Path

PROJECT = Path(__file__).parent.parent / "pyproject.toml"

project = tomllib.loads(PROJECT.read_text(encoding="utf-8"))["project"]
extras = [each for name, each in project["optional-dependencies"].items() if name != "dev"]
for requirements in (project["dependencies"], *extras):
    for requirement in requirements:
        print(re.sub(r">=([^,;]+)[^;]*", r"==\1", requirement))
