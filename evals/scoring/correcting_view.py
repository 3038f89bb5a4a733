"""A report on correction, for a person."""

from groundo.display import Folded, Highlight, Line, Mark, Section, Table, View
from groundo.evals.scoring.reports import Json
from groundo.evals.scoring.shares import describe, figure


def view(report: Json, top: int) -> View:
    """The report for a person, with at most `top` entries in each list."""
    totals = report["totals"]
    rules = [(name, str(it["of"]), str(it["percent"])) for name, it in report["rules"].items()]
    missed = [(name, str(count)) for name, count in report.get("missed", {}).items()]
    parts: list[View] = [
        Line(describe(totals["precision"]), label="Precision"),
        Line(describe(totals["recall"]), label="Recall"),
        Line(figure(totals["f05"]), label="F0.5"),
        Line(describe(totals["faulty_repaired"]), label="Faulty texts repaired"),
        Line(describe(totals["clean_changed"]), label="Clean texts changed"),
        Line("Brackets hold 95% confidence intervals.", "quiet"),
        *([_table("source", report["sources"])] if len(report["sources"]) > 1 else []),
        _table("category", report["categories"]),
        Table(("cause", "missed"), missed[:top]),
        Table(("rule", "made", "precision"), rules[:top]),
    ]
    if changed := report.get("changes"):
        differ = Line(" ".join(changed["differ"][:top]), label=f"{len(changed['differ'])} differ")
        title = f"Changes in the {changed['compared']} rows that the earlier report has too"
        scores = _table("report", {when: changed[when] for when in ("before", "now")})
        parts.append(Section([scores, differ], title))
    if wrong := [row for row in report["rows"] if _matches(row, "wrong") or "crash" in row]:
        folded = [Folded(f"{row['id']}: {_summary(row)}", _row(row)) for row in wrong[:top]]
        parts.append(Section(folded, f"{len(wrong)} rows have edits that no reference has"))
    return Section(parts)


def selected(report: Json, key: str) -> list[View]:
    """The rows whose id or source is `key`, or that have an edit of that verdict, kind or rule."""
    return [_row(row) for row in report["rows"] if _matches(row, key)]


def _matches(row: Json, key: str) -> bool:
    return key in (row["id"], row["source"]) or any(
        key in (edit["verdict"], edit["category"], edit.get("cause"), edit["rule"])
        for edit in row["edits"]
    )


def _table(title: str, groups: Json) -> View:
    return Table(
        (title, "made", "wanted", "precision", "recall", "F0.5"),
        [
            (
                name,
                *(str(scores[side]["of"]) for side in ("precision", "recall")),
                *(figure(scores[side]["percent"]) for side in ("precision", "recall")),
                figure(scores["f05"]),
            )
            for name, scores in groups.items()
        ],
    )


def _summary(row: Json) -> str:
    return row.get("crash") or ", ".join(
        f"{row['text'][slice(*edit['span'])]!r} → {edit['replacement']!r}"
        for edit in row["edits"]
        if edit["verdict"] == "wrong"
    )


def _row(row: Json) -> View:
    marks = [
        Mark(
            tuple(edit["span"]),
            f"{edit['verdict']}: {edit['replacement']!r} ({edit['rule'] or edit['category']})",
            "good" if edit["verdict"] == "right" else "bad" if edit["rule"] else "warning",
        )
        for edit in row["edits"]
    ]
    return Section([Highlight(row["text"], marks)], row["id"])
