"""The parts of the host's file system that a stack can reach, and which of them give power over the host."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from env_slots.compose.cli import Config

_NEVER = ("/proc", "/sys", "/dev", "/run", "/var/run", "/var/lib/docker", "/var/lib/containerd", "/boot")
_NEVER_WRITABLE = ("/etc", "/usr", "/bin", "/sbin", "/lib", "/lib64", "/var/spool")
_KEY_FOLDERS = ("~/.docker", "~/.ssh")
_HARMLESS = ("/dev/null", "/dev/zero", "/dev/random", "/dev/urandom", "/dev/shm")


@dataclass(frozen=True)
class Bind:
    written: str
    writable: bool

    @property
    def source(self) -> Path:
        return _real(self.written)


@dataclass(frozen=True)
class Host:
    project: Path
    """The compose file's folder."""
    sockets: Sequence[Path]
    leases: Path


def _real(path: str | Path) -> Path:
    return Path(os.path.realpath(Path("/", path)))


def volumes_of(service: Config) -> Iterator[tuple[str, bool]]:
    """Each source, which is a path or a volume's name, and whether it is writable."""
    for volume in service.get("volumes") or ():
        if isinstance(volume, str):
            source, *rest = volume.split(":")
            if rest:
                yield source, "ro" not in rest[-1].split(",")
        elif volume.get("source") and volume.get("type") != "image":
            yield volume["source"], not volume.get("read_only")


def binds_of(service: Config, config: Config) -> Iterator[Bind]:
    volumes = config.get("volumes") or {}
    for source, writable in volumes_of(service):
        if source not in volumes:
            yield Bind(source, writable)
        elif is_bind_backed(options := (volumes[source] or {}).get("driver_opts") or {}):
            yield Bind(str(options.get("device", "/")), writable)
    for kind in ("secrets", "configs"):
        yield from _files(service, config, kind)


def is_bind_backed(options: Config) -> bool:
    return bool({"bind", "rbind"} & {*str(options.get("o", "")).split(",")})


def build_inputs(service: Config, config: Config) -> Iterator[Bind]:
    build = service.get("build") or {}
    for context in (build.get("context", ""), *(build.get("additional_contexts") or {}).values()):
        if context.startswith("/"):
            yield Bind(context, writable=False)
    yield from _files(build, config, "secrets")


def _files(user: Config, config: Config, kind: str) -> Iterator[Bind]:
    for use in user.get(kind) or ():
        entry = (config.get(kind) or {}).get(use if isinstance(use, str) else use["source"]) or {}
        if "file" in entry:
            yield Bind(entry["file"], writable=False)


def power_of(bind: Bind, host: Host) -> str:
    """What power over the host the mount gives, or nothing."""
    source = bind.source
    if any(_real(socket).is_relative_to(source) for socket in host.sockets):
        return "the Docker socket"
    if os.path.exists(source) and source.is_socket():  # noqa: PTH110
        return "a socket of the host"
    if _overlap(source, host.leases):
        return "the judge's leases; FAFF_EVALUATE_STATE can move them"
    if source.is_relative_to(_real(host.project)) or str(source) in _HARMLESS:
        return ""
    keys = [folder for folder in map(os.path.expanduser, _KEY_FOLDERS) if os.path.exists(folder)]  # noqa: PTH110
    # A checkout may itself lie in a system folder, such as /usr/src, and mount its own parent.
    near = _real(host.project).is_relative_to(source) and len(source.parts) > 3
    system = () if near else (*_NEVER, *(_NEVER_WRITABLE if bind.writable else ()))
    return next((f"the host's {folder}" for folder in (*system, *keys) if _overlap(source, folder)), "")


def shown(bind: Bind, files: Sequence[Path]) -> list[Path]:
    return [file for file in files if file.exists() and _overlap(bind.source, file.absolute())]


def _overlap(source: Path, other: str | Path) -> bool:
    return source.is_relative_to(_real(other)) or _real(other).is_relative_to(source)
