"""Reading the user's files, and writing ours so that no reader sees half of one."""

import os
import sys
import uuid
from pathlib import Path

from holdout.errors import SpecError, StoreError

VERSION = 1
"""Of every file format of our own."""


def read_text(path: str | Path, max_bytes: int) -> str:
    """The file's text with its line ends untouched; `-` is stdin."""
    try:
        with sys.stdin.buffer if str(path) == "-" else Path(path).open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise SpecError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    if len(data) > max_bytes:
        raise SpecError(f"{path} is over {max_bytes} bytes. Split it, or raise limits.spec_bytes.")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise SpecError(f"{path}:{line} is not UTF-8 text. Save the file as UTF-8.") from error
    if "\0" in text:
        raise SpecError(f"{path} holds NUL bytes, as UTF-16 and binary files do. Save it as UTF-8.")
    return text


def check_version(version: object, source: str | Path) -> None:
    if str(version) != str(VERSION):
        raise SpecError(
            f"{source} has version {version}, and this faff-evaluate reads version {VERSION}. "
            "Upgrade faff-evaluate, or mend the file."
        )


def write_atomically(path: Path, data: bytes) -> None:
    # The draft's name must not end in .json: faff reads every such file in the store as a verdict.
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise StoreError(f"Cannot write {path}: {error.strerror}.") from error
