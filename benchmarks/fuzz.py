"""Fuzzes the readers and the grammar with atheris: `pip install -e '.[fuzz]'`, then

    python benchmarks/fuzz.py TARGET [SECONDS]

A clear refusal is fine. Any other exception is a finding: it is printed once with its input, and the
run goes on. libFuzzer itself stops at an input that takes over ten seconds.
"""

import shutil
import sys
import tempfile
import traceback
from contextlib import suppress
from functools import partial
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["holdout"]):
    import holdout.spec.contract.reader
    import holdout.spec.gherkin
    import holdout.spec.markdown
    import holdout.spec.shapeup.reader  # noqa: F401  Imported late, the readers would go uninstrumented.
    from holdout.errors import HoldoutError
    from holdout.limits import Limits
    from holdout.lint.advice import advise
    from holdout.plan.context import read_context
    from holdout.plan.grammar import plan_criterion
    from holdout.plan.world import World
    from holdout.spec.criterion import Criterion
    from holdout.spec.read import read_spec

ROOT = Path(__file__).parents[1]
SAMPLES = ROOT / "tests/spec/samples"
TREE = "docs/shapeup-sdlc/kiln-register/spec"
SCRATCH = Path(tempfile.mkdtemp(prefix="faff-fuzz-"))
OPENAPI = ROOT / "examples/kilns/openapi.yaml"
OPERATIONS = read_context([OPENAPI], (), Limits()).operations
findings = set()


def saved(name, text):
    (SCRATCH / name).write_text(text, encoding="utf-8")
    return SCRATCH / name


def read(dialect, name, text):
    read_spec(saved(name, text), dialect=dialect)


def read_tree(text):
    """The text stands in for the page that it most resembles, and the page is then put back."""
    folder = "contracts" if "source_type" in text else "usecases" if "\nid: UC" in text else "tasks"
    page = min((SCRATCH / "tree" / TREE / folder).glob("[!_]*.md"))
    original = page.read_bytes()
    try:
        page.write_text(text, encoding="utf-8")
        read_spec(SCRATCH / "tree" / TREE)
    finally:
        page.write_bytes(original)


def plan(text):
    criterion = Criterion("scenarios:1", "scenarios:1", text, text, "scenario", "-", 1)
    world = World.of([criterion], OPERATIONS, ["admin"])
    planned = plan_criterion(criterion, world)
    if planned.status != "planned":
        advise(criterion, planned, world)


def texts(*paths):
    return [path.read_text(encoding="utf-8") for path in paths]


def sentences():
    specs = [*ROOT.glob("benchmarks/accuracy/*/spec.md"), OPENAPI.with_name("spec.md"), *SAMPLES.iterdir()]
    return [criterion.body for spec in specs for criterion in read_spec(spec).criteria]


TARGETS = {
    **{
        dialect: (partial(read, dialect, "spec.md"), lambda: texts(*SAMPLES.glob("*.md")))
        for dialect in ("auto", "faff", "speckit", "ears", "openspec", "checklist")
    },
    "gherkin": (partial(read, "gherkin", "spec.feature"), lambda: texts(*SAMPLES.glob("*.feature"))),
    "contract": (partial(read, "contract", "openapi.yaml"), lambda: texts(OPENAPI)),
    "shapeup": (read_tree, lambda: texts(*(ROOT / "examples/shapeup" / TREE).glob("*/*.md"))),
    "grammar": (plan, sentences),
}


def try_one(target, data):
    text = data.decode(errors="ignore").replace("\0", "")
    try:
        with suppress(HoldoutError):
            target(text)
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        if (place := f"{frame.filename}:{frame.lineno}") not in findings:
            findings.add(place)
            print(f"FINDING {place}: {error!r:.200}\n  input: {text!r}", flush=True)


def main(name, seconds="60"):
    target, seeds = TARGETS[name]
    shutil.copytree(ROOT / "examples/shapeup", SCRATCH / "tree")
    (SCRATCH / "corpus").mkdir()
    for number, seed in enumerate(seeds()):
        saved(f"corpus/{number}", seed)
    options = [f"-max_total_time={seconds}", "-timeout=10", f"-artifact_prefix={SCRATCH}/"]
    atheris.Setup([sys.argv[0], str(SCRATCH / "corpus"), *options], partial(try_one, target))
    atheris.Fuzz()


if __name__ == "__main__":
    if not sys.argv[1:] or sys.argv[1] not in TARGETS:
        sys.exit(f"Name a target: {', '.join(TARGETS)}.")
    main(*sys.argv[1:3])
