"""Every option of a run. The names are the command line's, with underscores."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, PositiveFloat, PositiveInt

from holdout.actors import Actor
from holdout.limits import Limits


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    dialect: str = "auto"
    task: str | None = None
    feature: str | None = None
    dimensions: tuple[str, ...] = ()
    dimensions_dir: Path | None = None
    only: tuple[str, ...] = ()
    shard: str | None = None
    tiered: bool = False

    context: tuple[Path, ...] = ()
    plans: Path | None = None
    frozen: bool = False
    model: str | None = None
    model_url: str | None = None
    planner_command: str | None = None
    planner_timeout: PositiveFloat = 120

    compose: tuple[Path, ...] = ()
    service: str | None = None
    start: str | None = None
    url: str | None = None
    env_handle: Path | None = None
    env_command: str | None = None
    slot: str | None = None
    env_file: Path | None = None
    seed: str | None = None
    health: str | None = None
    allow_privileged: bool = False
    keep: bool = False
    cage: bool = False
    image: str | None = None

    header: tuple[str, ...] = ()
    actors: dict[str, Actor] = {}
    browser: Literal["cli", "none"] = "cli"
    chromium: Path | None = None
    jobs: PositiveInt = 1
    timeout: PositiveFloat = 10
    ready_timeout: PositiveFloat = 120
    deadline: PositiveFloat = 1800
    limits: Limits = Limits()

    issue: str | None = None
    run: str | None = None
    run_dir: Path | None = None
    out: Path = Path(".faff/holdout")
    junit: Path | None = None
    html: Path | None = None
    feedback: Path | None = None
    criteria: Path | None = None
    waivers: Path | None = None
    strict: bool = False


def validated(options):  # type: ignore[no-untyped-def]
    return Settings(**{name: value for name, value in options.items() if name not in ("spec", "json")})
