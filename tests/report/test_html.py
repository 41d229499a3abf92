"""The HTML report, in a real browser."""

import shlex
from dataclasses import replace

import pytest
from playwright.sync_api import expect, sync_playwright

from holdout.probe.outcome import Evidence
from holdout.report.digest import digest_of
from holdout.report.html import html_report
from holdout.settings import Settings
from tests.support import results
from tests.support.tools import require


@pytest.fixture(scope="module")
def browser():
    chromium = require("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a result's page, and fails the test if the page logs an error or fetches anything."""
    path, problems = tmp_path / "report.html", []
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"], offline=True) as context:
        page = context.new_page()
        page.on("pageerror", problems.append)
        page.on("console", lambda message: problems.append(message.text))
        page.on("request", lambda sent: sent.url == path.as_uri() or problems.append(sent.url))

        def open_page(result, **settings):
            path.write_text(html_report(digest_of(result), Settings(**settings)), encoding="utf-8")
            page.goto(path.as_uri())
            return page

        yield open_page
    assert problems == []


def test_unmet_comes_first_and_words_are_marked(show):
    page = show(results.mixed_result())
    assert page.locator("h1").inner_text() == "1 of 4 criteria is unmet"
    assert page.locator("main h2").all_inner_texts() == ["Unmet 1", "Needs a human 1", "Waived 1", "Met 1"]
    assert page.locator("#unmet mark.failed").all_inner_texts() == ["return 200"]
    assert page.locator("#needs-human mark.checked").all_inner_texts() == ["GET /kilns", "return 200"]
    assert page.locator("#needs-human mark.unchecked").all_inner_texts() == ["feel snappy"]


def test_words_of_a_plan_that_hit_a_fault_are_not_shown_as_checked_or_waivable(show):
    page = show(results.result_of(replace(results.exercised(1), verdict="needs-human", reason="No answer.")))
    expect(page.locator("article")).to_contain_text("No answer.")
    assert page.locator("article mark.checked, .waive").count() == 0


def test_the_keyboard_filters_and_unfolds_the_evidence(show):
    step = Evidence("open /", response='- heading "Kilns"', screenshot=results.PNG)
    page = show(results.result_of(results.partial(1), replace(results.exercised(2), evidence=(step,))))
    page.keyboard.press("/")
    page.keyboard.type("scenarios:2")
    expect(page.get_by_role("status")).to_have_text("1 of 2 criteria shown.")
    expect(page.get_by_text('heading "Kilns"')).to_be_hidden()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_text('heading "Kilns"')).to_be_visible()
    expect(page.get_by_alt_text("The page after open /")).to_have_js_property("naturalWidth", 1)


def test_the_waive_command_is_copied_with_shell_quoting(show):
    result = results.mixed_result()
    page = show(replace(result, spec=replace(result.spec, path="it's $(a) spec.md")), dialect="faff")
    page.get_by_label("Your name").fill("the reviewer")
    page.get_by_label("What you checked").fill("it's `quick`; $HOME")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".waive button")).to_have_text("Copied")
    assert shlex.split(page.evaluate("navigator.clipboard.readText()")) == [
        "faff-evaluate", "waive", "scenarios:3", "--spec", "it's $(a) spec.md", "--dialect", "faff",
        "--waivers", "waivers.yaml", "--by", "the reviewer", "--reason", "it's `quick`; $HOME",
    ]  # fmt: skip


def test_hostile_text_stays_text_and_fits_a_phone(show):
    page = show(results.hostile_result())
    page.set_viewport_size({"width": 375, "height": 700})
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    assert (page.title(), page.locator("script, img").count()) == ("gaps: K-1", 1)
    assert page.locator("#unmet .words").inner_text().startswith(results.HOSTILE.split("\n")[0])
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_it_follows_the_colour_scheme(show):
    page = show(results.mixed_result())
    brightness = "+getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]"
    assert page.evaluate(brightness) > 200
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(brightness) < 50
