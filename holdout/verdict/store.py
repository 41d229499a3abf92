"""Where verdicts are kept. The app may be able to write here, so nothing that is found is trusted."""

import os
import re
import shutil
import stat
import time
import uuid
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import simplejson

from holdout.errors import SettingsError, StoreError
from holdout.files import write_atomically

DEFAULT_STORE = Path(".faff/holdout")
# It carries no violation: a roll-up would skip it for one, and a sibling's pass would then stand alone.
UNFINISHED = {
    "aggregate": "needs-human",
    "code_blind": True,
    "criteria": [],
    "violations": [],
    "note": "A run began under this key and has not stored its verdict.",
}
_KEY = re.compile(r"(?!.*\.\.)(?!.*\.(?i:json)$)[A-Za-z0-9][A-Za-z0-9._-]{0,199}")


def new_run_id() -> str:
    return f"run-{time.strftime('%Y%m%dT%H%M%SZ', time.gmtime())}-{uuid.uuid4().hex[:8]}"


class Store:
    def __init__(self, key: str, out: Path, run_dir: Path | None = None) -> None:
        if not _KEY.fullmatch(key):
            raise SettingsError(
                f"{key!r} cannot name a verdict. For --issue and --run, use up to 200 ASCII letters, digits "
                "and . _ -, beginning with a letter or digit, with no .. and no .json at the end."
            )
        self.key = key
        self.path = out / f"{key}.json"
        copies = [self.path, *([run_dir / key / "holdout.json"] if run_dir else [])]
        self._copies = [copy.absolute() for copy in copies]
        self._data = b""
        """What each copy should hold. Empty after a failed write, when there should be none."""
        self._way: dict[Path, str | None] = {}
        """Each folder on the way to a copy, from the top down, with its target if it is a link."""
        self._neighbours: dict[str, tuple[int, ...]] = {}
        self._tampered: set[Path] = set()

    def void(self) -> None:
        """Replace an old verdict, if there is one."""
        if any(os.path.lexists(copy) for copy in self._copies):
            self._put(_encoded(UNFINISHED))

    def begin(self) -> None:
        """Prove that the store can be written, and note how it stands before the app is up."""
        self._put(_encoded(UNFINISHED))
        for copy in self._copies:
            for folder in (*reversed(copy.parents), *reversed(copy.resolve().parents)):
                self._way[folder] = _link(folder)
        self._neighbours = self._others()

    def write(self, block: Mapping[str, Any]) -> None:
        try:
            self._clear_the_way()
        finally:
            self._put(_encoded(block))

    def settle(self) -> Iterator[str]:
        """Once the app is gone, put back what was decided. Yields a warning for each thing it found."""
        self._clear_the_way()
        # Written afresh even if it reads the same: its time or a hard link may be the app's doing.
        self._put(self._data or _encoded(UNFINISHED))
        if self._tampered:
            yield (
                f"The store was tampered with while the app was up: {_names(self._tampered)} had changed. "
                "The judge's own verdict has been put back."
            )
        now = self._others()
        if changed := {
            name for name in now | self._neighbours if now.get(name) != self._neighbours.get(name)
        }:
            yield (
                f"Other verdicts in {self.path.parent} appeared, changed or vanished while the app was up: "
                f"{_names(changed)}. Unless another run did that, the app did: do not trust them."
            )

    def _put(self, data: bytes) -> None:
        self._data = data
        try:
            for copy in self._copies:
                write_atomically(copy, data)
        except Exception as error:
            # A full disk still lets a file be removed, and no verdict is safer than an old one.
            # A signal is let through: its handler writes again, and must find the old verdict to replace.
            self._data = b""
            for copy in self._copies:
                with suppress(OSError):
                    copy.unlink()
            if stuck := {copy for copy in self._copies if os.path.isfile(copy)}:  # noqa: PTH113 (never raises)
                raise StoreError(
                    f"{error} An earlier verdict is still in {_names(stuck)}: do not trust it."
                ) from error
            raise

    def _clear_the_way(self) -> None:
        try:
            for folder, link in self._way.items():
                if _link(folder) != link or not (link or folder.is_dir()):
                    self._remove(folder)
                    folder.symlink_to(link) if link else folder.mkdir()
            for copy in self._copies:
                if not os.access(copy.parent, os.R_OK | os.W_OK | os.X_OK):
                    copy.parent.chmod(copy.parent.stat().st_mode | stat.S_IRWXU)
                if self._data and not self._is_intact(copy):
                    self._remove(copy)
        except OSError as error:
            raise StoreError(f"Cannot put the store right at {error.filename}: {error.strerror}.") from error

    def _is_intact(self, copy: Path) -> bool:
        with suppress(OSError):
            found = copy.lstat()
            # Asked first, because a pipe or a huge file in its place must not be read.
            if stat.S_ISREG(found.st_mode) and found.st_size == len(self._data):
                return copy.read_bytes() == self._data
        return False

    def _remove(self, path: Path) -> None:
        self._tampered.add(path)
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)

    def _others(self) -> dict[str, tuple[int, ...]]:
        others: dict[str, tuple[int, ...]] = {}
        for path in self._copies[0].parent.glob("*.json"):
            with suppress(OSError):
                found = path.lstat()
                others[path.name] = (found.st_ino, found.st_size, found.st_ctime_ns)
        others.pop(self.path.name, None)
        return others


def _encoded(block: Mapping[str, Any]) -> bytes:
    # The standard library indents in Python, at half the speed.
    return (simplejson.dumps(block, indent=2) + "\n").encode()


def _link(path: Path) -> str | None:
    return str(path.readlink()) if path.is_symlink() else None


def _names(paths: set[Path] | set[str], most: int = 20) -> str:
    names = sorted(map(str, paths))
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")
