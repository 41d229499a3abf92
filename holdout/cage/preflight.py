"""Checked inside the cage before it gets any plan: it is a container, and the repository is not in it."""

import os
from contextlib import suppress
from pathlib import Path


def repository_root() -> Path:
    here = Path.cwd()
    return next((folder for folder in (here, *here.parents) if (folder / ".git").exists()), here)


def refusals(repository: Path, root: Path = Path("/")) -> list[str]:
    found = [] if _in_container(root) else ["it is not in a container"]
    for folder in dict.fromkeys([repository, repository_root()]):
        if os.path.exists(folder / ".git") or (folder == repository != root and _has_files(folder)):  # noqa: PTH110
            found.append(f"it can see a repository at {folder}")
    return found


def _in_container(root: Path) -> bool:
    with suppress(OSError):
        if b"\0container=" in b"\0" + (root / "proc/1/environ").read_bytes():
            return True
    return (
        bool(os.environ.get("KUBERNETES_SERVICE_HOST"))
        or any((root / mark).exists() for mark in (".dockerenv", "run/.containerenv"))
        or os.environ.get("container", "").lower() not in ("", "0", "false", "no")  # noqa: SIM112
    )


def _has_files(folder: Path) -> bool:
    """A run from /tmp names a folder that every image has, and that shows nothing."""
    with suppress(OSError):
        return any(folder.iterdir())
    return False
