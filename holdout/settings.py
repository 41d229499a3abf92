"""Every option of a run. The names are the command line's, with underscores."""

import dataclasses
import difflib
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_origin

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from holdout.actors import Actor
from holdout.errors import SettingsError
from holdout.limits import Limits
from holdout.settings_file import SLOT_OF_OPTION, slot_called

Seconds = Annotated[float, Field(gt=0, le=7 * 24 * 3600)]
_HEADER = re.compile(r"[\w!#$%&'*+.^`|~-]+:[\t -~]*", re.ASCII)
_RIVALS = (("model", "planner_command"), ("cage", "start"))
_NEEDS = {"frozen": "plans", "run_dir": "issue"}


class Settings(BaseModel):
    """Raises HoldoutError for a value that is wrong, or options that cannot go together."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, defer_build=True, coerce_numbers_to_str=True, protected_namespaces=()
    )

    config: Path | None = None
    """Where these came from, to be kept from the app and the builder. Naming it here loads nothing."""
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
    planner_timeout: Seconds = 120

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

    header: tuple[str, ...] = Field(default=(), repr=False)
    actors: dict[str, Actor] = {}
    browser: Literal["cli", "none"] = "cli"
    chromium: Path | None = None
    jobs: int = Field(default=1, ge=1, le=1024)
    timeout: Seconds = 10
    ready_timeout: Seconds = 120
    deadline: Seconds = 1800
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
    github: bool = False
    hide_holdouts: bool = False

    @property
    def headers(self) -> dict[str, str]:
        return {name: value.strip() for name, _, value in (line.partition(":") for line in self.header)}

    @property
    def share(self) -> tuple[int, int]:
        """Which share this run takes, from 1, and of how many."""
        index, count = (self.shard or "1/1").split("/")
        return int(index), int(count)

    @field_validator("*", mode="before")
    @classmethod
    def _as_people_write_it(cls, value: Any, info: Any) -> Any:
        if get_origin(cls.model_fields[info.field_name].annotation) is not tuple:
            return _filled(value)
        items = value if isinstance(value, list | tuple) else [value]
        if info.field_name == "dimensions":
            return [name for item in items for name in str(item).replace(",", " ").split()]
        if info.field_name == "header":
            # Without quotes, YAML reads `X-Key: value` as a mapping.
            return [line for item in items for line in _header_lines(item)]
        return [_filled(item) for item in items]

    @field_validator("header")
    @classmethod
    def _headers_are_well_formed(cls, lines: tuple[str, ...]) -> tuple[str, ...]:
        if not all(_HEADER.fullmatch(line) and line.partition(":")[2].strip() for line in lines):
            raise ValueError("write it as 'NAME: VALUE', on one line of ASCII, with a value")
        if len({line.partition(":")[0].lower() for line in lines}) < len(lines):
            raise ValueError("one name is given twice; join its values")
        return lines

    @field_validator("shard")
    @classmethod
    def _shard_is_a_share(cls, shard: str | None) -> str | None:
        found = re.fullmatch(r"([0-9]{1,5})/([0-9]{1,5})", shard or "1/1")
        if not (found and 1 <= int(found[1]) <= int(found[2])):
            raise ValueError("write it as I/N with I from 1 to N, such as 2/4")
        return shard

    @field_validator("limits")
    @classmethod
    def _limits_are_positive(cls, limits: Limits) -> Limits:
        for name, value in dataclasses.asdict(limits).items():
            if not 0 < value < 2**40:
                raise ValueError(f"{name} must be above 0 and below 2^40")
        return limits

    @model_validator(mode="wrap")
    @classmethod
    def _says_what_is_wrong(cls, options: Any, validate: Callable[[Any], Self]) -> Self:
        try:
            settings = validate(options)
        except ValidationError as error:
            # The cause is dropped because it quotes the input, which may be a secret.
            raise SettingsError("\n".join(map(_complaint, error.errors()))) from None
        _check_together(settings)
        return settings


def validated(options: Mapping[str, Any]) -> Settings:
    """`spec` and `json` may stand in the settings file, but only the command line acts on them."""
    return Settings.model_validate({name: options[name] for name in options.keys() - {"spec", "json"}})


def _filled(value: Any) -> Any:
    if isinstance(value, str) and (not value.strip() or "\0" in value):
        raise ValueError("it is blank, as when a variable is unset, or holds a NUL")
    return value


def _header_lines(item: Any) -> list[Any]:
    if isinstance(item, dict):
        return [f"{name}: {'' if value is None else value}" for name, value in item.items()]
    return [item]


def _complaint(error: Mapping[str, Any]) -> str:
    place = [part for part in error["loc"] if isinstance(part, str)]
    name = ".".join(place)
    if error["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
        known = [*Settings.model_fields, *(f"limits.{limit.name}" for limit in dataclasses.fields(Limits))]
        close = difflib.get_close_matches(name, known, n=1)
        return f"There is no setting `{name}`. " + (f"Did you mean `{close[0]}`?" if close else "Remove it.")
    problem = error["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    return f"Bad {_flag(name) if len(place) == 1 else name}: {problem.rstrip('.')}."


def _check_together(settings: Settings) -> None:
    envs = [option for option in SLOT_OF_OPTION if getattr(settings, option)]
    if len(envs) > 1:
        raise SettingsError(f"{' and '.join(map(_flag, envs))} each choose the env. Give one of them.")
    slot = slot_called(settings.slot or "")
    if envs and slot in SLOT_OF_OPTION.values() and slot != SLOT_OF_OPTION[envs[0]]:
        raise SettingsError(f"--slot {settings.slot} does not take {_flag(envs[0])}. Give one of them.")
    for one, other in _RIVALS:
        if getattr(settings, one) and getattr(settings, other):
            raise SettingsError(f"{_flag(one)} cannot go with {_flag(other)}. Give one of them.")
    for option, needed in _NEEDS.items():
        if getattr(settings, option) and not getattr(settings, needed):
            raise SettingsError(f"{_flag(option)} needs {_flag(needed)}.")


def _flag(name: str) -> str:
    return name if name in ("actors", "limits") else "--" + name.replace("_", "-")
