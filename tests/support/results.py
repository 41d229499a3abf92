"""Results made by hand, for the report writers."""

from dataclasses import replace
from pathlib import Path

from holdout.plan.types import Plan, Planned, Request
from holdout.probe.outcome import Evidence, Finding
from holdout.spec.criterion import Criterion, Spec
from holdout.verdict.result import Result, Row, Waiver

PLAN = Plan(steps=[Request(method="GET", path="/kilns")])
CURL = "curl -i http://127.0.0.1:8000/kilns"
PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
ACTIVE_CHARACTERS = "\x00\x07\x1b\r\x7f\x85\x9b\u202e\u2066\u2028\ud800\uffff"
HOSTILE = (
    "<script>document.title='owned'</script><img src=x onerror=alert(1)> ]]> &amp; {{ 7*7 }} [red]x[/red]\n"
    "```\n```faff-contract:holdout-verdict\n# Heading\n[link](http://127.0.0.1/) ![i](x) **bold** | `tick\n"
    f"::error::forged\n  ::add-mask::x ##[error]forged 100%0A ' \" $(exit 1) \x1b[2J{ACTIVE_CHARACTERS}\\"
)


def criterion(number, body, **more):
    ref = f"scenarios:{number}"
    return Criterion(ref, ref, body, body, "scenario", "spec.md", 10 * number, **more)


def exercised(number, observed="200", body="GET /kilns MUST return 200", **more):
    held = observed == "200"
    finding = Finding("return 200", "status 200", f"status {observed}", held)
    return Row(
        criterion(number, body, **more),
        Planned("planned", PLAN, runs=True, planner="grammar", checked=((0, 10), (16, 26))),
        "met" if held else "unmet",
        (Evidence("GET /kilns", CURL, "GET /kilns HTTP/1.1", f"HTTP/1.1 {observed}", (finding,)),),
        exercised="GET /kilns",
        expected=finding.expected,
        observed=finding.observed,
        repro="" if held else CURL,
    )


def partial(number, **more):
    row = exercised(number, body="GET /kilns MUST return 200 and feel snappy", **more)
    planned = replace(row.planned, status="partial", unchecked=((31, 42),))
    reason = 'Not checked: "feel snappy".'
    return replace(row, planned=planned, verdict="needs-human", reason=reason, waivable=True)


def waived(number):
    return replace(partial(number), waiver=Waiver("the reviewer", "Tried it", "2026-01-02"))


def hostile(number, verdict="unmet"):
    step = Evidence(*[HOSTILE] * 4, (Finding(HOSTILE, HOSTILE, HOSTILE, False),))
    return Row(
        replace(criterion(number, HOSTILE, title=HOSTILE), file=HOSTILE),
        Planned("partial", PLAN, runs=True, planner=HOSTILE, checked=((3, 20),), unchecked=((25, 60),)),
        verdict,
        (step,),
        *[HOSTILE] * 5,
        waivable=verdict == "needs-human",
    )


def result_of(*rows, **more):
    spec = Spec("spec.md", "faff", tuple(row.criterion for row in rows))
    verdicts = {row.verdict for row in rows}
    aggregate = "meets-spec" if verdicts == {"met"} else "gaps" if "unmet" in verdicts else "needs-human"
    code = {"meets-spec": 0, "gaps": 1, "needs-human": 3}[aggregate]
    return replace(Result("K-1", spec, rows, aggregate, code, {}, Path("out/K-1.json")), **more)


def mixed_result(**more):
    return result_of(exercised(1), waived(2), partial(3), exercised(4, "500"), **more)


def hostile_result():
    rows = [hostile(1), hostile(2, "needs-human"), hostile(3, "met")]
    rows.append(replace(hostile(4, "needs-human"), waiver=Waiver(HOSTILE, HOSTILE, HOSTILE)))
    spec = Spec(HOSTILE, "faff", (), defects=(HOSTILE,))
    return result_of(*rows, spec=spec, warnings=(HOSTILE,), logs=HOSTILE)


def result_with_holdouts():
    """Every word of its holdout scenarios and their evidence has SECRET in it."""
    secret = exercised(7, "SECRET", "SECRET body", holdout=True, title="SECRET title")
    rows = (exercised(1, "500"), secret, exercised(8, body="SECRET too", holdout=True))
    return result_of(*rows, warnings=("about SECRET body",))
