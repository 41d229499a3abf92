"""Runs the builder on one failure."""

import math
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Collection
from contextlib import ExitStack, suppress
from pathlib import Path

from holdout.loop.state import Round
from holdout.report.feedback import feedback
from holdout.report.markup import code_block
from holdout.signals import deferred
from holdout.verdict.result import Result

ENV = "env-not-ready"
HOLDOUTS = "holdout"
_GRACE_SECONDS = 5
_RULES = (
    "Change the app, and nothing that judges it: an edit to the spec, the settings, the plans, the waivers "
    "or criteria.json ends the loop. Everything is judged again afterwards, so keep what works.\n"
)


def brief(result: Result, target: str) -> str:
    """All that the builder is handed. `target` is a visible criterion's ref, ENV or HOLDOUTS."""
    if target == ENV:
        about = "\n\n".join(map(code_block, filter(None, (result.env_fault, result.logs))))
        return f"# Feedback for the builder\n\nThe app did not become ready.\n\n{about}\n\n{_RULES}"
    if target == HOLDOUTS:
        hidden = feedback(row for row in result.rows if row.criterion.holdout)
        return f"{hidden}\nNo visible criterion is unmet. Look for cases that they imply.\n\n{_RULES}"
    return f"{feedback(row for row in result.rows if row.criterion.ref == target)}\n{_RULES}"


def build(
    command: str, text: str, number: int, this: Round, seconds: float, secrets: Collection[str]
) -> None:
    """Notes the exit code and the cost in the round. The exit code stays None if time ran out."""
    with tempfile.TemporaryDirectory(prefix="faff-round-") as folder:
        brief_file, cost_file = Path(folder, "feedback.md"), Path(folder, "cost")
        brief_file.write_text(text, encoding="utf-8")
        variables = {name: value for name, value in os.environ.items() if name not in secrets} | {
            "HOLDOUT_ROUND": str(number),
            "HOLDOUT_CRITERION": this.target,
            "HOLDOUT_FEEDBACK": str(brief_file),
            "HOLDOUT_COST_FILE": str(cost_file),
        }
        with ExitStack() as afterwards, suppress(subprocess.TimeoutExpired):
            afterwards.callback(_note_the_cost, this, cost_file)
            with deferred(), brief_file.open("rb") as stdin:
                process = subprocess.Popen(
                    command, shell=True, stdin=stdin, stdout=sys.stderr, env=variables, start_new_session=True
                )
                afterwards.callback(_end, process)
            this.builder_exit = process.wait(seconds)


def _end(process: "subprocess.Popen[bytes]") -> None:
    """The whole group: nothing that the builder left running may go on editing while we judge."""
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGTERM)
        with suppress(subprocess.TimeoutExpired):
            process.wait(_GRACE_SECONDS)
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def _note_the_cost(this: Round, file: Path) -> None:
    with suppress(OSError, ValueError):
        cost = float(file.read_bytes())
        this.cost = cost if math.isfinite(cost) and cost >= 0 else None
