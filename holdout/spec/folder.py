"""The spec files in a folder."""

import os
from pathlib import Path

from holdout.errors import SpecError

_MAIN_FILES = {"spec.md", "requirements.md", "proposal.md"}
# Spec Kit, Kiro and OpenSpec keep the builder's working papers beside the spec.
_WORKING_PAPERS = {
    *("tasks.md", "plan.md", "design.md", "research.md", "quickstart.md", "data-model.md", "proposal.md"),
    *("checklists", "contracts"),
}
_NEVER = {"node_modules", "agents.md", "claude.md", "changelog.md"}


def spec_files(folder: Path) -> list[Path]:
    found = []
    for parent, folders, files in os.walk(folder, onerror=_refuse):
        left_out = _NEVER | (_WORKING_PAPERS if _MAIN_FILES & set(files) else set())
        if Path(parent).name == "changes":
            left_out.add("archive")
        folders[:] = [name for name in folders if not name.startswith(".") and name.lower() not in left_out]
        found += [
            Path(parent, name)
            for name in files
            if name.lower().endswith((".md", ".markdown", ".feature"))
            and not name.startswith(".")
            and name.lower() not in left_out
        ]
    return sorted(found)


def _refuse(error: OSError) -> None:
    raise SpecError(f"Cannot read {error.filename}: {error.strerror}. Check its permissions.") from error
