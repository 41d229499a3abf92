"""Criteria about pages, in a real Chromium."""

import pytest

from holdout.probe.browser import visit
from holdout.probe.schedule import exercise
from holdout.verdict.rows import row_of
from tests.support.loopback import reply
from tests.support.tools import require
from tests.support.wording import MET, UNMET, criterion, planned

PAGE = """<title>Kilns</title><h1>All kilns</h1><p id=note>We use cookies</p>
<label>Label <input id=label></label><a href="/prices">Prices</a>
<button onclick="note.textContent = 'Saved ' + label.value">Add</button>
<script>label.value = "New"</script>"""

# The words, and the edit to the page that breaks them.
CASES = [
    ('Opening `/` in a browser MUST show the heading "All kilns"', ("h1>", "p>")),
    ('The page title of `/` MUST be "Kilns"', ("<title>Kilns", "<title>Ovens")),
    (
        'Given I am on "/"\nWhen I fill in "Label" with "Raku"\nAnd I press "Add"\n'
        'Then I should see "Saved Raku"',
        ("+ label.value", ""),
    ),
    (
        'When I go to "/" and click "Add" Then I should not see "We use cookies"',
        ("textContent =", "textContent +="),
    ),
    ('When I open `/` and follow the "Prices" link Then the URL ends with `/prices`', ("/prices", "/plans")),
    ('Given I open "/" Then the "Label" field should contain "New"', ('"New"', '"Old"')),
    ("The `/` page MUST load without any console errors", ("<script>", "<script>missing();")),
]


@pytest.mark.parametrize("broken", [False, True])
def test_a_page_is_judged_as_a_visitor_sees_it(app, monkeypatch, broken):
    """One run takes every case, as starting Chromium is the slow part. Each has a page of its own."""
    require("chromium", "chromium-browser", "google-chrome")
    monkeypatch.setattr(visit, "_PATIENCE", 1.0)
    html = {"Content-Type": "text/html"}
    app.routes, plannings = {"*": reply("Elsewhere", headers=html)}, {}
    for number, (words, edit) in enumerate(CASES):
        app.routes[f"/p{number}"] = reply(PAGE.replace(*edit) if broken else PAGE, headers=html)
        words = words.replace("`/`", f"`/p{number}`").replace('"/"', f'"/p{number}"')
        plannings[words] = planned(words)
    assert {words: one.reason for words, one in plannings.items() if one.status != "planned"} == {}
    outcomes = exercise({words: one.plan for words, one in plannings.items()}, app.target())
    verdicts = {
        words: row_of(criterion(words), one, outcomes[words]).verdict for words, one in plannings.items()
    }
    assert verdicts == dict.fromkeys(plannings, UNMET if broken else MET)
