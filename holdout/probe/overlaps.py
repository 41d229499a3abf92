"""A time that is taken is taken until its end. An app may refuse only its very start."""

import re
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from typing import Any

from holdout.plan.types import Plan, Request
from holdout.probe.evidence import of_exchange
from holdout.probe.exact import descendants
from holdout.probe.kinds import moment_in
from holdout.probe.messages import message_for
from holdout.probe.outcome import Finding
from holdout.probe.response import Lacking, Response
from holdout.probe.trial import Trial
from holdout.probe.undecided import Undecided
from holdout.probe.wording import quoted_by

_START = re.compile(r"(?i)start|begin|from|check_?in|arriv")
_END = re.compile(r"(?i:^|_)(?i:end|finish|until|to$|check_?out|depart)|End|To$|Until")
_OF_THE_START_ALONE = re.compile(
    r"(?i)same\W+(start|time|date|day|slot|body|request)|identical|duplicate|twice|again|\d{4}-\d\d-\d\d"
)


def starts_inside(step: Request, trial: Trial) -> Iterator[Request]:
    """The refused request again, starting halfway through the thing whose start it has."""
    if not isinstance(step.json_body, dict) or not _may_be_about_a_span(step, trial.plan):
        return
    for name in filter(_START.search, step.json_body):
        start = trial.values.data(step.json_body[name])
        for end in (end for answer in trial.written for end in _ends_in(answer, name, moment_in(start))):
            if middle := _halfway(start, end):
                yield step.model_copy(update={"json_body": {**step.json_body, name: middle}})
                return


def send_overlap(step: Request, trial: Trial) -> None:
    message = message_for(step, trial.callers.caller(step.actor), trial, 1)
    response = trial.run.send(message)
    found = Finding("", "it is refused too", str(response.status), response.status >= 300)
    root, note = trial.run.endpoint.root, " (starting halfway through the time that is taken)"
    trial.evidence.append(of_exchange(root, message, response, (found,), trial.redact, note))
    if not found.held:
        raise Undecided(
            "the app refuses the very start of a time that is taken, but accepts a time inside it"
        )


def _may_be_about_a_span(step: Request, plan: Plan) -> bool:
    """And the time is still taken when the plan ends."""
    later = plan.steps[plan.steps.index(step) + 1 :] if step in plan.steps else []
    only_reads_follow = all(isinstance(one, Request) and one.method == "GET" for one in later)
    return only_reads_follow and step.repeat == 1 and not _OF_THE_START_ALONE.search(quoted_by(plan))


def _ends_in(answer: Response, name: str, start: date | None) -> Iterator[date]:
    try:
        things: list[Any] = [answer.json(), *descendants(answer.json())] if start else []
    except (Lacking, Undecided):
        return
    for thing in things:
        if isinstance(thing, dict) and moment_in(thing.get(name)) == start:
            yield from filter(None, (moment_in(value) for key, value in thing.items() if _END.search(key)))


def _halfway(written: str, end: date) -> str | None:
    """In whole days or minutes, and in the notation of the start."""
    start = moment_in(written)
    if not start or type(start) is not type(end):
        return None
    if isinstance(start, datetime) and isinstance(end, datetime) and bool(start.tzinfo) != bool(end.tzinfo):
        return None
    unit = timedelta(minutes=1) if isinstance(start, datetime) else timedelta(days=1)
    middle = start + (end - start) / 2 // unit * unit
    to_the_minute = middle.isoformat()[:16]
    return to_the_minute + written[16:] if middle > start and "-" in written[:5] else None
