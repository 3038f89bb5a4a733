"""Measure the reader: JSON lines with `id` and `text` in, and rows of `solve --json` out."""

import json
import sys

from groundo.solver.reader import solve

if __name__ == "__main__":
    for row in map(json.loads, sys.stdin):
        print(json.dumps({"id": row["id"], **solve(row["text"]).to_json()}))
