"""Each way of installing gives a command that works outside the checkout. These use pip's index."""

import shlex
import shutil
import subprocess
import sys
import zipfile

from tests.support.cli import ROOT
from tests.support.tools import missing


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def install_and_judge(source, folder):
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=folder)
    run(sys.executable, "-m", "pip", "--python=venv", "install", "--no-compile", source, cwd=folder)
    shutil.copytree(ROOT / "examples" / "kilns", folder / "kilns")
    args = "--spec", "kilns/spec.md", "--start", f"{shlex.quote(sys.executable)} kilns/app.py"
    assert "meets-spec" in run("venv/bin/faff-evaluate", *args, "--html", "report.html", cwd=folder).stdout


def test_the_wheel(tmp_path):
    run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, ROOT, cwd=tmp_path)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        tops = {name.partition("/")[0] for name in archive.namelist()}
    assert {top for top in tops if not top.endswith(".dist-info")} == {"holdout", "env_slots"}
    install_and_judge(wheel, tmp_path)


def test_an_install_from_git(tmp_path):
    if not (ROOT / ".git").exists():
        missing("this is not a git checkout")
    install_and_judge(f"git+{ROOT.as_uri()}", tmp_path)
