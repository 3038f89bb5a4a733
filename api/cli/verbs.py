"""`groundo verbs`."""

import json
from collections import Counter
from functools import partial

import typer

from groundo.cli import console
from groundo.cli.batch import Batch
from groundo.cli.options import (
    ColumnOption,
    EncodingOption,
    FormatOption,
    InputOption,
    JobsOption,
    JsonOption,
    TextArgument,
)
from groundo.cli.solving import RulesOption, configured
from groundo.display import Line, Table
from groundo.files import BadRow, Row
from groundo.grammar import split_sentences
from groundo.parallel import parallel_map
from groundo.tasks.solving import Solve

_EXAMPLES = 3


def command(
    text: TextArgument = None,
    input: InputOption = None,
    column: ColumnOption = None,
    format: FormatOption = None,
    encoding: EncodingOption = None,
    as_json: JsonOption = False,
    jobs: JobsOption = 1,
    rules: RulesOption = None,
) -> None:
    """List the unregistered verbs that block answers, commonest first, with examples."""
    rows = Batch(text, input, column, format, encoding).rows()
    find = partial(_unknown_verbs, configured(rules))
    counts: Counter[str] = Counter()
    examples: dict[str, list[str]] = {}
    bad = False
    for found in console.progress(parallel_map(find, rows, jobs=jobs)):
        if isinstance(found, BadRow):
            console.warn(f"{input}: {found}")
            bad = True
            continue
        counts.update(found.keys())
        for verb, sentence in found.items():
            kept = examples.setdefault(verb, [])
            if len(kept) < _EXAMPLES and sentence not in kept:
                kept.append(sentence)
    verbs = sorted(counts, key=lambda verb: (-counts[verb], verb))
    if as_json:
        for verb in verbs:
            print(json.dumps({"verb": verb, "count": counts[verb], "examples": examples[verb]}))
    elif verbs:
        table = [
            ("", "", example) if place else (verb, str(counts[verb]), example)
            for verb in verbs
            for place, example in enumerate(examples[verb])
        ]
        console.show(Table(("verb", "problems", "examples"), table))
    else:
        console.show(Line("No unregistered verb blocks an answer."))
    if bad:
        raise typer.Exit(2)


def _unknown_verbs(solve: Solve, row: Row | BadRow) -> dict[str, str] | BadRow:
    """Each blocking verb of a problem, with a sentence that has it."""
    if isinstance(row, BadRow):
        return row
    return {
        str(event.details["verb"]): _sentence(row.text, event.span[0] if event.span else 0)
        for part in solve(row.text).parts
        for event in reversed(part.trace)
        if event.outcome == "verb_class_unknown"
    }


def _sentence(text: str, at: int) -> str:
    start, end = next((span for span in split_sentences(text) if at < span[1]), (0, len(text)))
    return text[start:end]
