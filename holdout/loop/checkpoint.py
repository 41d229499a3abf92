"""Git checkpoints of the builder's work, without the judge's private files."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

_GIT_SECONDS = 300
_FALLBACK_IDENTITY = ("-c", "user.name=faff-evaluate", "-c", "user.email=faff-evaluate@localhost")


class GitError(Exception):
    """There is no checkpoint, and the loop goes on."""


def changes(private: Sequence[Path]) -> list[Path]:
    """What a checkpoint would take: the changes under the working directory."""
    top = Path(os.fsdecode(_git("rev-parse", "--show-toplevel").removesuffix(b"\n")))
    status = _git("status", "--porcelain", "-z", "--untracked-files=all", "--no-renames", "--", ".")
    # "AD" was staged and then deleted, so it is no change.
    files = [top / os.fsdecode(entry[3:]) for entry in status.split(b"\0") if entry and entry[:2] != b"AD"]
    hidden = [*private, *(each.resolve() for each in private)]
    return [file for file in files if not any(map(file.is_relative_to, hidden))]


def commit(message: str, private: Sequence[Path]) -> str:
    """Returns the commit's short hash. What else the builder staged stays out of it."""
    files = changes(private)
    from_stdin = ("--pathspec-from-file=-", "--pathspec-file-nul")
    if present := [file for file in files if os.path.lexists(file)]:
        _git("add", *from_stdin, paths=present)
    try:
        _git("var", "GIT_COMMITTER_IDENT")
        identity: tuple[str, ...] = ()
    except GitError:
        identity = _FALLBACK_IDENTITY
    _git(*identity, "commit", "--only", "--allow-empty", "--message", message, *from_stdin, paths=files)
    return _git("rev-parse", "--short", "HEAD").decode().strip()


def _git(*arguments: str, paths: Sequence[Path] = ()) -> bytes:
    try:
        done = subprocess.run(
            ["git", "--literal-pathspecs", *arguments],
            input=b"\0".join(map(os.fsencode, paths)),
            capture_output=True,
            timeout=_GIT_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise GitError(f"git did not run: {error}") from error
    if done.returncode:
        raise GitError((done.stderr or done.stdout).decode(errors="replace").strip())
    return done.stdout
