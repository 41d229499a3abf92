"""A first spec and settings file."""

import json
import os
from importlib.resources import files
from pathlib import Path

from holdout.errors import StoreError


def write_starter(spec: Path, config: Path) -> None:
    """Writes both files or neither, and never over one that exists."""
    if spec.resolve() == config.resolve():
        raise StoreError(f"The spec and the settings cannot both be {spec}. Name two files.")
    place = json.dumps(os.path.relpath(spec.resolve(), config.parent.resolve()), ensure_ascii=False)
    texts = {spec: _template("spec.md"), config: _template("settings.yaml").replace('"spec.md"', place)}
    written: list[Path] = []
    for path, text in texts.items():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("x", encoding="utf-8") as file:
                written.append(path)
                file.write(text)
        except OSError as error:
            for ours in written:
                ours.unlink()
            why = "it already exists" if isinstance(error, FileExistsError) else error.strerror
            raise StoreError(
                f"Cannot write {error.filename or path}: {why}. Nothing was changed. "
                "Choose other paths with --spec and --config."
            ) from error


def _template(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")
