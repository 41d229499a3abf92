"""The manual's examples, links and options, held against the product."""

import re
from itertools import pairwise

import click
import pytest
from markdown_it import MarkdownIt

from holdout.cli import main
from holdout.limits import Limits
from holdout.plan.context import read_context
from holdout.plan.grammar import plan_criterion
from holdout.plan.world import World
from holdout.spec.read import read_spec
from tests.support.cli import ROOT

MARKDOWN = MarkdownIt("commonmark").enable("table")
MANUAL = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PAGES = [*MANUAL, *sorted(ROOT.glob("examples/*/README.md")), *sorted(ROOT.glob("benchmarks/*/README.md"))]
CRITERIA = ROOT / "docs/criteria.md"


def name_of(page):
    return str(page.relative_to(ROOT))


def tokens_of(page):
    return MARKDOWN.parse(page.read_text(encoding="utf-8"))


def rows_of(page):
    """Each table row, as its cells by column name, and the heading that it is under."""
    names, cells, heading = [], [], ""
    for before, token in pairwise(tokens_of(page)):
        if before.type == "heading_open":
            heading = token.content
        elif token.type == "tr_open":
            cells = []
        elif token.type == "inline":
            cells.append(token)
        elif token.type == "thead_open":
            names = []
        elif token.type == "tr_close" and names:
            yield dict(zip(names, cells, strict=True), heading=heading)
        elif token.type == "tr_close":
            names = [cell.content for cell in cells]


def code_in(cell):
    return [child.content for child in cell.children if child.type == "code_inline"]


EXAMPLES = [
    (row["heading"], words)
    for row in rows_of(CRITERIA)
    if "Example" in row
    for words in code_in(row["Example"])
]
# Words about a page or a table must not be planned as a check of JSON.
LAST_STEPS = {"Browser": "browse", "SQL": "query"}
STATUSES = [row for row in rows_of(CRITERIA) if "Can show" in row]


@pytest.fixture(scope="module")
def operations():
    return read_context([ROOT / "examples/kilns/openapi.yaml"], [], Limits()).operations


@pytest.fixture
def plans_of(tmp_path, operations):
    def plan(text):
        (tmp_path / "spec.md").write_text(text, encoding="utf-8")
        criteria = read_spec(tmp_path / "spec.md").criteria
        assert criteria and "prose" not in [one.kind for one in criteria]
        world = World.of(criteria, operations, ["alice", "bob", "admin"])
        return [plan_criterion(one, world) for one in criteria]

    return plan


def spec_of(words):
    return f"## {'Acceptance Criteria' if 'SHALL' in words else 'Definition of done'}\n\n- [ ] {words}\n"


@pytest.mark.parametrize(("heading", "words"), EXAMPLES)
def test_an_example_is_fully_planned(plans_of, heading, words):
    (planned,) = plans_of(spec_of(words.replace("…", "GET /kilns/{id} MUST return 200 and")))
    assert planned.status == "planned", planned.reason
    if heading in LAST_STEPS:
        assert planned.plan.steps[-1].do == LAST_STEPS[heading]


@pytest.mark.parametrize("row", STATUSES, ids=lambda row: row["Criterion"].content)
def test_a_status_is_as_shown(plans_of, row):
    (planned,) = plans_of(spec_of(*code_in(row["Criterion"])))
    assert [planned.status] == code_in(row["Status"])
    assert planned.runs == ("unmet" in code_in(row["Can show"]))


@pytest.mark.parametrize("page", [ROOT / "README.md", CRITERIA], ids=name_of)
def test_a_sample_spec_is_fully_planned(plans_of, page):
    (sample,) = (token.content for token in tokens_of(page) if token.info == "markdown")
    assert {planned.status for planned in plans_of(sample)} == {"planned"}


def anchors_of(page):
    tokens = tokens_of(page)
    headings = (tokens[at + 1].content for at, token in enumerate(tokens) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page):
    children = (child for token in tokens_of(page) for child in token.children or ())
    links = (child.attrs.get("href") or child.attrs.get("src") for child in children)
    return [link for link in links if link and "://" not in link]


def resolves(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors_of(target))


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_relative_links_resolve(page):
    assert [link for link in links_of(page) if not resolves(link, page)] == []


def test_the_readme_lists_every_page():
    listed = {ROOT / link for link in links_of(MANUAL[0])}
    assert [name_of(page) for page in MANUAL[1:] if page not in listed] == []


def commands_of(command):
    yield command
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from commands_of(command.get_command(context, name))


def test_every_option_is_documented():
    options = {name for command in commands_of(main) for param in command.params for name in param.opts}
    documented = {name for page in MANUAL for name in re.findall(r"--[a-z-]+", page.read_text("utf-8"))}
    assert {name for name in options if name.startswith("--")} - documented == set()
