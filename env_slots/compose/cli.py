"""Compose's command line: the `docker compose` plugin, or a standalone `docker-compose` from 1.29 on."""

import json
import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from env_slots.leases import Lease
from env_slots.protocol import EnvNotReady, EnvRequest, SlotUsageError
from env_slots.shell import Finished, begin, tail, through_shell
from env_slots.variables import app_variables, withheld

Config = dict[str, Any]

_DEFAULT_FILES = ("compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml")
_CONFIG_SECONDS = 60
_NO_COMPOSE = (
    "Neither `docker compose` nor `docker-compose` is installed. Install Docker Compose, "
    "or judge without Docker by --start or --url."
)
_UNSET = re.compile(r'The \\?"?(\w+)\\?"? variable is not set')


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    """Compose writes YAML 1.2, in which a bare `=` and a date are plain text."""


for _tag in ("value", "timestamp"):
    _Loader.add_constructor(f"tag:yaml.org,2002:{_tag}", lambda loader, node: loader.construct_scalar(node))


class ComposeCli:
    def __init__(self, request: EnvRequest, address: str) -> None:
        self._request, self.address = request, address
        self.folder = _project_folder(request.compose)
        self._variables = app_variables(request) | {"DOCKER_HOST": address, "COMPOSE_ANSI": "never"}
        self._variables.pop("DOCKER_CONTEXT", None)
        self._program = _find_compose()
        self._legacy = False

    def resolving(self, lease: Lease) -> Callable[[], Config]:
        """Call the result to wait for the files, merged, with variables filled in and paths made absolute."""
        files = [f"--file={file.absolute()}" for file in self._request.compose]
        command = [*self._program, "-p", lease.ref, *files, "config"]
        wait = begin(lease, command, self._variables, _CONFIG_SECONDS)
        return lambda: self._config_from(wait())

    def _config_from(self, done: Finished) -> Config:
        said = tail(done.stderr)
        for name in sorted(withheld(self._request) & set(_UNSET.findall(said))):
            self._request.warn(
                f"The stack uses ${name}, a secret of the judge's, so it gets a blank instead."
            )
        if done.failure and self._program[1:] and not _has_plugin(self._program[0]):
            raise EnvNotReady(_NO_COMPOSE)
        if done.failure:
            why = " ".join(line.strip() for line in said.splitlines() if not _UNSET.search(line))[-600:]
            raise EnvNotReady(f"Compose cannot read the compose file, so mend it: {why or done.failure}")
        try:
            config: Config = yaml.load(done.stdout.read_bytes(), _Loader)
            services = config["services"] or {}
        except (yaml.YAMLError, LookupError, TypeError) as error:
            raise EnvNotReady("Compose found no services in the compose file.", said) from error
        self._legacy = "name" not in config
        config = _map_text(config, lambda text: text.replace("$$", "$"))
        active = {name for name, service in services.items() if self._is_active(service)}
        config["services"] = {name: config["services"][name] for name in services if name in active}
        return {key: value for key, value in config.items() if not key.startswith("x-")}

    def up(self, lease: Lease, config: Config) -> "subprocess.Popen[bytes]":
        """Start exactly this config: every `$` is escaped, so nothing in it is expanded again."""
        text = json.dumps(_map_text(config, lambda text: text.replace("$", "$$")), ensure_ascii=False)
        file = lease.write("compose.json", text)
        compose = [*self._program, "-p", lease.ref, f"--project-directory={self.folder}", f"--file={file}"]
        command = [*compose, "up", "--detach", "--build"]
        if self._legacy and any("build" in service for service in config["services"].values()):
            # 1.29 would try to pull an image that a later service is still to build.
            steps = [*compose, "build"], [*compose, "up", "--detach", "--no-build"]
            command = through_shell(" && ".join(map(shlex.join, steps)))
        return lease.spawn(command, self._variables, lease.compose_log)

    def _is_active(self, service: Config) -> bool:
        """Compose 1.29 lists the services of every profile."""
        wanted = self._variables.get("COMPOSE_PROFILES", "").split(",")
        return not self._legacy or not service.get("profiles") or bool({*wanted} & {*service["profiles"]})


def _project_folder(files: tuple[Path, ...]) -> Path:
    for file in files:
        if not file.is_file():
            raise SlotUsageError(f"There is no compose file at {file}. Check the path given to --compose.")
    if not files and "COMPOSE_FILE" not in os.environ and not any(map(os.path.isfile, _DEFAULT_FILES)):
        raise SlotUsageError(
            "There is no compose file in this folder. Say how to run the app with --compose, --start, "
            "--url or --env-handle."
        )
    return files[0].absolute().parent if files else Path.cwd()


def _find_compose() -> list[str]:
    if named := os.environ.get("FAFF_EVALUATE_COMPOSE"):
        if not shutil.which(named):
            raise SlotUsageError(f"FAFF_EVALUATE_COMPOSE names {named}, which is not a program.")
        return [named]
    docker, standalone = shutil.which("docker"), shutil.which("docker-compose")
    # With nothing to fall back on, the plugin need not be looked for until it fails.
    if docker and (not standalone or _has_plugin(docker)):
        return [docker, "compose"]
    if standalone:
        return [standalone]
    raise EnvNotReady(_NO_COMPOSE)


def _has_plugin(docker: str) -> bool:
    with suppress(OSError, subprocess.SubprocessError):
        version = [docker, "compose", "version"]
        subprocess.run(version, stdin=subprocess.DEVNULL, capture_output=True, timeout=20, check=True)
        return True
    return False


def _map_text(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _map_text(member, change) for key, member in value.items()}
    if isinstance(value, list):
        return [_map_text(element, change) for element in value]
    return change(value) if isinstance(value, str) else value
