"""A response as checks and captures see it: as it came, or with its list's later pages where they matter."""

import re
from functools import cached_property
from typing import Any

from holdout.plan.placeholders import placeholders_in
from holdout.plan.types import Check, Request
from holdout.probe.captures import capture, read_response
from holdout.probe.http_checks import check_response
from holdout.probe.json_checks import ONE_PAGE
from holdout.probe.outcome import Evidence
from holdout.probe.pages import compares_pages, is_about_a_page
from holdout.probe.response import Response
from holdout.probe.trial import Trial
from holdout.probe.undecided import Undecided
from holdout.probe.whole_list import Joined, one_page, whole_list
from holdout.probe.wire import Message
from holdout.probe.wording import Seen

_OF_THE_RESPONSE = re.compile(r"(?i)\b(response|body|reply|all|every|both|them)\b")


def _is_of_a_list(source: str, value: Any) -> bool:
    return source == "count" or source.startswith("length:") or isinstance(value, list)


class Listing:
    def __init__(self, step: Request, sent: Message, response: Response, trial: Trial) -> None:
        self.step, self.sent, self.response, self.trial = step, sent, response, trial
        self.evidence: tuple[Evidence, ...] = ()
        """Of the later pages that were read."""

    def observe(self, planned: Check, check: Check) -> Seen:
        """`check` is `planned` with its values filled in."""
        if self._is_against_a_whole_list(planned):
            seen = self._seen(check, self._joined.response, paged=False)
            return self._in_doubt(seen) if self._has_more and seen.held and planned.quote else seen
        if check.of == "body" and check.op == "not_contains" and any(placeholders_in(planned.value)):
            seen = self._seen(check, self.response, paged=False)
            seen = self._seen(check, self._joined.response, paged=False) if seen.held else seen
            return self._in_doubt(seen) if seen.held and self._has_more and planned.quote else seen
        seen = self._seen(check, self.response, paged=True)
        if seen.held is not None:
            return seen
        alone = self._seen(check, self.response, paged=False)
        if alone.held is None or compares_pages(self.step, self.trial.plan):
            return alone
        whole = self._seen(check, self._joined.response, paged=self._has_more)
        # What a later page has is in the list, but is not in "the response", nor returned with "all".
        return seen if whole.held != alone.held and _OF_THE_RESPONSE.search(check.quote) else whole

    def capture(self) -> None:
        step, values = self.step, self.trial.values
        capture(step.capture, self._read, values)
        for name, given in step.capture.items():
            sources = [given] if isinstance(given, str) else given
            is_a_list = any(_is_of_a_list(source, values.captured[name]) for source in sources)
            if is_a_list and step.method == "GET" and not is_about_a_page(step, self.trial.plan):
                self.trial.of_whole_lists.add(name)

    def count(self) -> int:
        return len(self._joined.response.the_list())

    def _read(self, source: str) -> list[Any]:
        found = read_response(self.response, source)
        if not (found and _is_of_a_list(source, found[0])):
            return found
        if source == "count" and self._has_more:
            raise Undecided(ONE_PAGE)
        return read_response(self._joined.response, source)

    def _is_against_a_whole_list(self, check: Check) -> bool:
        """A guard on the length goes with the count that it guards."""
        if check.of not in ("list", "json") or check.items or not self.trial.of_whole_lists:
            return False
        values = [one.value for one in self.step.checks] if check.length and not check.quote else check.value
        return any(name in self.trial.of_whole_lists for name, _ in placeholders_in(values))

    @cached_property
    def _joined(self) -> Joined:
        if self.step.repeat > 1 or is_about_a_page(self.step, self.trial.plan):
            return one_page(self.response)
        joined = whole_list(self.sent, self.response, self.trial)
        self.evidence = joined.evidence
        return joined

    @property
    def _has_more(self) -> bool:
        return self._joined.is_cut or (self._joined.is_in_doubt and not self._is_a_second_look())

    def _is_a_second_look(self) -> bool:
        from holdout.plan.guards.second_looks import repeats_a_404

        step, steps = self.step, self.trial.plan.steps
        is_one_check = len(step.checks) == 1 and step in steps
        return is_one_check and repeats_a_404(step, step.checks[0], steps[: steps.index(step)])

    def _seen(self, check: Check, response: Response, *, paged: bool) -> Seen:
        return check_response(check, response, self.trial.run.endpoint, paged=paged)

    @staticmethod
    def _in_doubt(seen: Seen) -> Seen:
        return Seen(None, seen.observed, Undecided(ONE_PAGE))
