"""The text of `EVAL-<task>.md` and `EVAL-FEATURE-<slug>.md`."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from importlib.metadata import version

from holdout.report.markup import code
from holdout.report.shapeup.bugs import bug, fault_fields, fields_of, no_evidence
from holdout.report.shapeup.grades import FAILING, Grade, GradedDimension, Mark, passes, worst
from holdout.report.text import counted, one_line
from holdout.spec.shapeup.claims import Audit, Claim
from holdout.spec.shapeup.reader import TreeSpec

_CELLS = {"PASS": "✅ PASS", "WAIVED": "✅ PASS", "FAIL": "❌ FAIL", "NO EVIDENCE": "❌ FAIL", "N/A": "N/A"}
_MARKUP = re.compile(r"[<`]|\]\(|\[\[")


class Evaluation:
    def __init__(
        self, spec: TreeSpec, dimensions: Sequence[GradedDimension], fault: str, shifts: Mapping[str, int]
    ) -> None:
        self._spec, self._tree, self._dimensions = spec, spec.tree, dimensions
        self._fault, self._shifts = fault, shifts
        self._grades = [grade for dimension in dimensions for grade in dimension.grades]
        # When nothing could be exercised, that is one bug, not one for each row.
        self._failures = [g for g in self._grades if g.mark == "FAIL" or (g.mark in FAILING and not fault)]
        self._bug_of = {id(grade): number for number, grade in enumerate(self._failures, 1 + bool(fault))}
        self._passed = passes(dimensions, fault)
        self.bug_count = len(self._failures) + bool(fault)
        self.run = f"[{', '.join(each.dimension.id for each in dimensions)}]"

    @property
    def overall(self) -> str:
        failed = ", ".join(each.dimension.id for each in self._dimensions if each.verdict == "FAIL")
        if self._passed:
            passed = ", ".join(each.dimension.id for each in self._dimensions if each.verdict == "PASS")
            outcome = f"PASS on the judged dimensions — {passed}"
        else:
            outcome = f"FAIL — {failed} failed" if failed else "FAIL — NO EVIDENCE: nothing was judged"
        return f"OVERALL: {outcome}. {counted(self.bug_count, 'bug')}."

    def text(self, today: str, browser: str) -> str:
        left = [f"- {_plain(line)}" for line in self._spec.left_to_others]
        ignored = [f"- {name}: {_plain(why)}" for name, why in self._spec.ignored.items()]
        blocks = [
            self._front_matter(today, browser)
            + f"{self.overall} Ignored: {', '.join(self._spec.ignored) or 'none'}.",
            *(["Not judged, because a code-blind judge sees only the spec and the running app. "
               "Another verifier must still check:", "\n".join(left)] if left else []),
            *(["Dimensions not run:", "\n".join(ignored)] if ignored else []),
            *map(self._table, self._dimensions),
            *self._hygiene(),
            "## Bugs",
            *(list(self._bugs()) or ["None."]),
            f"## Next action\n{self._next_action()}",
        ]  # fmt: skip
        return "\n\n".join(blocks) + "\n"

    def _front_matter(self, today: str, browser: str) -> str:
        tree = self._tree
        used_browser = any(
            grade.row and any(e.screenshot for e in grade.row.evidence) for grade in self._grades
        )
        linked = [*(f"[[tasks/{task.page.path.stem}]]" for task in tree.judged), "[[scope-summary]]"]
        keys = {
            "type": "eval-report",
            "feature": tree.slug,
            "task": "FEATURE" if tree.is_feature else tree.subject,
            "verdict": "pass" if self._passed else "fail",
            "dimensions_run": self.run,
            "dimensions_ignored": f"[{', '.join(self._spec.ignored)}]",
            "bug_count": self.bug_count,
            "browser_mode": browser if used_browser else "none",
            "evaluator": f"faff-evaluate v{version('faff-evaluate')}",
            "eval_at": today,
            "linked_docs": json.dumps(linked, ensure_ascii=False),
        }
        return "---\n" + "".join(f"{key}: {value}\n" for key, value in keys.items()) + "---\n"

    def _table(self, graded: GradedDimension) -> str:
        rows: list[tuple[str, str, Mark, str]] = []
        for check in graded.checks:
            marks = [grade.mark for grade in graded.grades if grade.check is check]
            tally = ", ".join(f"{count} {mark}" for mark, count in Counter(marks).items())
            rows.append((check.rule.id, check.rule.statement, worst(marks), tally or check.absent))
            rows += [self._row(g) for g in graded.grades if g.check is check and (g.row or g.mark != "PASS")]
            if check.rule.id == "SC-AC":
                rows += self._stock_boxes()
        lines = [
            f"## {graded.dimension.id} — {graded.verdict}  (threshold: {graded.dimension.threshold})",
            "| id | criterion | verdict | evidence |",
            "|----|-----------|---------|----------|",
        ]
        for name, statement, mark, evidence in rows:
            cells = (_plain(name), _plain(statement), _CELLS[mark], _plain(evidence))
            lines.append("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |")
        return "\n".join(lines)

    def _stock_boxes(self) -> Iterator[tuple[str, str, Mark, str]]:
        mark_of = {g.about.criterion.ref: g.mark for g in self._grades if isinstance(g.about, Claim)}
        for each in self._spec.pointers:
            name = f"{each.task.id} / {each.box.label}" if self._tree.is_feature else each.box.label
            evidence = f"graded by the {counted(len(each.refs), 'row')} of the {each.table} table"
            yield name, each.box.item.body, worst([mark_of[ref] for ref in each.refs]), evidence

    def _row(self, grade: Grade) -> tuple[str, str, Mark, str]:
        about, row = grade.about, grade.row
        link = f"; BUG-{self._bug_of.get(id(grade), 1)}" if grade.mark in FAILING else ""
        if isinstance(about, Audit):
            return about.label, about.expected, grade.mark, about.fault + link
        if row and row.waiver and grade.mark == "WAIVED":
            evidence = f"WAIVED by {row.waiver.by} at {row.waiver.at}: {row.waiver.reason}"
        elif row and grade.mark in ("PASS", "FAIL"):
            evidence = f"{row.exercised} → {row.observed}"
        else:
            evidence = no_evidence(grade)
        return (
            about.label or about.criterion.ref,
            f"[{about.probe}] {(row or about).criterion.text}",
            grade.mark,
            evidence + link,
        )

    def _hygiene(self) -> list[str]:
        done = {task.id for task in self._tree.judged if task.status == "done"}
        claims = [g.about for g in self._grades if g.mark == "PASS" and isinstance(g.about, Claim)]
        unticked = [c.label for c in claims if c.task in done and re.match(r"\s*\S+\s+\[ ?\]", c.box)]
        return (
            [f"## Doc hygiene\nConfirmed, but unticked on a done task: {', '.join(unticked)}."]
            if unticked
            else []
        )

    def _bugs(self) -> Iterator[str]:
        if self._fault:
            yield bug(1, "critical", fault_fields(self._spec, self._fault))
        for grade in self._failures:
            yield bug(self._bug_of[id(grade)], grade.severity, fields_of(grade, self._tree, self._shifts))

    def _next_action(self) -> str:
        if self._passed:
            rest = " once another verifier has checked what was not judged" * bool(self._spec.left_to_others)
            return f"→ {self._tree.subject} can go to task-executor's GATE E close{rest}."
        if not self.bug_count:
            return "→ Choose dimensions that apply to this tree, then evaluate again."
        task = "" if self._tree.is_feature else f" --task {self._tree.subject}"
        builder = code(f"task-executor --spec {self._tree.root}{task}")
        return (
            f"→ Hand each bug to its `next` (for the app: {builder}), "
            "then evaluate again. Keep the task open until it passes."
        )


def _plain(text: str) -> str:
    """A model reads this report as text, so only what could render as markup is set as code."""
    text = one_line(text)
    return code(text) if _MARKUP.search(re.sub(r"`[^`<\[]+`", "", text)) else text
