"""Judge the corrector's edits against references: precision, recall and F0.5."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from groundo.evals.scoring.datasets import Passage
from groundo.evals.scoring.edits import WordEdit, category, cause, tokens, word_edits
from groundo.evals.scoring.reports import Json, grouped, header, paired, stored_rows
from groundo.evals.scoring.shares import bound, percent, share
from groundo.grammar import Correction


def judge(correct: Callable[[str], Correction], passage: Passage) -> Json:
    """A passage's row in the report, judged by the reference that is kindest to the corrector.

    Each of its edits is `right`, `wrong` (made but not wanted) or `missed`.
    """
    text = passage.text
    row: Json = {"id": passage.id, "source": passage.source, "text": text}
    try:
        correction = correct(text)
        corrected = correction.corrected
        own = [it for it in correction.edits if it.replacement != text[slice(*it.span)]]
    except Exception as error:
        # One fault must not cost the whole run. It is counted, shown, and fails every gate.
        row["crash"], corrected, own = repr(error), text, []
    made = word_edits(text, corrected)
    references = [word_edits(text, reference) for reference in passage.references]
    wanted = max(references, key=lambda edits: (len(made & edits), -len(edits)))
    words = tokens(text)

    def entry(edit: WordEdit) -> Json:
        old = words[edit.start : edit.end]
        gap = words[edit.start - 1].end() if edit.start else 0
        start, end = (old[0].start(), old[-1].end()) if old else (gap, gap)
        near = min(own, key=lambda it: max(it.span[0] - end, start - it.span[1]), default=None)
        return {
            "span": [start, end],
            "replacement": " ".join(edit.words),
            "category": category([word[0] for word in old], edit.words),
            "cause": cause([word[0] for word in old], edit.words),
            "verdict": "missed" if edit not in made else "right" if edit in wanted else "wrong",
            "rule": near.rule if near and edit in made else None,
        }

    return row | {
        "corrected": corrected,
        "state": "faulty" if all(references) else "disputed" if any(references) else "clean",
        "changed": bool(made),
        "matched": made in references,
        "edits": [entry(edit) for edit in sorted(made | wanted)],
    }


def report(rows: Sequence[Json]) -> Json:
    """The whole report."""
    edits = [edit for row in rows for edit in row["edits"]]
    sources = grouped(rows, lambda row: [row["source"]])
    categories = grouped(edits, lambda edit: [edit["category"]])
    rules = grouped(edits, lambda edit: [edit["rule"]] if edit["rule"] else [])
    missed = grouped(edits, lambda edit: [_cause(edit)] if edit["verdict"] == "missed" else [])
    return header("correct") | {
        "totals": _totals(rows),
        "sources": {name: _totals(sources[name]) for name in sorted(sources)},
        "categories": {name: _scores(group) for name, group in categories.items()},
        "rules": {name: _scores(group)["precision"] for name, group in rules.items()},
        "missed": {name: len(group) for name, group in missed.items()},
        "rows": list(rows),
    }


def _cause(edit: Json) -> str:
    """An edit in a stored report may have only its category."""
    return str(edit.get("cause", edit["category"]))


def _scores(edits: Iterable[Json]) -> Json:
    n = Counter(edit["verdict"] for edit in edits)
    made, wanted = n["right"] + n["wrong"], n["right"] + n["missed"]
    return {
        "precision": share(n["right"], made),
        "recall": share(n["right"], wanted),
        "f05": percent(1.25 * n["right"], made + 0.25 * wanted),
    }


def _totals(rows: Sequence[Json]) -> Json:
    faulty, clean = ([row for row in rows if row["state"] == it] for it in ("faulty", "clean"))
    return {
        "rows": len(rows),
        "crashed": sum("crash" in row for row in rows),
        **_scores(edit for row in rows for edit in row["edits"]),
        "faulty_changed": share(sum(row["changed"] for row in faulty), len(faulty)),
        "faulty_repaired": share(sum(row["matched"] for row in faulty), len(faulty)),
        "clean_changed": share(sum(row["changed"] for row in clean), len(clean)),
    }


def changes(earlier: object, report: Json) -> Json:
    """The scores then and now on the rows that both reports have, and the rows that differ."""
    before = stored_rows(earlier, "correct", {"id": str, "text": str, "edits": list})
    pairs = paired(before, report["rows"])
    if not all(isinstance(it, dict) and "verdict" in it for old, _ in pairs for it in old["edits"]):
        raise ValueError("the report's rows are damaged")
    return {
        "compared": len(pairs),
        "before": _scores(edit for old, _ in pairs for edit in old["edits"]),
        "now": _scores(edit for _, new in pairs for edit in new["edits"]),
        "differ": [new["id"] for old, new in pairs if old.get("corrected") != new["corrected"]],
    }


def failed_gates(report: Json, max_wrong: str | None, min_correct: str | None) -> list[str]:
    """Why the report fails: wrong edits are a share of those made, right ones of those wanted."""
    precision, recall = report["totals"]["precision"], report["totals"]["recall"]
    right, wrong = precision["count"], precision["of"] - precision["count"]
    failures = []
    if max_wrong is not None and wrong > bound(max_wrong, precision["of"]):
        failures.append(f"{wrong} wrong edits are more than {max_wrong}")
    if min_correct is not None and right < bound(min_correct, recall["of"]):
        failures.append(f"{right} right edits of {recall['of']} are less than {min_correct}")
    if report["totals"]["crashed"]:
        failures.append(f"the corrector crashed on {report['totals']['crashed']} rows")
    return failures
