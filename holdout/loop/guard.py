"""What the builder must leave alone, and what it must not be shown."""

import hashlib
from collections.abc import Iterable, Mapping
from pathlib import Path

from holdout.settings import Settings
from holdout.spec.criterion import Spec
from holdout.spec.shapeup.reader import TreeSpec

_SPEC_SUFFIXES = (".md", ".feature", ".yaml", ".yml", ".json")


class Guard:
    def __init__(self, spec: Spec, settings: Settings) -> None:
        self._folders = [
            each for each in (Path(spec.path), settings.dimensions_dir) if each and each.is_dir()
        ]
        if isinstance(spec, TreeSpec):
            self._folders = [
                spec.tree.root / name for name in ("tasks", "usecases", "contracts")
            ] + self._folders[1:]
        # A folder that holds the working directory holds the app too, so only its spec files are watched.
        self._folders = [each for each in self._folders if not Path.cwd().is_relative_to(each.resolve())]
        named = (settings.config, settings.plans, settings.waivers, settings.criteria)
        self._files = _resolved([*spec.files, *settings.context, *named])
        tasks = [task.page.path for task in spec.tree.judged] if isinstance(spec, TreeSpec) else []
        self.graded = _resolved([settings.criteria, *tasks])
        """What the judge itself writes to in every round."""
        self.plans = _resolved([None if settings.frozen else settings.plans])
        """What it writes to in the first."""
        holdouts = [Path(criterion.file) for criterion in spec.criteria if criterion.holdout]
        reports = (settings.out, settings.run_dir, settings.html, settings.junit)
        self.revealing = _resolved([*holdouts, settings.plans, *reports]) if holdouts else []
        """Where holdout scenarios can be read."""
        self.private = _resolved([*holdouts, settings.plans, *reports, settings.env_file])
        """What no checkpoint may hold."""

    def fingerprints(self) -> dict[str, str]:
        within = [
            file for folder in self._folders for file in folder.rglob("*") if file.suffix in _SPEC_SUFFIXES
        ]
        unwritten = [file for file in _resolved(within) if not any(map(file.is_relative_to, self.private))]
        return {str(file): fingerprint(file) for file in (*self._files, *unwritten)}

    def edited(self, before: Mapping[str, str], excused: Iterable[Path]) -> list[str]:
        now = self.fingerprints()
        files = {*now, *before} - set(map(str, excused))
        return sorted(file for file in files if now.get(file) != before.get(file))


def fingerprint(file: Path) -> str:
    try:
        # Asked first, because reading a pipe would never end.
        if not file.is_file():
            return "absent"
        with file.open("rb") as opened:
            return hashlib.file_digest(opened, "sha256").hexdigest()
    except OSError:
        return "unreadable"


def digest_of(spec: Spec) -> str:
    """Of what is asked. It holds where the bytes cannot: the judge itself annotates Shape Up tasks."""
    asked = [(each.ref, each.body, each.background, each.blocker, each.tags) for each in spec.criteria]
    return hashlib.sha256(ascii((asked, spec.defects)).encode()).hexdigest()


def _resolved(paths: Iterable[Path | None]) -> list[Path]:
    # Links are not followed, so that pointing one elsewhere shows as an edit.
    return list(dict.fromkeys(path.absolute().parent.resolve() / path.name for path in paths if path))
