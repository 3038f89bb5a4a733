"""Print each requirement that a user can install, pinned to the lowest version that we declare.

A newer Python than our lowest may have no build of those versions, so it gets no pins.
"""

import re
import sys
import tomllib
from pathlib import Path

PROJECT = Path(__file__).parent.parent / "pyproject.toml"

project = tomllib.loads(PROJECT.read_text(encoding="utf-8"))["project"]
oldest = project["requires-python"] == ">={}.{}".format(*sys.version_info)
extras = [each for name, each in project["optional-dependencies"].items() if name != "dev"]
for requirements in (project["dependencies"], *extras):
    for requirement in requirements:
        print(re.sub(r">=([^,;]+)[^;]*", r"==\1", requirement) if oldest else requirement)
