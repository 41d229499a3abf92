"""A copy of the example Shape Up tree, to edit and to judge."""

import shlex
import shutil
import sys

from holdout.spec.read import read_spec
from tests.support.cli import ROOT, run_cli

KILNS = shlex.join([sys.executable, "-B", str(ROOT / "examples/kilns/app.py")])


class ExampleTree:
    def __init__(self, folder):
        self.project = folder / "project"
        shutil.copytree(ROOT / "examples/shapeup", self.project)
        self.spec = self.project / "docs/shapeup-sdlc/kiln-register/spec"
        self.state = self.project / ".shapeup-sdlc/kiln-register"
        self.task = self.spec / "tasks/TASK-001-register-kilns.md"
        self.use_case = self.spec / "usecases/UC-RegisterKiln.md"
        self.contract = self.spec / "contracts/kilns.contract.md"
        self.dimensions = self.project / "dimensions"

    def read(self, **options):
        return read_spec(self.spec, **options)

    def bodies(self, **options):
        return {criterion.ref: criterion.body for criterion in self.read(**options).criteria}

    def judge(self, *args, defect="", start=KILNS):
        spec = self.spec.relative_to(self.project)
        env = {"KILNS_DEFECT": defect}
        return run_cli("--spec", spec, "--start", start, *args, cwd=self.project, env=env)

    def report(self, name="TASK-001"):
        return (self.state / f"evaluation/EVAL-{name}.md").read_text(encoding="utf-8")

    def add_dimension(self, name, threshold, *statements, front="enabled: true"):
        rules = "".join(
            f"- id: X-{number}\n  statement: '{statement}'\n  probe: cmd\n"
            for number, statement in enumerate(statements, 1)
        )
        text = f"---\nid: {name}\nhard_threshold: {threshold}\n{front}\n---\n## Criteria\n{rules}"
        (self.dimensions / f"{name}.md").write_text(text, encoding="utf-8")


def edit(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")
