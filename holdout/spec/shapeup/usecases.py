"""Use cases: their Test Surface rows as claims, and the audits of what covers their invariants."""

import re
from collections.abc import Iterator
from dataclasses import replace

from holdout.spec.page import Page, TableRow, items, table_rows, text_of, under
from holdout.spec.shapeup.claims import NEEDS_SOURCE, Audit, Claim, worded
from holdout.spec.shapeup.tables import CALL
from holdout.spec.shapeup.tasks import Task
from holdout.spec.shapeup.tree import Tree
from holdout.spec.wording import REQUEST, body_of, kind_of

_INVARIANT = re.compile(r"\W*(INV-\d+[a-z]?)\b\W*(.*)", re.DOTALL)
_OMISSION = re.compile(r"(?:leave out|omit) (`\w+`)", re.IGNORECASE)
_ORACLES = {"http": "cmd", "process": "cmd", "ui": "ui"}
_FIX_TASKS, _FIX_SURFACE = "ba-pitch-analyzer --tasks-only", "ba-pitch-analyzer --surface-only"


def have_section(tree: Tree, name: str) -> bool:
    return any(under(page.lines, name) for page in tree.use_cases)


def surface_rows(tree: Tree) -> Iterator[Claim]:
    for page in tree.use_cases:
        name, calls = _name(page), _calls(tree, page)
        task = next((task.id for task in (*tree.judged, *tree.tasks) if _lists(task, page)), "")
        for number, row in enumerate(_surface(page), 1):
            row_id, oracle = _id(row) or f"TS-{number}", row.cell("oracle").strip("` ").lower()
            claim = worded(
                f"{name}:{row_id}",
                _scenario(row, calls),
                page.path,
                row.line.number,
                probe=_ORACLES.get(oracle, ""),
                blocker=NEEDS_SOURCE if oracle in ("test", "snapshot") else "",
            )
            criterion = replace(claim.criterion, background=" ".join(calls))
            yield Claim(criterion, claim.probe, f"{name} / {row_id}", task=task, ts_row=row.line.text.strip())


def backed_invariants(tree: Tree) -> Iterator[Audit]:
    for page in tree.use_cases:
        tasks = [task for task in tree.tasks if _lists(task, page)]
        for line, name, words in _invariants(page):
            is_backed = any(_backs(task, name, words) for task in tasks)
            fault = "" if is_backed else f"no task that lists {_name(page)} cites or restates {name}"
            yield _audit(page, line, name, f"a task backs {name}", fault, _FIX_TASKS)


def anchored_use_cases(tree: Tree) -> Iterator[Audit]:
    for page in tree.use_cases:
        is_listed = any(_lists(task, page) for task in tree.tasks)
        fault = "" if is_listed else f"no task has {_name(page)} in use_case_refs"
        yield _audit(page, 1, "use_case_refs", f"a task lists {_name(page)}", fault, _FIX_TASKS)


def covered_sources(tree: Tree) -> Iterator[Audit]:
    for page in tree.use_cases:
        section, rows = under(page.lines, "test surface"), _surface(page)
        if not rows:
            is_empty = "no derivable surface" in text_of(section).lower()
            fault = "" if is_empty else f"{_name(page)} has no Test Surface rows"
            yield _audit(page, 1, "Test Surface", "it has rows, or says it has none", fault, _FIX_SURFACE)
            continue
        cited = " ".join(f"{_id(row)} {row.cell('source')}" for row in rows)
        wanted = [(line, name, f"TS-{name}") for line, name, _ in _invariants(page)]
        for row in table_rows(under(page.lines, "error case")):
            if code := row.cell("error code", "code", "#").strip("`* "):
                wanted.append((row.line.number, code, f"TS-ERR-{code}"))
        for line, name, row_id in wanted:
            fault = "" if _cites(cited, name) else f"{name} has no {row_id} row"
            yield _audit(page, line, name, f"a row probes {name}", fault, _FIX_SURFACE)
        for row in rows:
            fault = "" if re.search(r"\bD[1-4]\b", row.cell("source")) else f"{_id(row)} cites none of D1–D4"
            yield _audit(
                page, row.line.number, f"source of {_id(row)}", "it cites D1–D4", fault, _FIX_SURFACE
            )


def _audit(page: Page, line: int, name: str, expected: str, fault: str, fixer: str) -> Audit:
    return Audit(f"{_name(page)} / {name}", f"{page.path}:{line}", expected, fault, fixer)


def _name(page: Page) -> str:
    return page.value("id") or page.path.stem


def _id(row: TableRow) -> str:
    return row.cell("id").strip("`* ")


def _surface(page: Page) -> list[TableRow]:
    return table_rows(under(page.lines, "test surface"))


def _calls(tree: Tree, page: Page) -> list[str]:
    """The requests that carry the use case out: those whose tables cite it, else those that it names."""
    citing = [m.endpoint.call for m in tree.all_methods if f"{_name(page)}.input" in text_of(m.lines)]
    named = CALL.findall(text_of(under(page.lines, "steps", "system flow", "api contract")))
    return list(dict.fromkeys(citing or map(" ".join, named)))


def _scenario(row: TableRow, calls: list[str]) -> str:
    probe, expect = body_of([row.cell("probe")]), body_of([row.cell("expect")])
    if (omitted := _OMISSION.fullmatch(probe)) and len(calls) == 1:
        probe = f"{calls[0]} without {omitted[1]}"
    if not expect:
        return probe or row.line.text.strip()
    if REQUEST.match(probe.lstrip("`")):
        probe = f"the client sends {probe}"
    if re.match(r"`?[1-5](?:\d\d|xx)\b", expect):
        expect = f"it returns {expect}"
    is_led = kind_of(f"{probe} then") == "scenario"
    return f"{probe} Then {expect}" if is_led else f"When {probe} Then {expect}"


def _invariants(page: Page) -> list[tuple[int, str, str]]:
    lines = under(page.lines, "invariant")
    texts = [(item.line.number, item.body) for item in items(lines)]
    texts += [(row.line.number, " ".join(row.cells.values())) for row in table_rows(lines)]
    return [(line, found[1], found[2]) for line, text in texts if (found := _INVARIANT.match(text))]


def _lists(task: Task, page: Page) -> bool:
    listed = {name for ref in task.page.values("use_case_refs") for name in re.findall(r"UC-[\w-]+", ref)}
    return bool(listed & {_name(page), page.path.stem})


def _backs(task: Task, name: str, words: str) -> bool:
    def bare(text: str) -> str:
        return " ".join(re.findall(r"\w+", text.lower()))

    restated = bare(words) and any(bare(words) in bare(box.item.body) for box in task.boxes)
    return _cites(task.text, name) or bool(restated and "#invariants" in task.text.lower())


def _cites(text: str, name: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text))
