"""Carries out one plan's browser steps, in contexts that no other plan shares."""

import base64
import time
from contextlib import suppress
from functools import partial

from playwright.sync_api import Error, Locator

from holdout.plan.types import Browse, Check
from holdout.probe.browser.elements import elements, fields
from holdout.probe.browser.launch import Browser
from holdout.probe.browser.page_checks import check_page
from holdout.probe.browser.tab import Tab
from holdout.probe.credentials import Caller, is_credential
from holdout.probe.evidence import BRIEF, FULL, kept
from holdout.probe.messages import target_of
from holdout.probe.outcome import Evidence
from holdout.probe.trial import Result, Trial, all_held, conclude, findings, until_false
from holdout.probe.undecided import Undecided
from holdout.probe.wording import Seen

_PATIENCE = 3.0
"""How long a page is given to settle, to show an element, or to make its checks hold."""


class Visit:
    def __init__(self, browser: Browser, trial: Trial) -> None:
        self._browser, self._trial = browser, trial
        self._tabs: dict[str, Tab] = {}
        self._actor: str | None = None
        self._seconds = self._patience = 0.0
        trial.cleanup.callback(self._close)

    def carry_out(self, step: Browse) -> None:
        trial = self._trial
        if step.action == "open" or step.actor is not None:
            self._actor = step.actor
        caller = trial.callers.caller(self._actor)
        self._seconds = trial.run.seconds_for_one_action()
        self._patience = min(_PATIENCE, self._seconds)
        try:
            # A step is a handful of browser calls, each with its own time limit where Playwright has one.
            results = self._browser.call(
                lambda: self._take(step, caller), 2 * self._seconds + 3 * self._patience
            )
        except Error as error:
            raise Undecided(f"the browser failed: {error.message.splitlines()[0]}", "wire-error") from error
        finally:
            trial.run.last_request = time.monotonic()
        tab = self._tabs[caller.name]
        if tab.status == 401 and not all_held(results):
            trial.callers.doubt(caller)
            if (
                self._actor is None
                and trial.run.target.actors
                and not any(map(is_credential, caller.headers))
            ):
                raise Undecided("the page answered 401, and no actor was named", "credentials-unavailable")
        conclude(results)

    def _take(self, step: Browse, caller: Caller) -> list[Result]:
        tab, root = self._tab_of(step, caller), self._trial.run.endpoint.root
        tab.context.set_default_timeout(self._seconds * 1000)
        tab.act_as(caller, root)
        try:
            self._act(step, tab)
        except (Error, Undecided) as error:
            self._record(step, tab, None)
            if isinstance(error, Undecided):
                raise
            cause = f"it leads to {tab.blocked}, off the env's origins" if "PROXY" in error.message else None
            reason = f"could not {self._named(step)}: {cause or error.message.splitlines()[0]}"
            raise Undecided(reason, "wire-error" if step.action in ("open", "reload") else None) from error
        if step.checks or step.action != "fill":
            tab.settle(self._patience)
        results = self._checked(step, tab)
        self._record(step, tab, results)
        caller.jar.replace_all(tab.cookie_lines(), root)
        return results

    def _tab_of(self, step: Browse, caller: Caller) -> Tab:
        if caller.name not in self._tabs:
            if step.action != "open":
                raise Undecided(f"the plan would {step.action} before it has opened a page", "no-surface")
            context = self._browser.chromium.new_context(accept_downloads=False, service_workers="block")
            self._tabs[caller.name] = Tab(context, self._browser.origins)
        return self._tabs[caller.name]

    def _act(self, step: Browse, tab: Tab) -> None:
        trial = self._trial
        value = trial.values.text(step.value)
        match step.action:
            case "open":
                tab.page.goto(trial.run.endpoint.root + target_of(step.target or "/", trial))
            case "reload":
                tab.page.reload()
            case "press":
                tab.page.keyboard.press(step.target)
            case "fill":
                self._the_one(step, tab).fill(value)
            case "choose":
                self._the_one(step, tab).select_option(value)
            case "check" | "uncheck":
                self._the_one(step, tab).set_checked(step.action == "check")
            case "click":
                self._the_one(step, tab).click()

    def _the_one(self, step: Browse, tab: Tab) -> Locator:
        name, give_up = self._trial.values.text(step.target), time.monotonic() + self._patience
        find = elements if step.action == "click" else fields
        while not (found := find(tab.page, name, step.role)) and time.monotonic() < give_up:
            tab.page.wait_for_timeout(100)
        if len(found) != 1:
            raise Undecided(
                f"could not {self._named(step)}: {len(found) or 'no'} visible elements have that name"
            )
        return found[0]

    def _checked(self, step: Browse, tab: Tab) -> list[Result]:
        trial, give_up = self._trial, time.monotonic() + self._patience
        while True:
            results = until_false(trial.look(check, partial(self._observe, tab)) for check in step.checks)
            if all_held(results) or time.monotonic() > give_up:
                return results
            tab.page.wait_for_timeout(150)

    def _observe(self, tab: Tab, check: Check) -> Seen:
        if tab.page.url.startswith("chrome-error:"):
            cause = f": {tab.blocked} is off the env's origins" if tab.blocked else ""
            raise Undecided(f"the page did not load{cause}", "wire-error")
        try:
            return check_page(check, tab, self._trial.run.endpoint, self._trial.limits)
        except Error as error:
            raise Undecided(
                f"the page could not be read: {error.message.splitlines()[0]}", "wire-error"
            ) from error

    def _record(self, step: Browse, tab: Tab, results: list[Result] | None) -> None:
        """`results` is None when the action itself could not be done."""
        redact, snapshot, picture = self._trial.redact, "", b""
        if results != []:
            with suppress(Error):
                snapshot = tab.page.locator("body").aria_snapshot(timeout=self._patience * 1000)
                shown = snapshot + tab.page.inner_text("body", timeout=self._patience * 1000)
                if redact(shown) == shown:  # A picture cannot be redacted.
                    picture = tab.page.screenshot(timeout=self._seconds * 1000)
        evidence = Evidence(
            action=kept(self._named(step), redact),
            request=kept(tab.page.url, redact),
            response=kept(snapshot, redact, BRIEF if results and all_held(results) else FULL),
            findings=findings(results or []),
            screenshot=base64.b64encode(picture).decode(),
        )
        self._trial.evidence.append(evidence)

    def _named(self, step: Browse) -> str:
        target, value = self._trial.values.text(step.target), self._trial.values.text(step.value)
        target = target if step.action in ("open", "press", "reload") else f'"{target}"'
        return " ".join(filter(None, [step.action, step.role, target, value and f'with "{value}"']))

    def _close(self) -> None:
        for tab in self._tabs.values():
            with suppress(Error, Undecided):
                self._browser.call(tab.context.close, 10)
