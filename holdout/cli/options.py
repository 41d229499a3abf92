"""Option groups for the main job and the subcommands, and the Settings that they add up to.

No option has a default or a type here: `Settings` holds both, so that the settings file and the
command line are read alike.
"""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

import click

from holdout.limits import Limits

if TYPE_CHECKING:
    from holdout.settings import Settings

F = TypeVar("F", bound=Callable[..., Any])


def _group(*members: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        for member in reversed(members):
            function = member(function)
        return function

    return decorate


def _option(usage: str, text: str, **more: Any) -> Callable[[F], F]:
    name, _, metavar = usage.partition(" ")
    return click.option(name, metavar=metavar or None, is_flag=None if metavar else True, help=text, **more)


_SPEC_HELP = "The spec: a file, a folder, or - for stdin."

_CONFIG = "--config FILE", "Settings: any option, the actors and the limits."


def _default_to_its_spec(ctx: click.Context, _: click.Parameter, config: str | None) -> str | None:
    if config:
        from holdout.settings_file import layered

        found = layered(config, {})
        ctx.default_map = {name: str(found[name]) for name in ("spec", "dialect") if name in found}
    return config


config_option = _group(_option(*_CONFIG))
spec_config_option = _group(_option(*_CONFIG, is_eager=True, callback=_default_to_its_spec))
"""For a subcommand that reads a spec: the file may say which, as it does for the main job."""
_reading_options = _group(
    _option(
        "--dialect NAME",
        "auto (default), faff, gherkin, speckit, ears, openspec, checklist, shapeup or contract.",
    ),
    _option("--task ID", "The task of a Shape Up tree."),
    _option("--feature SLUG", "The feature of a Shape Up tree."),
)
spec_options = _group(_option("--spec PATH", _SPEC_HELP, required=True), _reading_options)
planning_options = _group(
    _option(
        "--context FILE", "OpenAPI or Markdown that says how to call the app. Repeatable.", multiple=True
    ),
    _option("--plans FILE", "Use and update this plan file."),
    _option("--frozen", "Never plan anew or write the plan file."),
    _option("--model PROVIDER:NAME", "The model that plans what the grammar cannot."),
    _option("--model-url URL", "The model server's base URL."),
    _option("--planner-command COMMAND", "A program that plans: the request on stdin, plans on stdout."),
    _option("--planner-timeout S", "Seconds for one call to the planner (120)."),
)
env_options = _group(
    _option("--compose FILE", "Provision this compose stack. Repeatable.", multiple=True),
    _option("--service NAME", "The primary service, when several publish HTTP."),
    _option("--start COMMAND", "Run the app through the shell, with a free port in $PORT."),
    _option("--url URL", "Judge an app that already runs."),
    _option("--env-handle FILE", "Judge the env that this handle describes, then tear it down."),
    _option("--env-command COMMAND", "A provisioner that prints an env handle."),
    _option("--slot NAME", "The env slot. By default slots.env in faff's config, else compose."),
    _option("--env-file FILE", "Variables for the stack or process."),
    _option("--seed COMMAND", "Load data once the app is up; its URL is in $HOLDOUT_ENDPOINT."),
    _option("--health PATH", "Ready means 2xx here. By default, any answer below 500 from /."),
    _option("--header 'NAME: VALUE'", "Send with every request, and redact. Repeatable.", multiple=True),
    _option("--ready-timeout S", "Seconds for the env to be ready once built (120)."),
    _option("--allow-privileged", "Accept a stack that asks for power over the host."),
)
exercise_options = _group(
    _option("--only ID", "Exercise only these criteria; the rest need a human. Repeatable.", multiple=True),
    _option("--shard I/N", "Exercise one of N shares."),
    _option("--jobs N", "Criteria exercised at once (1)."),
    _option("--timeout S", "Seconds for one request (10)."),
    _option("--deadline S", "Seconds for the run (1800)."),
    _option("--keep", "Leave the env up, and say how to remove it."),
    _option("--cage", "Judge inside a container that cannot see the repository."),
    _option("--image REF", "The cage's image."),
    _option("--browser cli|none", "With none, criteria that need a browser need a human."),
    _option("--chromium FILE", "The browser to drive. By default the Chromium on PATH."),
)
verdict_options = _group(
    _option("--issue ID", "The verdict's key: it is stored as <out>/<key>.json."),
    _option("--run ID", "The key, when there is no issue. By default a new run id."),
    _option("--run-dir DIR", "With --issue, also write the verdict to DIR/<issue>/holdout.json."),
    _option("--out DIR", "The store (.faff/holdout)."),
    _option("--tiered", "List only running-stack criteria, as today's faff does."),
    _option("--waivers FILE", "People's sign-offs, as `waive` logs them."),
    _option("--strict", "Ignore waivers, and exit 1 when a human is needed."),
)
report_options = _group(
    _option("--junit FILE", "Write a JUnit XML report."),
    _option("--html FILE", "Write a self-contained HTML report."),
    _option("--feedback FILE", "Write feedback that is safe to hand to the builder."),
    _option("--github", "Write GitHub's job summary, and annotations on the spec's lines."),
    _option("--hide-holdouts", "Keep holdout scenarios out of the summary and the JUnit report."),
    _option("--criteria FILE", "Create or regrade this criteria.json."),
    _option("--dimensions LIST", "The Shape Up dimensions to judge, separated by commas."),
    _option("--dimensions-dir DIR", "A folder of your own Shape Up dimensions."),
)
job_options = _group(
    _option("--spec PATH", _SPEC_HELP),
    _reading_options,
    config_option,
    env_options,
    planning_options,
    exercise_options,
    verdict_options,
    _option("--json", "Print the verdict as bare JSON instead of the fenced block."),
    report_options,
    _option("--single-pass", "Shape Up's orchestrator always passes it.", hidden=True, expose_value=False),
)


def chosen(given: Mapping[str, Any]) -> dict[str, Any]:
    """The options that were really on the command line."""
    return {name: value for name, value in given.items() if value not in (None, False, ())}


def settings_from(config: str | None = None, **given: Any) -> "Settings":
    """The settings file under the command line. Takes any group's options as click passes them."""
    from holdout.settings import validated
    from holdout.settings_file import layered

    return validated(layered(config, chosen(given)))


def limits_from(config: str | None) -> Limits:
    """For commands that must start fast: without a settings file, pydantic is not loaded."""
    return settings_from(config).limits if config else Limits()
