"""`groundo verify`."""

import json
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import typer

from groundo.cli import console
from groundo.cli.options import EncodingOption, FormatOption, JsonOption
from groundo.cli.solving import RulesOption
from groundo.display import Line
from groundo.files import BadRow, Source, read_records
from groundo.solver import Proof, Verdict, verify
from groundo.solver.kernel import Kernel
from groundo.solver.kernels import kernel_for

_NO_PROOF: dict[str, Any] = {
    "valid": None,
    "step": None,
    "message": "there is no proof",
    "assumptions": [],
}


def verdict_on(stored: Mapping[str, Any], text: str | None, kernel: Kernel) -> Verdict | None:
    """Verify a proof, or all those of a row of `groundo solve --json`. A refusal has no verdict."""
    parts = stored.get("parts") or ()
    if not isinstance(parts, list | tuple) or not all(isinstance(part, dict) for part in parts):
        raise ValueError("its parts are not those of a row from groundo solve --json")
    about = {"text": stored["text"]} if "text" in stored else {}
    verdicts = (_own_verdict(row, text, kernel) for row in (stored, *(about | p for p in parts)))
    found = [verdict for verdict in verdicts if verdict is not None]
    if found and all(found):
        assumed = dict.fromkeys(note for verdict in found for note in verdict.assumptions)
        return Verdict(None, found[0].message, tuple(assumed))
    return next((verdict for verdict in found if not verdict), None)


def _own_verdict(stored: Mapping[str, Any], text: str | None, kernel: Kernel) -> Verdict | None:
    proof = stored.get("proof", stored)
    if proof is None:
        lacking = Verdict("row", "it has an answer and no proof")
        return None if stored.get("answer") is None else lacking
    own = proof.get("text") if isinstance(proof, dict) else None
    if not isinstance(own, str):
        raise ValueError("this is neither a proof nor a row from groundo solve --json")
    verdict = verify(own if text is None else text, proof, rules=kernel)
    if verdict and proof is not stored:
        read = Proof.from_json(proof)
        proved = {"text": own, "answer": proof["answer"], "story": read.story}
        for key, value in (proved | {"unit": read.unit, "answer_text": read.answer_text}).items():
            if key in stored and (stored[key] or None) != (value or None):
                return Verdict("row", f"the row's {key} is not the proof's")
    return verdict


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
    rules: RulesOption = None,
) -> None:
    """Check the story of each stored proof afresh, and reject any that does not give its answer."""
    path = file or input
    if path is None or (file and input):
        raise ValueError("give one FILE of proofs, or - for standard input")
    kernel = kernel_for(rules or ())
    counts: Counter[bool | None] = Counter()
    bad = 0
    for row in read_records(Source(path, format, encoding), [["proof"]]):
        try:
            if isinstance(row, BadRow):
                raise ValueError(row.message)
            verdict = verdict_on(row.fields, text, kernel)
        except ValueError as error:
            console.warn(f"{path}: line {row.line}: {error}")
            bad += 1
            if as_json:
                print(json.dumps({"id": row.id, "error": str(error), "line": row.line}))
            continue
        counts[None if verdict is None else bool(verdict)] += 1
        if as_json:
            print(
                json.dumps({"id": row.id, **(_NO_PROOF if verdict is None else verdict.to_json())})
            )
        elif verdict is not None and not verdict:
            console.show(Line(f"rejected at {verdict.step}: {verdict.message}", "bad", str(row.id)))
    if not as_json:
        print(f"{counts[True]} verified, {counts[False]} rejected, {counts[None]} without a proof")
    if bad or counts[False] or not counts[True]:
        raise typer.Exit(2 if bad else 1)
