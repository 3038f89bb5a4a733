"""The benchmarks of reading and grading run, on the caller's rows or on their own."""

import pytest

from groundo.display import to_text
from groundo.evals.bench import answers, numbers


@pytest.mark.parametrize("suite", [numbers, answers])
@pytest.mark.parametrize("rows", [None, [{"question": "Is 2 a half?", "answer": "No.\n#### 2"}]])
def test_a_quick_run_reports_every_workload(suite, rows):
    report = suite.run(quick=True, rows=rows)
    assert all(rate["groundo"] > 0 for rate in report.to_json()["rates"])
    assert all(rate.workload in to_text(report.view()) for rate in report.rates)


@pytest.mark.parametrize("suite", [numbers, answers])
def test_rows_without_the_needed_field(suite):
    with pytest.raises(ValueError, match="need a field"):
        suite.run(rows=[{"id": 1}])
