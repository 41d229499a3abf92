"""A read that differs from an earlier one shows a change only if it reads the same when nothing is done."""

from collections.abc import Sequence

from holdout.plan.placeholders import PLACEHOLDER
from holdout.plan.types import Check
from holdout.probe.evidence import of_exchange
from holdout.probe.json_checks import is_steadily_the_same
from holdout.probe.response import Lacking, Response
from holdout.probe.trial import Result, Trial
from holdout.probe.undecided import Undecided
from holdout.probe.wire import Message


def rests_on_a_difference(checks: Sequence[Check], results: Sequence[Result]) -> bool:
    """Between the whole body and one that was captured."""
    return any(
        check.of in ("json", "list", "body")
        and check.at in ("", "$", "$.data")
        and not (check.items or check.length)
        and PLACEHOLDER.fullmatch(str(check.value))
        and (check.op, result.finding.held) in (("equals", False), ("not_equals", True))
        for check, result in zip(checks, results, strict=False)
    )


def read_again(sent: Message, first: Response, trial: Trial) -> None:
    again = trial.run.send(sent)
    try:
        is_steady = again.body == first.body or is_steadily_the_same(again.json(), first.json())
    except Lacking:
        is_steady = False
    if not is_steady and again.status == first.status:
        root = trial.run.endpoint.root
        trial.evidence.append(of_exchange(root, sent, again, (), trial.redact, " (again)"))
        raise Undecided("it reads differently each time, so a difference shows no change")
