"""The variables that the app gets: the caller's, less the judge's secrets, plus the env file's."""

import io
import os
import re
from pathlib import Path

from env_slots.protocol import EnvRequest, SlotUsageError

_PIPELINE_SECRETS = (
    "FAFF_HOLDOUT_CREDENTIALS",
    "GITHUB_TOKEN",
    "GH_TOKEN",
    "ACTIONS_RUNTIME_TOKEN",
    "ACTIONS_ID_TOKEN_REQUEST_TOKEN",
    "CI_JOB_TOKEN",
)


def withheld(request: EnvRequest) -> set[str]:
    return {*request.private_variables, *_PIPELINE_SECRETS} & os.environ.keys()


def app_variables(request: EnvRequest, command: str = "") -> dict[str, str]:
    """A secret that the caller's own `command` names as `$NAME` is handed over on purpose."""
    hidden = withheld(request) - set(re.findall(r"\$\{?(\w+)", command))
    variables = {name: value for name, value in os.environ.items() if name not in hidden}
    if request.env_file:
        _load(request.env_file, variables)
    return variables


def _load(path: Path, variables: dict[str, str]) -> None:
    from dotenv.parser import parse_stream
    from dotenv.variables import parse_variables

    try:
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise SlotUsageError(f"Cannot read the env file {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise SlotUsageError(f"The env file {path} is not UTF-8 text. Save it as UTF-8.") from error
    for line in parse_stream(io.StringIO(text)):
        if line.error or "\0" in line.original.string or "=" in (line.key or ""):
            raise SlotUsageError(f"{path}:{line.original.line} is not a NAME=value line.")
        if line.key and line.value is not None:
            literal = line.original.string.partition("=")[2].lstrip().startswith("'")
            expanded = "".join(atom.resolve(variables) for atom in parse_variables(line.value))
            variables[line.key] = line.value if literal else expanded
        elif line.key and line.key in os.environ:
            variables[line.key] = os.environ[line.key]
