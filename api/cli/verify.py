"""`groundo verify`."""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from groundo.cli import console
from groundo.cli.options import EncodingOption, FormatOption, JsonOption
from groundo.display import Line, View
from groundo.files import BadRow, Source, read_records
from groundo.solver import verify


@dataclass(frozen=True)
class Check:
    """What came of replaying one stored proof. `valid` is None for a refusal, which has none."""

    valid: bool | None
    step: str | None = None
    message: str = ""
    foreign_verbs: tuple[tuple[str, str], ...] = ()

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    def view(self, label: str) -> View:
        if not self.valid:
            where = "" if self.step is None else f" at {self.step}"
            return Line(f"rejected{where}: {self.message}", "bad", label)
        verbs = ", ".join(f"{verb} ({kind})" for verb, kind in self.foreign_verbs)
        return Line(f"holds, given verbs that are not built in: {verbs}", "warning", label)


def check(stored: Mapping[str, Any], text: str | None = None) -> Check:
    """Replay a proof, or a row of `groundo solve --json`, against `text` or the proof's own."""
    proof = stored.get("proof", stored)
    if proof is None:
        if stored.get("answer") is None:
            return Check(None, message="there is no proof")
        return Check(False, message="the row has an answer and no proof")
    own = proof.get("text") if isinstance(proof, dict) else None
    if not isinstance(own, str):
        raise ValueError("this is neither a proof nor a row from groundo solve --json")
    verdict = verify(own if text is None else text, proof)
    if verdict and proof is not stored:
        for key in ("text", "answer", "unit"):
            if key in stored and (stored[key] or None) != (proof.get(key) or None):
                return Check(False, message=f"the row's {key} is not the proof's")
    return Check(bool(verdict), verdict.step, verdict.message, tuple(verdict.foreign_verbs))


def command(
    file: Annotated[
        Path | None,
        typer.Argument(metavar="FILE", help="A proof, or what solve --json printed; - is stdin."),
    ] = None,
    input: Annotated[
        Path | None, typer.Option("--input", "-i", metavar="FILE", help="The same as FILE.")
    ] = None,
    text: Annotated[
        str | None, typer.Option(help="The problem that the proof must be about, if not its own.")
    ] = None,
    format: FormatOption = None,
    encoding: EncodingOption = None,
    as_json: JsonOption = False,
) -> None:
    """Replay stored proofs, and reject any whose values, spans or steps do not hold."""
    path = file or input
    if path is None or (file and input):
        raise ValueError("give one FILE of proofs, or - for standard input")
    counts: Counter[bool | None] = Counter()
    bad = 0
    for row in read_records(Source(path, format, encoding), [["proof"]]):
        try:
            if isinstance(row, BadRow):
                raise ValueError(row.message)
            result = check(row.fields, text)
        except ValueError as error:
            console.warn(f"{path}: line {row.line}: {error}")
            bad += 1
            if as_json:
                print(json.dumps({"id": row.id, "error": str(error), "line": row.line}))
            continue
        counts[result.valid] += 1
        if as_json:
            print(json.dumps({"id": row.id, **result.to_json()}))
        elif result.valid is False or result.foreign_verbs:
            console.show(result.view(str(row.id)))
    if not as_json:
        print(f"{counts[True]} verified, {counts[False]} rejected, {counts[None]} without a proof")
    if bad or counts[False] or not counts[True]:
        raise typer.Exit(2 if bad else 1)
