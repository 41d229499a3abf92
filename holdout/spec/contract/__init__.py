"""The `contract` dialect: a folder with an OpenAPI document, and a README with Domain Rules."""

from pathlib import Path

from holdout.limits import Limits
from holdout.spec.criterion import Spec


def is_contract(path: Path) -> bool:
    return bool(_openapi_files(path))


def read_contracts(path: Path, *, limits: Limits) -> Spec:
    from holdout.spec.contract.reader import read

    return read(path, _openapi_files(path) if path.is_dir() else [path], limits)


def _openapi_files(folder: Path) -> list[Path]:
    found = [*folder.glob("*openapi*"), *folder.glob("openapi/*openapi*")]
    return sorted(file for file in found if file.suffix in (".yaml", ".yml", ".json"))
