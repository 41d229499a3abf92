"""The text of `EVAL-<task>.md` and `EVAL-FEATURE-<slug>.md`."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from importlib.metadata import version

from holdout.report.markup import code
from holdout.report.shapeup.grades import FAILING, Grade, GradedDimension, Mark, passes, worst
from holdout.report.text import counted, one_line, shell_line
from holdout.spec.shapeup.claims import Audit, Claim
from holdout.spec.shapeup.reader import TreeSpec
from holdout.spec.wording import REQUEST

_CELLS = {"PASS": "✅ PASS", "WAIVED": "✅ PASS", "FAIL": "❌ FAIL", "NO EVIDENCE": "❌ FAIL", "N/A": "N/A"}
_MARKUP = re.compile(r"[<`]|\]\(|\[\[")
_ENDPOINT = re.compile(r"\b[A-Z]{3,7}[ `]+/[^\s`]*")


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
            if check.rule.id == "SC-AC":
                rows += self._stock_boxes()
            rows += [self._row(g) for g in graded.grades if g.check is check and (g.row or g.mark != "PASS")]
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
        bug = f"; BUG-{self._bug_of.get(id(grade), 1)}" if grade.mark in FAILING else ""
        if isinstance(about, Audit):
            return about.label, about.expected, grade.mark, about.fault + bug
        if row and row.waiver and grade.mark == "WAIVED":
            evidence = f"WAIVED by {row.waiver.by} at {row.waiver.at}: {row.waiver.reason}"
        elif row and grade.mark in ("PASS", "FAIL"):
            evidence = f"{row.exercised} → {row.observed}"
        else:
            evidence = _no_evidence(grade)
        return (
            about.label or about.criterion.ref,
            f"[{about.probe}] {about.criterion.text}",
            grade.mark,
            evidence + bug,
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
            fields = {
                "criterion": " / ".join(check.rule.id for check in self._spec.checks if check.claims),
                "location": f"the app ({self._tree.root})",
                "repro": "start the app",
                "expected": "it starts, and the run finishes",
                "actual": f"NO EVIDENCE: {self._fault}",
            }
            yield _bug(1, "critical", fields)
        for grade in self._failures:
            yield _bug(self._bug_of[id(grade)], grade.severity, self._fields(grade))

    def _fields(self, grade: Grade) -> dict[str, str]:
        about, row = grade.about, grade.row
        if isinstance(about, Audit):
            return {
                "criterion": f"{grade.check.rule.id} ({about.label})",
                "location": about.location,
                "repro": f"read {about.location}",
                "expected": about.expected,
                "actual": about.fault,
                "next": about.next,
            }
        criterion = about.criterion
        place = f"{criterion.file}:{criterion.line + self._shifts.get(criterion.file, 0)}"
        calls = _ENDPOINT.findall(criterion.body) if REQUEST.search(criterion.body) else []
        endpoint = calls[-1].replace("`", "") if calls else row and row.exercised
        is_refuted = row is not None and grade.mark == "FAIL"
        return {
            "criterion": f"{grade.check.rule.id} ({about.label or criterion.ref})",
            "task": about.task or ("" if self._tree.is_feature else self._tree.subject),
            "location": f"{endpoint} ({place})" if endpoint else place,
            "ts_row": about.ts_row,
            "repro": (row and shell_line(row.repro)) or f"check it by hand: {criterion.text}",
            "expected": (is_refuted and row and row.expected) or criterion.text,
            "actual": (is_refuted and row and row.observed) or _no_evidence(grade),
            "next": "task-executor" if is_refuted else f"a person, who can waive {criterion.ref}",
        }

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


def _bug(number: int, severity: str, fields: Mapping[str, str]) -> str:
    """Fenced, so that its lines stay apart and a shell line can be copied as it is."""
    lines = [
        f"{key}: {text if key == 'repro' and text.isprintable() else one_line(text)}"
        for key, text in fields.items()
        if text
    ]
    return "\n".join([f"### BUG-{number} — {severity}", "```", f"severity: {severity}", *lines, "```"])


def _no_evidence(grade: Grade) -> str:
    return f"NO EVIDENCE: {(grade.row and grade.row.reason) or 'it was not exercised'}"


def _plain(text: str) -> str:
    """A model reads this report as text, so only what could render as markup is set as code."""
    text = one_line(text)
    return code(text) if _MARKUP.search(re.sub(r"`[^`<\[]+`", "", text)) else text
