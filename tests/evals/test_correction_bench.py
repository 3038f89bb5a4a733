from groundo.display import to_text
from groundo.evals.bench import correction


def test_a_lattice_has_so_many_candidates_for_each_word():
    edges = correction.lattice(["bees", "sleep"], 3)
    assert [edge[1] for edge in edges] == [0, 0, 0, 1, 1, 1]
    assert [edge[3] for edge in edges if edge[4] == 0] == ["bees", "sleep"]


def test_the_report_gives_the_power_of_each_growth():
    rows = (correction.Timing(8, 2, 1.0, 0.5), correction.Timing(16, 8, 4.0, 0.5))
    report = correction.CorrectionReport(rows, rows)
    assert report.to_json()["powers"] == {"candidates": 1, "length": 2}
    assert "length to the power 2.0" in to_text(report.view())


def test_the_quick_run_varies_both():
    report = correction.run(quick=True)
    assert [row.candidates for row in report.by_candidates] == [1, 2]
    assert [row.words for row in report.by_length] == [8, 16]
