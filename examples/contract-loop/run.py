"""Puts two bugs into a copy of the kilns service, and lets the loop mend them: `run.py [FOLDER]`."""

import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from builder import BUGS

HERE = Path(__file__).resolve().parent


def main() -> int:
    project = Path(sys.argv[1] if len(sys.argv) > 1 else tempfile.mkdtemp(prefix="contract-loop-"))
    shutil.copytree(HERE / "contracts", project / "contracts")
    for name in ("app.py", "migrate.py", "page.html"):
        shutil.copy(HERE.parent / "kilns" / name, project)
    source = (project / "app.py").read_text(encoding="utf-8")
    for _, broken, mended in BUGS:
        source = source.replace(mended, broken)
    (project / "app.py").write_text(source, encoding="utf-8")

    git = ["git", "-C", str(project), "-c", "user.name=example", "-c", "user.email=example@localhost"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Start with two bugs"]):
        subprocess.run([*git, *step], check=True)
    loop = [
        *(sys.executable, "-m", "holdout", "loop", "--spec", "contracts", "--criteria", "criteria.json"),
        *("--start", shlex.join([sys.executable, "-B", "app.py"])),
        *("--builder", shlex.join([sys.executable, str(HERE / "builder.py")])),
    ]
    code = subprocess.run(loop, cwd=project, stdout=subprocess.DEVNULL).returncode
    subprocess.run([*git, "--no-pager", "log", "--oneline"], check=True)
    print(f"PROGRESS.md and criteria.json are in {project}")
    return code


if __name__ == "__main__":
    sys.exit(main())
