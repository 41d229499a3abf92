"""The claims of `security` and `performance`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from holdout.spec.contract.bad_requests import bad_fields, not_json, wrong_types
from holdout.spec.contract.endpoint import Endpoint
from holdout.spec.contract.facts import Fact
from holdout.spec.faff.lines import Line
from holdout.spec.page import Page, under
from holdout.spec.shapeup.claims import Claim, probe_of, worded
from holdout.spec.shapeup.tables import CALL
from holdout.spec.shapeup.tree import Tree
from holdout.spec.wording import body_of

_P95 = re.compile(r"\bp95\b", re.IGNORECASE)
_BUDGET = re.compile(r"(\d{1,9}(?:\.\d{1,9})?) ?(ms|s)\b")
_BUDGET_WORDS = frozenset(
    [
        "p95",
        "latency",
        "response",
        "responses",
        "time",
        "times",
        "budget",
        "target",
        "performance",
        "api",
        "endpoint",
        "endpoints",
        "request",
        "requests",
        "every",
        "each",
        "all",
        "the",
        "a",
        "an",
        "of",
        "for",
        "at",
        "is",
        "are",
        "be",
        "has",
        "have",
        "must",
        "should",
        "stay",
        "stays",
        "under",
        "below",
        "within",
        "less",
        "than",
        "most",
        "respond",
        "responds",
        "answer",
        "answers",
        "in",
        "with",
    ]
)


def access_rules(tree: Tree) -> Iterator[Claim]:
    for endpoint in (method.endpoint for method in tree.methods if method.endpoint.secured):
        for name, change in (("anonymous", "without credentials"), ("forged", "with invalid credentials")):
            yield _claim(endpoint, f"sec-{name}", f"{endpoint.call} {change} MUST return 401 or 403")


def bad_input(tree: Tree) -> Iterator[Claim]:
    for endpoint in _endpoints(tree):
        bad = {each.name: each for each in bad_fields(endpoint)}
        bad |= {each.name: each for _, each in wrong_types(endpoint)}
        if endpoint.body:
            bad["not-json"] = not_json(endpoint.line)
        for each in bad.values():
            yield _claim(endpoint, f"sec-{each.name}", f"{endpoint.call} {each.change} MUST return 4xx")
        if "{" in endpoint.path:
            yield _claim(
                endpoint, "sec-unknown-id", f"{endpoint.call} with an unknown id MUST NOT return 5xx"
            )


def api_budgets(tree: Tree) -> Iterator[Claim]:
    for page, line, text in _budget_lines(tree):
        if probe_of(text) == "ui":
            continue
        budgets = _BUDGET.findall(text)
        words = re.findall(r"\w+", _BUDGET.sub("", CALL.sub("", text)).lower())
        endpoints = _budgeted(tree, page, line, text)
        # Any other word may narrow the budget or set a load, so such a line is judged as it is written.
        if len(budgets) != 1 or not endpoints or not _BUDGET_WORDS.issuperset(words):
            yield worded(f"p95:{page.path.stem}", text, page.path, line.number)
            continue
        for endpoint in endpoints:
            sentence = f"{endpoint.valid_call} MUST respond with a p95 latency under {' '.join(budgets[0])}"
            yield _claim(replace(endpoint, file=str(page.path), line=line.number), "p95", sentence)


def page_budgets(tree: Tree) -> Iterator[Claim]:
    for page, line, text in _budget_lines(tree):
        if probe_of(text) == "ui":
            yield worded(f"p95:{page.path.stem}", text, page.path, line.number)


def _claim(endpoint: Endpoint, name: str, words: str) -> Claim:
    return Claim(Fact(endpoint, name, words, "request", endpoint.line).criterion())


def _endpoints(tree: Tree) -> list[Endpoint]:
    """From the contracts; in a tree without them, those that the boxes name."""
    found = {method.endpoint.call: method.endpoint for method in tree.methods}
    for task in () if found else tree.judged:
        for box in task.boxes:
            for verb, path in CALL.findall(box.item.body):
                body = (
                    "application/json" if verb in ("POST", "PUT", "PATCH") and '{"' in box.item.body else ""
                )
                endpoint = Endpoint(verb, path, str(task.page.path), box.item.line.number, (), body=body)
                if body or endpoint.call not in found:
                    found[endpoint.call] = endpoint
    return list(found.values())


def _budget_lines(tree: Tree) -> Iterator[tuple[Page, Line, str]]:
    for page in (*tree.summaries, *tree.use_cases, *tree.contracts, *(task.page for task in tree.judged)):
        notes = {line.number for line in under(page.lines, "execution log", "implementation note")}
        for line in page.lines:
            if line.number not in notes and _P95.search(line.text) and _BUDGET.search(line.text):
                yield page, line, body_of([line.text.replace("|", " ")])


def _budgeted(tree: Tree, page: Page, line: Line, text: str) -> list[Endpoint]:
    """The endpoints that the line names, else the one whose block holds it, else all."""
    known = {endpoint.call: endpoint for endpoint in _endpoints(tree)}
    named = [(verb, re.sub(r"/:(\w+)", r"/{\1}", path)) for verb, path in CALL.findall(text)]
    if named:
        return [known.get(f"{verb} {path}") or Endpoint(verb, path, "", 0, ()) for verb, path in named]
    around = [method.endpoint for method in tree.methods if any(each is line for each in method.lines)]
    in_file = [endpoint for endpoint in known.values() if endpoint.file == str(page.path)]
    # What a request deletes cannot be deleted again, so it has no percentile.
    return around or [endpoint for endpoint in in_file or known.values() if endpoint.method != "DELETE"]
