"""Runs the real `faff-evaluate` command in a process of its own."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "holdout"]
FENCE = "```faff-contract:holdout-verdict\n"


@dataclass(frozen=True)
class Ran:
    code: int
    stdout: str
    stderr: str

    @property
    def json(self):
        """Stdout as JSON, bare or in the verdict's fence."""
        return json.loads(self.stdout.removeprefix(FENCE).removesuffix("```\n"))

    @property
    def rows(self):
        return {row["ref"]: row for row in self.json["criteria"]}

    @property
    def verdicts(self):
        return {ref: row["verdict"] for ref, row in self.rows.items()}


def start_cli(*args, cwd, env=None, **popen):
    """`cwd` is required because the default store lies under it. `env` adds to the environment."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(
        [*COMMAND, *map(str, args)], cwd=cwd, env=os.environ | (env or {}), **pipes | popen
    )


def finish(process, stdin="", timeout=300):
    try:
        stdout, stderr = process.communicate(stdin.encode() if isinstance(stdin, str) else stdin, timeout)
    finally:
        process.kill()
    ran = Ran(process.returncode, (stdout or b"").decode(), stderr.decode())
    assert 'holdout/cli/frame.py", line' not in ran.stderr, f"the command crashed:\n{ran.stderr}"
    return ran


def run_cli(*args, cwd, stdin="", env=None, timeout=300, **popen):
    return finish(start_cli(*args, cwd=cwd, env=env, **popen), stdin, timeout)
