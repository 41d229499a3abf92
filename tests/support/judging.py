"""A folder in which the real command judges the toy app."""

import json
import shlex
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from tests.support.cli import run_cli, start_cli
from tests.support.contracts import example

TOY_APP = Path(__file__).with_name("toy_app.py")
START = shlex.join([sys.executable, "-S", str(TOY_APP)])
MET, UNMET, HANGS = (f"GET /{path} MUST return 200" for path in ("ok", "broken", "hang"))
PARTIAL = "GET /ok MUST return 200 and feel snappy"
UNPLANNED = "The app MUST spark joy"
PROSE = "The code is tidy"


class Folder:
    def __init__(self, path, *items):
        path.mkdir(exist_ok=True)
        self.path, self.verdict = path, path / ".faff/holdout/K-1.json"
        self.spec(*items)

    def spec(self, *items):
        (self.path / "spec.md").write_text("## DONE\n\n" + "".join(f"- [ ] {item}\n" for item in items))

    def judge(self, *args, start=START, **options):
        return run_cli(*self._args(start), *args, cwd=self.path, **options)

    def begin(self, *args, start=START, **options):
        return start_cli(*self._args(start), *args, cwd=self.path, **options)

    def with_an_old_pass(self):
        self.verdict.parent.mkdir(parents=True, exist_ok=True)
        self.verdict.write_text(json.dumps(example("holdout-verdict.meets-spec")))
        return self

    @property
    def stored(self):
        return json.loads(self.verdict.read_text())

    @property
    def requests(self):
        log = self.path / "requests.log"
        return [path for path in log.read_text().split() if path != "/"] if log.exists() else []

    @property
    def started(self):
        return any(self.path.glob("*.pid"))

    @property
    def running(self):
        """The processes that work in this folder."""
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                found += [process] if process.cwd() == str(self.path) else []
        return found

    def _args(self, start):
        return "--spec", "spec.md", "--issue", "K-1", *(("--start", start) if start else ())


def with_last_words(script):
    """A start command that runs `script` during the teardown, whichever process is told to end first."""
    return f"trap 'trap \"\" TERM; {script}; exit' TERM; {START} & while :; do sleep 9 & wait; done"


def eventually(condition, seconds=60):
    end = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < end, "it never came true"
        time.sleep(0.005)
