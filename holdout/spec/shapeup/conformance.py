"""The claims of `spec-conformance`: acceptance boxes, Done-when statements and contract tables."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from holdout.spec.contract.facts import Table, facts_of
from holdout.spec.faff.lines import Line
from holdout.spec.page import items, table_rows
from holdout.spec.shapeup.claims import Claim, worded
from holdout.spec.shapeup.tasks import Box, Task
from holdout.spec.shapeup.tree import Tree, links, touches
from holdout.spec.wording import body_of, plain_spaces

_LINK = re.compile(r"\[\[[^\[\]#]*+#(request|response|error)[^\[\]]*+\]\]", re.IGNORECASE)
_STOCK_WORDS = frozenset(
    [
        "request",
        "response",
        "error",
        "errors",
        "code",
        "codes",
        "case",
        "cases",
        "shape",
        "mapping",
        "body",
        "fields",
        "field",
        "types",
        "table",
        "contract",
        "all",
        "every",
        "each",
        "the",
        "in",
        "from",
        "of",
        "per",
        "to",
        "and",
        "are",
        "is",
        "match",
        "matches",
        "handled",
        "mapped",
        "documented",
        "defined",
        "exactly",
    ]
)
_CITATION = re.compile(r"\s*\((?:(?:TS-[\w-]+|INV-\w+)[,/ ]*)+\)")
_DONE_WHEN = re.compile(
    r"(?:\*\*|__)done when\b[^*_]*(?:\*\*|__)(?: *\([^)]*\))?:?|\bdone when:", re.IGNORECASE
)
_TASK = re.compile(r"TASK-\d+")


@dataclass(frozen=True)
class Pointer:
    """A stock box that only points at a contract's table. That table's claims stand for it."""

    task: Task
    box: Box
    table: Table
    refs: tuple[str, ...]


def pointers(tree: Tree) -> list[Pointer]:
    found = []
    tables: dict[str, Table] = {"request": "request", "response": "response", "error": "error"}
    for task in tree.judged:
        for box in task.boxes:
            link = _LINK.search(box.item.body)
            words = re.findall(r"\w+", _LINK.sub("", box.item.body, 1).lower())
            if link and _STOCK_WORDS.issuperset(words):
                table = tables[link[1].lower()]
                files = {str(page.path) for page in tree.contracts if links(link[0], page)}
                criteria = [claim.criterion for claim in table_claims(tree, table)]
                if refs := tuple(criterion.ref for criterion in criteria if criterion.file in files):
                    found.append(Pointer(task, box, table, refs))
    return found


def boxes(tree: Tree) -> Iterator[Claim]:
    for task in tree.judged:
        path = task.page.path
        if not task.boxes:
            blocker = "The task has no boxes under Acceptance Criteria. Add them."
            yield replace(
                worded(f"{task.id}:AC", f"{task.id} is done", path, 1, blocker=blocker), task=task.id
            )
        for box in task.boxes:
            body, line = _CITATION.sub("", box.item.body), box.item.line
            blocker = (
                "It awaits another task. Remove the mark once that is done."
                if "BLOCKED:" in body[:16]
                else ""
            )
            yield replace(
                worded(f"{task.id}:{box.label}", body, path, line.number, blocker=blocker),
                label=f"{task.id} / {box.label}" if tree.is_feature else box.label,
                severity="" if box.is_central else "major",
                task=task.id,
                box=line.text,
            )


def done_when(tree: Tree) -> Iterator[Claim]:
    judged = {task.id.partition(".")[0] for task in tree.judged}
    for page in (page for page in tree.summaries if page.path.name == "scope-summary.md"):
        for number, (line, body, owners) in enumerate(_statements(page.lines), 1):
            if not owners or judged & owners:
                yield worded(f"done-when:{number}", body, page.path, line)


def table_claims(tree: Tree, table: Table) -> Iterator[Claim]:
    for method in tree.methods:
        page = next(page for page in tree.contracts if str(page.path) == method.endpoint.file)
        task = next((task.id for task in tree.judged if touches(task, page)), "")
        for fact in (*facts_of(method.endpoint), *method.worded):
            if fact.table == table:
                yield Claim(fact.criterion(), task=task)


def _statements(lines: list[Line]) -> Iterator[tuple[int, str, set[str]]]:
    """Each with the tasks that it is written for; none means the whole feature."""
    cells = {row.line.number: row.cell("done when") for row in table_rows(lines)}
    heading = ""
    for index, line in enumerate(lines):
        text = "" if line.fence else plain_spaces(line.text)
        heading = line.heading if line.level else heading
        if cells.get(line.number):
            yield line.number, body_of([cells[line.number]]), set(_TASK.findall(text)[:1])
        elif line.level and re.search(r"\bdone[ -]when\b", heading, re.IGNORECASE):
            yield from ((n, body, set(_TASK.findall(heading))) for n, body in _following(lines, index, ""))
        elif not line.level and (lead := _DONE_WHEN.search(text)):
            owners = set(_TASK.findall(heading + text[: lead.end()]))
            yield from ((n, body, owners) for n, body in _following(lines, index, text[lead.end() :]))


def _following(lines: list[Line], index: int, inline: str) -> list[tuple[int, str]]:
    """The words after a lead-in or heading: its list, else its paragraph."""
    start, block = lines[index], list[Line]()
    for line in lines[index + 1 :]:
        is_next_label = not start.level and line.text.startswith(("**", "__"))
        if 0 < line.level <= (start.level or 6) or is_next_label or _DONE_WHEN.search(line.text):
            break
        if (
            inline.strip()
            and not inline.rstrip().endswith(":")
            and not re.match(r" *[^\s*+-]| +\S", line.text)
        ):
            break
        block.append(line)
    listed = [(item.line.number, item.body) for item in items(block)]
    if listed and not inline.strip():
        return listed
    body = body_of([inline, *(line.text for line in block if not line.level)])
    return [(start.number, body)] if body else []
