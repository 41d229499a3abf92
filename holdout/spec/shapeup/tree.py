"""Finds a tree's files, and the tasks that this run judges."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from holdout.errors import SpecError
from holdout.limits import Limits
from holdout.spec.page import Page, read_page
from holdout.spec.read import read_source
from holdout.spec.shapeup.tables import Method, methods_in
from holdout.spec.shapeup.tasks import Task, task_of

_BOX = re.compile(r"^[ \t]*+[-*+] \[[ xX]\]", re.MULTILINE)
_NOT_A_SERVICE = ("third-party-api", "offline-storage")


@dataclass(frozen=True)
class Tree:
    root: Path
    state: Path
    """The folder of run-state.md and evaluation/."""
    slug: str
    subject: str
    """The task's id, or `FEATURE-<slug>`."""
    tasks: list[Task]
    """Every task that was not cut."""
    judged: list[Task]
    use_cases: list[Page]
    contracts: list[Page]
    """Those that the judged tasks touch."""
    all_methods: list[Method]
    summaries: list[Page]
    run_state: Page | None
    files: list[Path]
    warnings: list[str]

    @property
    def is_feature(self) -> bool:
        return self.subject.startswith("FEATURE-")

    @cached_property
    def methods(self) -> list[Method]:
        files = {str(page.path) for page in self.contracts}
        return [method for method in self.all_methods if method.endpoint.file in files]


def _refuse_past_limits(root: Path, size: int, boxes: int, limits: Limits) -> None:
    """Before any parsing. Not every checkbox is a criterion, so they get twice the room."""
    if size > limits.spec_bytes:
        raise SpecError(f"{root} holds over {limits.spec_bytes} bytes. Raise limits.spec_bytes.")
    if boxes > (most := 2 * max(limits.criteria, Limits.criteria)):
        raise SpecError(f"{root} has over {most} checkboxes. Split it, or raise limits.criteria.")


def load_tree(path: Path, task_id: str | None, feature: str | None, limits: Limits) -> Tree:
    root = _root(path, feature)
    state = _state_folder(root)

    size = boxes = 0

    def pages(folder: Path, pattern: str) -> list[Page]:
        nonlocal size, boxes
        files = sorted(folder.glob(pattern))
        for file in files:
            text = read_source(file, limits)
            size, boxes = size + len(text.encode()), boxes + len(_BOX.findall(text))
            _refuse_past_limits(root, size, boxes, limits)
        return [read_page(file, limits) for file in files]

    tasks = [
        task_of(page) for page in pages(root / "tasks", "[!_.]*.md") or pages(state / "tasks", "[!_.]*.md")
    ]
    if not tasks:
        raise SpecError(f"{root} has no tasks/TASK-*.md. Give --spec the spec folder of a Shape Up tree.")
    run_state = next(iter(pages(state, "run-state.md")), None)
    slugs = [page.value("feature") for page in (run_state, tasks[0].page) if page and page.value("feature")]
    slugs.append(root.resolve().parent.name)
    if feature and feature not in slugs:
        raise SpecError(f"{root} is the tree of {slugs[0]}, not of {feature}. Check --spec and --feature.")
    slug = re.sub(r"[^\w.-]+", "-", feature or slugs[0])
    live = [task for task in tasks if task.status != "cut"]
    judged = [_chosen(tasks, task_id)] if task_id else live
    warnings = [] if run_state else [f"There is no {state / 'run-state.md'}, so the run is not logged there."]
    warnings += [
        f"{task.id} has the status {task.status or 'none'}, not in-progress or done."
        + ("" if task in judged else " It is not judged.")
        for task in (judged if task_id else tasks)
        if task.status not in ("in-progress", "done")
    ]
    use_cases, contracts = pages(root / "usecases", "[!_.]*.md"), pages(root / "contracts", "[!_.]*.md")
    summaries = pages(root, "_index.md") + pages(root, "scope-summary.md")
    services = [page for page in contracts if page.value("source_type") not in _NOT_A_SERVICE]
    return Tree(
        root,
        state,
        slug,
        judged[0].id if task_id else f"FEATURE-{slug}",
        live,
        judged,
        use_cases,
        [page for page in contracts if not task_id or touches(judged[0], page)],
        [method for page in services for method in methods_in(page)],
        summaries,
        run_state,
        [page.path for page in (*(task.page for task in tasks), *use_cases, *contracts, *summaries)],
        warnings,
    )


def touches(task: Task, contract: Page) -> bool:
    return links(task.text, contract) or contract.value("repository") in task.page.values("repositories")


def links(text: str, contract: Page) -> bool:
    name = re.escape(contract.path.stem.removesuffix(".contract"))
    return bool(re.search(rf"contracts/{name}(?![\w-])|\[\[{name}\.contract", text))


def _root(path: Path, feature: str | None) -> Path:
    """With --feature, the project's root will do."""
    if not path.is_dir():
        raise SpecError(f"{path} is not a folder. Give --spec the spec folder of a Shape Up tree.")
    below = (
        [path / base / feature / "spec" for base in ("docs/shapeup-sdlc", "shapeup", "")] if feature else []
    )
    return next((each for each in (*below, path / "spec") if each.is_dir()), path)


def _state_folder(root: Path) -> Path:
    feature = root.resolve().parent
    if feature.parent.name == "shapeup-sdlc" and feature.parent.parent.name == "docs":
        separate = feature.parents[2] / ".shapeup-sdlc" / feature.name
    elif feature.parent.name == "shapeup":
        separate = feature.parents[1] / ".shapeup" / feature.name
    else:
        separate = root
    # Older trees keep their state beside the spec.
    return next((each for each in (separate, root, feature) if (each / "run-state.md").is_file()), separate)


def _chosen(tasks: list[Task], task_id: str) -> Task:
    found = [task for task in tasks if task_id.lower() in (task.id.lower(), task.page.path.stem.lower())]
    if len(found) > 1:
        names = ", ".join(task.page.path.stem for task in found)
        raise SpecError(f"Several files are {task_id}: {names}. Give --task one of these names.")
    if not found:
        raise SpecError(f"There is no task {task_id}. The tasks are: {', '.join(task.id for task in tasks)}.")
    return found[0]
