"""One self-contained page for the reviewer."""

import base64
import hashlib
import shlex
from functools import partial
from importlib.resources import files
from itertools import groupby

from holdout.report.digest import REPRODUCE, TITLES, Digest, details, place
from holdout.report.evidence import OUTCOMES
from holdout.report.text import shell_line, visible
from holdout.settings import Settings
from holdout.verdict.result import Row


def html_report(digest: Digest, settings: Settings) -> str:
    import jinja2

    templates = files("holdout.report") / "templates"
    page, style, script = (
        (templates / name).read_text(encoding="utf-8") for name in ("report.html", "report.css", "report.js")
    )
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"details": details, "place": place, "shell_line": shell_line, "marked": _marked}
    rendered = environment.from_string(page).render(
        digest=digest,
        result=digest.result,
        style=style,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        waive_command=partial(_waive_command, digest.result.spec.path, settings),
        TITLES=TITLES,
        OUTCOMES=OUTCOMES,
        REPRODUCE=REPRODUCE,
    )
    return visible(rendered)


def _marked(row: Row) -> list[tuple[str, str]]:
    """The criterion's body in runs of `checked`, `failed`, `unchecked` and unmarked words."""
    body = row.criterion.body
    failed = [
        (body.find(finding.quote), body.find(finding.quote) + len(finding.quote))
        for step in row.evidence
        for finding in step.findings
        if finding.held is False and finding.quote and body.count(finding.quote) == 1
    ]
    spans = {
        # Words that a plan covers were still not checked if it never ran, or stopped on a fault.
        "checked": row.planned.checked if row.evidence and (row.waivable or not row.reason) else (),
        "failed": failed if row.verdict == "unmet" else (),
        "unchecked": row.planned.unchecked or (() if row.planned.plan else ((0, len(body)),)),
    }
    marks = [""] * len(body)
    for mark, places in spans.items():
        for start, end in places:
            marks[start:end] = [mark] * len(marks[start:end])
    runs = groupby(zip(marks, body, strict=True), key=lambda pair: pair[0])
    return [(mark, "".join(character for _, character in run)) for mark, run in runs]


def _waive_command(spec: str, settings: Settings, row: Row) -> str:
    """Without `--by` and `--reason`, which the page adds from its fields."""
    command = ["faff-evaluate", "waive", row.criterion.ref, "--spec", spec]
    dialect = None if settings.dialect == "auto" else settings.dialect
    for option, value in (("--dialect", dialect), ("--task", settings.task), ("--feature", settings.feature)):
        if value:
            command += [option, value]
    return shell_line(shlex.join([*command, "--waivers", str(settings.waivers or "waivers.yaml")]))
