"""Checks of the page on show."""

from holdout.limits import Limits
from holdout.plan.types import Check
from holdout.probe.address import Endpoint
from holdout.probe.browser.elements import elements, fields
from holdout.probe.browser.tab import Tab
from holdout.probe.http_checks import accepts
from holdout.probe.json_checks import ACROSS_ELEMENTS, check_document
from holdout.probe.link_checks import check_link
from holdout.probe.operators import NEGATIVE
from holdout.probe.text_checks import check_text
from holdout.probe.undecided import Undecided
from holdout.probe.wording import Seen

_VALUES = """field => ["checkbox", "radio"].includes(field.type) ? [String(field.checked)]
    : field.selectedOptions ? [...field.selectedOptions].flatMap(option => [option.label, option.value])
    : [String(field.value ?? field.innerText)]"""


def check_page(check: Check, tab: Tab, endpoint: Endpoint, limits: Limits) -> Seen:
    seen = _look(check, tab, endpoint, limits)
    denies = check.op in NEGATIVE or check.op == "empty" or check.items == "none"
    if seen.held is False or (seen.held and denies):
        why = _unfair(tab) or (seen.held and check.of != "status" and _shows_nothing(tab))
        if why:
            return Seen(None, seen.observed, Undecided(why))
    return seen


def _unfair(tab: Tab) -> str:
    """Why something could be missing from the page through no fault of the app's."""
    if tab.blocked:
        return f"the page needs {tab.blocked}, which is not on the env's origins"
    if tab.throttled:
        return "the app answered 429, which the criterion does not ask for"
    return "the page is still loading" if tab.loading else ""


def _shows_nothing(tab: Tab) -> str:
    if tab.status >= 500 or tab.status in (401, 404, 405):
        return f"the page is an error page ({tab.status})"
    return "" if tab.page.locator("body").aria_snapshot().strip() else "the page is blank"


def _look(check: Check, tab: Tab, endpoint: Endpoint, limits: Limits) -> Seen:
    match check.of:
        case "status":
            return Seen(accepts(check, tab.status, limits), str(tab.status))
        case "title":
            return check_text(check, [tab.page.title()], limits)
        case "url":
            return check_link(check, tab.page.url, endpoint, limits)
        case "console_errors":
            return check_document(check, list(tab.errors), limits)
        case "page_text":
            return _check_visible_text(check, [tab.page.inner_text("body")], limits)
        case "element":
            return _check_element(check, tab, limits)
        case "field_value":
            found = fields(tab.page, check.at, check.role)
            if len(found) != 1:
                raise Undecided(f'{len(found)} visible fields are labelled "{check.at}"')
            return check_text(check, found[0].evaluate(_VALUES) or [""], limits)
    raise Undecided(f"the plan checks {check.of} of a page", "no-surface")


def _check_element(check: Check, tab: Tab, limits: Limits) -> Seen:
    found = elements(tab.page, check.at, check.role)
    if not found and check.at and elements(tab.page, check.at, check.role, partly=True):
        raise Undecided("no element has just that name, but one has it in its name")
    if check.op in ("present", "absent"):
        return Seen(bool(found) == (check.op == "present"), f"{len(found)} visible")
    texts = [element.inner_text().strip() for element in found]
    if check.length or check.items or check.op in ACROSS_ELEMENTS:
        return check_document(check.model_copy(update={"at": ""}), texts, limits)
    return _check_visible_text(check, texts, limits)


def _check_visible_text(check: Check, texts: list[str], limits: Limits) -> Seen:
    readings = [*(" ".join(text.split()) for text in texts), *texts]
    seen = check_text(check, readings, limits)
    if check.op != "matches" and isinstance(check.value, str) and seen.held == (check.op in NEGATIVE):
        # A style sheet can change the case of what is shown.
        folded = check.model_copy(update={"value": check.value.casefold()})
        if check_text(folded, [text.casefold() for text in readings], limits).held != seen.held:
            return Seen(None, seen.observed, Undecided("the text is there, but in another letter case"))
    return seen
