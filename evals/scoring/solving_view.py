"""A report on solving, for a person."""

from collections.abc import Iterator, Mapping

from groundo.display import Folded, Highlight, Line, Mark, Section, Table, View
from groundo.evals.scoring.reports import Json
from groundo.evals.scoring.shares import describe, figure


def view(report: Json, proofs: Mapping[str, View], top: int) -> View:
    """The report, with at most `top` entries in each list and the `proofs` of wrong rows."""
    return Section(list(_parts(report, proofs, top)))


def selected(report: Json, key: str) -> list[View]:
    """The rows whose outcome, reason, blocker, source or id is `key`."""
    return [
        _row(row)
        for row in report["rows"]
        if key in (row["outcome"], row.get("reason"), row["source"], row["id"])
        or any(key in (each, each.partition(":")[2]) for each in row.get("blockers", ()))
    ]


def _parts(report: Json, proofs: Mapping[str, View], top: int) -> Iterator[View]:
    totals = report["totals"]
    yield Line(describe(totals["correct_of_answerable"]), "good", "Correct, of the answerable")
    yield Line(describe(totals["refused_of_rows"]), "plain", "Refused, of all rows")
    known = f"; {totals['label_errors']} are known label errors" if totals["label_errors"] else ""
    yield Line(
        describe(totals["wrong_of_answers"]) + known,
        "bad" if totals["wrong"] > totals["label_errors"] else "good",
        "Wrong, of the answers",
    )
    yield Line("Brackets hold 95% confidence intervals.", "quiet")
    if len(report["sources"]) > 1:
        counts = ("rows", "correct", "refused", "wrong")
        yield Table(
            ("source", *counts, "correct %", "interval"),
            [
                (name, *(str(each[count]) for count in counts), *_spread(each))
                for name, each in report["sources"].items()
            ],
        )
    if reasons := report["reasons"]:
        yield Table(
            ("refusal", "rows", "answerable"),
            [(name, str(each["rows"]), str(each["answerable"])) for name, each in reasons.items()],
        )
    yield from _blockers(report["blockers"], top)
    if "changes" in report:
        yield _changes(report["changes"], top)
    wrong = [row for row in report["rows"] if row["outcome"] == "wrong"]
    if wrong:
        wrong.sort(key=lambda row: "label_error" in row)
        folded = [Folded(_verdict(row), proofs.get(row["id"], _row(row))) for row in wrong[:top]]
        yield Section([*folded, *_more(len(wrong) - top)], "Disagreements with a label")
    faults = [r for r in report["rows"] if r.get("reason") == "crash" or r.get("verified") is False]
    if faults:
        yield Section([*map(_row, faults[:top]), *_more(len(faults) - top)], "Faults")


def _spread(totals: Json) -> tuple[str, str]:
    correct = totals["correct_of_answerable"]
    return figure(correct["percent"]), " to ".join(map(str, correct["interval"] or ()))


def _blockers(blockers: Json, top: int) -> Iterator[View]:
    for kind in ("construction", "word", "verb"):
        rows = [
            (name.partition(":")[2], str(it["rows"]), str(it["alone"]), " ".join(it["examples"]))
            for name, it in blockers.items()
            if name.startswith(kind + ":")
        ]
        if rows:
            yield Table((f"blocking {kind}", "rows", "alone", "examples"), rows[:top])


def _changes(changes: Json, top: int) -> View:
    lines = [
        Line(
            " ".join(ids[:top]) + (" …" if len(ids) > top else ""),
            "good" if move.endswith("correct") else "bad" if move.endswith("wrong") else "warning",
            f"{len(ids)} {move}",
        )
        for move, ids in changes["moves"].items()
    ]
    if changes["first_sight"]["of"]:
        lines.append(Line(describe(changes["first_sight"]), label="Wrong, of the newly answered"))
    title = f"Changes in the {changes['compared']} rows that the earlier report has too"
    return Section(lines or [Line("None.")], title)


def _verdict(row: Json) -> str:
    known = f" (label error: {row['label_error']})" if "label_error" in row else ""
    unverified = "; the proof does not verify" if row.get("verified") is False else ""
    answer = f"answered {row['answer']}" if row["answer"] is not None else "refused"
    return f"{row['id']}: {answer}, labelled {row['label'] or 'unanswerable'}{known}{unverified}"


def _row(row: Json) -> View:
    why = f"{row['reason']}: {row['message']}" if "reason" in row else ""
    if span := row.get("span"):
        return Section([Highlight(row["text"], [Mark(tuple(span), why, "bad")])], _verdict(row))
    return Section([Line(row["text"]), *([Line(why, "bad")] if why else [])], _verdict(row))


def _more(count: int) -> list[View]:
    return [Line(f"… and {count} more", "quiet")] if count > 0 else []
