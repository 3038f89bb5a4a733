"""Print what the installed groundo makes of many texts, after a check of how it was built."""

import importlib
import json
import sys
import tomllib
from pathlib import Path

from groundo import correct, solve
from groundo.evals.bench.rates import bundled_rows, column
from groundo.grammar.correction.rulebook import built_in

project = tomllib.loads(Path(__file__).parents[1].joinpath("pyproject.toml").read_text("utf-8"))
for name in project["tool"]["mypyc"]["modules"]:
    built = "plain" if importlib.import_module(name).__file__.endswith(".py") else "compiled"
    if built != sys.argv[1]:
        sys.exit(f"{name} is {built}, not {sys.argv[1]}")

for text in column(bundled_rows(), "text")[:100]:
    print(json.dumps(solve(text).to_json()))
for rule in built_in().rules:
    for text in [*(wrong for wrong, _ in rule.fixes), *rule.allows]:
        correction = correct(text)
        print(json.dumps(correction.to_json()), correction.alternatives)
