"""One self-contained page for the reviewer."""

import base64
import hashlib
import shlex
from functools import partial
from importlib.resources import files

from holdout.report.digest import REPRODUCE, TITLES, Digest, details, place
from holdout.report.evidence import OUTCOMES
from holdout.report.marks import marked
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
    environment.filters |= {"details": details, "place": place, "shell_line": shell_line, "marked": marked}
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


def _waive_command(spec: str, settings: Settings, row: Row) -> str:
    """Without `--by` and `--reason`, which the page adds from its fields."""
    command = ["faff-evaluate", "waive", row.criterion.ref, "--spec", spec]
    dialect = None if settings.dialect == "auto" else settings.dialect
    for option, value in (("--dialect", dialect), ("--task", settings.task), ("--feature", settings.feature)):
        if value:
            command += [option, value]
    return shell_line(shlex.join([*command, "--waivers", str(settings.waivers or "waivers.yaml")]))
