"""Carries out a request step: once, repeated or polled, then its captures, and later its twin."""

import threading
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from holdout.plan.placeholders import placeholders_in
from holdout.plan.types import Check, Request, Wait
from holdout.probe.captures import capture, read_response
from holdout.probe.cookie_scope import doubt_the_scope, scopes_in
from holdout.probe.credentials import Caller
from holdout.probe.evidence import of_exchange
from holdout.probe.excuses import excuse, names_status
from holdout.probe.listing import Listing
from holdout.probe.messages import message_for
from holdout.probe.outcome import Evidence
from holdout.probe.overlaps import send_overlap, starts_inside
from holdout.probe.recount import count_again, is_a_count_past_a_refusal
from holdout.probe.rereads import read_again, rests_on_a_difference
from holdout.probe.response import Response
from holdout.probe.tally import tally
from holdout.probe.threads import in_parallel
from holdout.probe.trial import Result, Trial, all_held, conclude, findings, until_false
from holdout.probe.twins import send_twin
from holdout.probe.undecided import Undecided
from holdout.probe.wire import Message

_MOST_AT_ONCE = 250
# Not validated, so that a run whose plans are made in another process never builds the validator.
_SUCCEEDS = Check.model_construct(of="status", op="equals", value="2xx")
_SUCCEEDS_OR_REDIRECTS = Check.model_construct(of="status", op="one_of", value=["2xx", "3xx"])


@dataclass(frozen=True, slots=True)
class _Answer:
    """What is kept of one response, as a thousand whole bodies would not fit in memory."""

    n: int
    status: int
    redirect: str | None
    seconds: float
    results: list[Result]
    evidence: Evidence


def carry_out(step: Request, trial: Trial) -> None:
    sending = _Sending(step, trial)
    try:
        if step.poll_seconds:
            sending.poll(step.poll_seconds)
        else:
            sending.send_all()
    finally:
        trial.evidence += sending.evidence
    if step.fallback_actors and all(answer.status == 403 for answer in sending.answers):
        trial.evidence[-1] = replace(trial.evidence[-1], findings=())
        actor, *others = step.fallback_actors
        carry_out(step.model_copy(update={"actor": actor, "fallback_actors": others}), trial)
    else:
        sending.conclude()


def _checks_of(step: Request) -> list[Check]:
    checks = sorted(step.checks, key=lambda check: check.of != "status")
    subjects = {check.of for check in checks}
    if subjects & {"status", "redirect"}:
        return checks
    return [_SUCCEEDS if subjects - {"header", "cookie"} else _SUCCEEDS_OR_REDIRECTS, *checks]


