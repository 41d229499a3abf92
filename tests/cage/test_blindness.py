"""Outside a cage, the judge is blind because it does not look."""

import shlex
import shutil
import subprocess
import sys

import pytest

from env_slots.conformance import APP
from tests.support.docker import app_service, compose_file

AUDITED = """
import atexit, os, runpy, sys
seen = set()
def note(event, args):
    if event in ("open", "os.listdir", "os.scandir") and isinstance(args[0], (str, bytes, os.PathLike)):
        seen.add(os.path.abspath(os.fsdecode(args[0])))
sys.addaudithook(note)
atexit.register(lambda: print(*(f"opened {path}" for path in seen), sep="\\n", file=sys.stderr))
runpy.run_module("holdout", run_name="__main__")
"""


@pytest.mark.parametrize("slot", ["process", pytest.param("compose", marks=pytest.mark.docker)])
def test_the_judge_opens_the_spec_and_no_file_of_the_apps(tmp_path, slot):
    checkout = tmp_path / "checkout"
    shutil.copytree(APP.parent, checkout)
    (checkout / "spec.md").write_text("## Done\n\n- [ ] `GET /health` MUST return 200.\n")
    if slot == "compose":
        how = "--compose", compose_file(checkout, app=app_service(volumes=["./app.py:/app.py"]))
    else:
        how = "--start", shlex.join([sys.executable, "app.py"])
    command = [sys.executable, "-P", "-c", AUDITED, "--spec", "spec.md", "--out", tmp_path / "out", *how]
    ran = subprocess.run(command, cwd=checkout, capture_output=True, text=True, timeout=200)
    assert ran.returncode == 0, ran.stderr
    assert [line for line in ran.stderr.splitlines() if line.startswith(f"opened {checkout}")] == [
        f"opened {checkout / 'spec.md'}"
    ]
