"""Coverage-guided fuzzing with atheris. It is not part of the test suite.

    pip install atheris
    python tests/fuzz/fuzz.py TARGET -max_total_time=600

A finding is saved as crash-* or timeout-* in the current folder. Make each one a test.
"""

import json
import random
import sys
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

import atheris

TESTS = Path(__file__).parent.parent
PROBLEM = "Ida has 9 pears. She eats 2 pears. How many pears does Ida have?"

with atheris.instrument_imports(include=["groundo"]):
    from groundo import arithmetic, files, grammar, solver
    from groundo.display import to_html, to_text
    from groundo.relations import RuleError, sexp


def cases(name):
    lines = (TESTS / "cases" / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line)["text"] for line in lines]


def fuzz_sexp(text):
    try:
        term = sexp.read(text)
    except RuleError as error:
        str(error)
    else:
        assert sexp.show(sexp.read(sexp.show(term))) == sexp.show(term)


def fuzz_numbers(text):
    for number in arithmetic.extract_numbers(text):
        assert text[slice(*number.source_span)] == number.source_surface


def fuzz_proof(text):
    if solver.verify(PROBLEM, text):
        assert json.loads(text)["answer"] == "7"


def fuzz_solve(text):
    solution = solver.solve(text)
    assert solution.refusal or solver.verify(text, json.dumps(solution.to_json()["proof"]))
    to_text(solution.view())
    to_html(solution.view())


def fuzz_correct(text):
    correction = grammar.correct(text)
    for edit in sorted(correction.edits, key=lambda edit: edit.span, reverse=True):
        text = text[: edit.span[0]] + edit.replacement + text[edit.span[1] :]
    assert text == correction.corrected


def fuzz_rows(text):
    with tempfile.TemporaryDirectory() as folder:
        for name in ("rows.csv", "rows"):
            Path(folder, name).write_bytes(text.encode(errors="surrogateescape"))
            with suppress(ValueError):
                lines = [row.line for row in files.read_rows(files.Source(Path(folder, name)))]
                assert lines == sorted(lines)


TARGETS = {
    "sexp": (fuzz_sexp, lambda: ['(<- (p ?x :k 1/2) (q "a\\n" -0.5 (a . ?b))) ; note']),
    "numbers": (fuzz_numbers, lambda: cases("numbers") + cases("hazards")),
    "proof": (fuzz_proof, lambda: [json.dumps(solver.solve(PROBLEM).proof.to_json())]),
    "solve": (fuzz_solve, lambda: cases("problems")),
    "correct": (fuzz_correct, lambda: cases("corrections")),
    "rows": (fuzz_rows, lambda: ['id,text\n1,"a\nb"\n', '{"text": "a"}\n', '[{"text": "a"}]']),
}


def mutate(words, data, max_size, seed):
    """Mostly swap whole words for those of the seeds: changed bytes seldom get past a parser."""
    chance = random.Random(seed)
    if chance.random() < 0.25:
        return atheris.Mutate(data, max_size)
    parts = data.split(b" ")
    at, source = chance.randrange(len(parts)), chance.randrange(len(words))
    parts[at : at + chance.randrange(3)] = words[source : source + chance.randrange(4)]
    return b" ".join(parts)[:max_size]


def main():
    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(f"{__doc__}\nTargets: {', '.join(TARGETS)}")
    target, seeds = TARGETS[sys.argv[1]]
    corpus = Path(tempfile.mkdtemp(prefix="groundo-corpus-"))
    for number, seed in enumerate(seeds()):
        (corpus / str(number)).write_text(seed, encoding="utf-8")
    options = [sys.argv[0], "-timeout=60", *sys.argv[2:], str(corpus)]
    atheris.Setup(
        options,
        lambda data: target(data.decode(errors="surrogateescape")),
        custom_mutator=partial(mutate, " ".join(seeds()).encode().split()),
    )
    atheris.Fuzz()


if __name__ == "__main__":
    main()