class _Sending:
    _sent: Message
    _kept: Response
    """The response that captures read: the last one that succeeded."""
    _listing: Listing
    """Of that response."""

    def __init__(self, step: Request, trial: Trial) -> None:
        self.step, self.trial, self.checks = step, trial, _checks_of(step)
        self.answers: list[_Answer] = []
        self.results: list[Result] = []
        self.evidence: list[Evidence] = []
        self._any_success = False
        used = placeholders_in([check.value for check in step.checks])
        self._checks_own_captures = step.repeat == 1 and any(name in step.capture for name, _ in used)

    def send_all(self) -> None:
        self.evidence = []
        caller = self.trial.callers.caller(self.step.actor)
        numbers = range(1, self.step.repeat + 1)
        if self.step.concurrent and 1 < len(numbers) <= _MOST_AT_ONCE:
            together = threading.Barrier(len(numbers))
            callers = [caller, *map(self.trial.callers.caller, self.step.rivals)]
            answers = in_parallel(
                lambda n: self._send(callers[(n - 1) % len(callers)], n, together), numbers, len(numbers)
            )
            self.answers = sorted(answers, key=lambda answer: answer.n)
        elif self.step.concurrent and len(numbers) > 1:
            raise Undecided(f"at most {_MOST_AT_ONCE} requests can be sent at the same time", "no-surface")
        else:
            self.answers = [self._send(caller, n) for n in numbers]
        seconds = [answer.seconds for answer in self.answers]
        self.results = until_false(
            tally(check, [answer.results[index] for answer in self.answers], seconds, self.trial)
            for index, check in enumerate(self.checks)
        )
        self.evidence = self._evidence()
        if self._turned_away():
            self.trial.callers.doubt(caller)

    def poll(self, seconds: float) -> None:
        run, started = self.trial.run, time.monotonic()
        longest = max(0.25, seconds * self.step.repeat / self.trial.limits.plan_requests)
        pause = longest / 5
        while True:
            last = time.monotonic() >= started + seconds
            try:
                self.send_all()
            except Undecided as fault:
                if last or fault.code not in ("wire-error", "env-not-ready") or self.step.method != "GET":
                    raise
            else:
                if all_held(self.results) and time.monotonic() > started + seconds * 1.1 + 0.25:
                    raise Undecided(f"the checks held only in an answer that came after the {seconds:g} s")
                if last or all_held(self.results):
                    return
            run.sleep(min(pause, started + seconds - time.monotonic()))
            pause = min(pause * 2, longest)

    def conclude(self) -> None:
        step, trial = self.step, self.trial
        statuses = {answer.status for answer in self.answers}
        if why := excuse(step, self.checks, statuses, self._sent, trial, held=self._status_held()):
            raise why
        trial.last_url = self._kept.url
        refused = [answer for answer in self.answers if 400 <= answer.status < 500 or answer.redirect]
        if step.twin and refused:
            first = refused[0]
            trial.twins.append(
                partial(send_twin, step, step.twin, first.n, first.status, first.redirect, trial)
            )
        self._doubt_the_read()
        conclude(self.results)
        self._mind_cookie_scopes()
        self._listing.capture()
        if is_a_count_past_a_refusal(step, trial.plan):
            trial.last_guards.append(partial(count_again, step, self._listing.count(), trial))
        if self._kept.status in (400, 409, 422):
            trial.last_guards += [partial(send_overlap, one, trial) for one in starts_inside(step, trial)]
        elif self._kept.status < 300 and step.method != "GET":
            trial.written.append(self._kept)

    def _doubt_the_read(self) -> None:
        """One that the words do not name is the judge's own way to see an outcome."""
        step, trial = self.step, self.trial
        if step.method != "GET" or step.repeat > 1 or step.quote:
            return
        is_false = any(result.finding.held is False for result in self.results)
        waits = step.poll_seconds or any(isinstance(one, Wait) for one in trial.plan.steps)
        if is_false and not waits and trial.written and trial.written[-1].status == 202:
            raise Undecided("the app answered 202, so what it was asked to do may only be done later")
        if self._kept.status < 300 and rests_on_a_difference(self.checks, self.results):
            read_again(self._sent, self._kept, trial)

    def _mind_cookie_scopes(self) -> None:
        step, scopes = self.step, self.trial.cookie_scopes
        # An old cookie is sent on purpose where the words expect it to be of no use.
        if self._kept.status < 300:
            for name, _ in placeholders_in(step.headers):
                doubt_the_scope(scopes.get(name, []), self._kept)
        for name, sources in step.capture.items():
            if sources in ("cookies", ["cookies"]):
                scopes[name] = scopes_in(self._kept)

    def _send(self, caller: Caller, n: int, together: threading.Barrier | None = None) -> _Answer:
        trial, endpoint = self.trial, self.trial.run.endpoint
        try:
            message = self._sent = message_for(self.step, caller, trial, n)
        finally:
            if together:
                together.wait()
        try:
            response = trial.run.send(message)
        except Undecided:
            self.evidence = [of_exchange(endpoint.root, message, None, (), trial.redact, self._note(n))]
            raise
        caller.jar.keep(response)
        listing = Listing(self.step, message, response, trial)
        if response.status < 400 or not self._any_success:
            self._kept, self._listing, self._any_success = response, listing, response.status < 400
        if self._checks_own_captures:
            with suppress(Undecided):  # The check that needs the value says that it is missing.
                capture(self.step.capture, partial(read_response, response), trial.values)
        results = [trial.look(check, partial(listing.observe, check), n) for check in self.checks]
        evidence = of_exchange(
            endpoint.root, message, response, findings(results), trial.redact, self._note(n)
        )
        return _Answer(n, response.status, response.redirect, response.seconds, results, evidence)

    def _note(self, n: int) -> str:
        manner = " at once" if self.step.concurrent else ""
        return f" ({n} of {self.step.repeat}{manner})" if self.step.repeat > 1 else ""

    def _evidence(self) -> list[Evidence]:
        """Of many answers, one of each status; the last shown is the one that the findings rest on."""
        index = len(self.results) - 1
        odd = [answer for answer in self.answers if not answer.results[index].finding.held]
        main = odd[0] if odd else self.answers[-1]
        others = {answer.status: answer for answer in self.answers if answer.status != main.status}
        shown = [replace(answer.evidence, findings=()) for answer in list(others.values())[:4]]
        return [*shown, *self._listing.evidence, replace(main.evidence, findings=findings(self.results))]

    def _turned_away(self) -> bool:
        """A 401 that merely passes for "4xx" counts too: it would pass for the wrong reason."""
        if any(answer.status == 401 for answer in self.answers):
            return not (self._status_held() and names_status(self.step, 401))
        return any(answer.redirect for answer in self.answers) and not all_held(self.results)

    def _status_held(self) -> bool:
        pairs = zip(self.checks, self.results, strict=False)
        return all(result.finding.held for check, result in pairs if check.of == "status")
