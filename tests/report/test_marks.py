from dataclasses import replace

from holdout.plan.types import Check, Plan, Planned, Request
from holdout.report.marks import marked
from tests.support.results import exercised


def status_is(quote, status):
    return [Check(quote=quote, of="status", op="equals", value=status)]


def test_words_after_a_failure_are_not_shown_as_checked():
    body = "GET /kilns MUST return\n  200, and GET /gone gives 404"
    steps = [
        Request(quote="GET /kilns", method="GET", path="/kilns", checks=status_is("return 200", 200)),
        Request(quote="GET /gone", method="GET", path="/gone", checks=status_is("gives 404", 404)),
    ]
    planned = Planned("planned", Plan(steps=steps), runs=True, checked=((0, 10), (16, 28), (34, 53)))
    runs = marked(replace(exercised(1, "500", body), planned=planned))
    assert [run for run in runs if run[0]] == [("checked", "GET /kilns"), ("failed", "return\n  200")]
    assert "".join(text for _, text in runs) == body


def test_a_criterion_with_no_plan_is_all_unchecked():
    row = replace(exercised(1, body="It is tidy"), planned=Planned("unplanned"), verdict="needs-human")
    assert marked(row) == [("unchecked", "It is tidy")]
