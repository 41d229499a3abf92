"""The `faff-evaluate` command. A subcommand's module is imported only when it is called."""

import atexit
import gc
import importlib
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import click

from holdout.cli import job, options
from holdout.errors import HoldoutError
from holdout.signals import interruptible

SUBCOMMANDS = {
    "init": "Write a starter spec and settings file.",
    "lint": "Say which criteria will need a human, and how to reword them.",
    "classify": "List a spec's criteria and their classes.",
    "plan": "Show what would be sent and checked, with no env.",
    "split": "Print the builder's view of a spec.",
    "waive": "Log a person's sign-off of a criterion.",
    "merge": "Join the verdicts of a run's shards.",
    "verdicts": "Roll up the stored verdicts.",
    "contract": "Gate a verdict or an env handle.",
    "env": "Bring an env up, take one down, or remove what dead runs left.",
    "loop": "Build and judge in rounds until every criterion holds.",
}
EXIT_CODES = """\b
Exit codes:
  0      meets-spec, or nothing is unmet and every needs-human row is waived
  1      a criterion is unmet
  2      bad usage, or input that cannot be read; or the verdict cannot be stored
  3      nothing is unmet, but a human is needed
  128+N  ended by signal N, after teardown
"""


class Refusal(click.ClickException):
    exit_code = 2


class Frame(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUBCOMMANDS:
            return None
        command: click.Command = importlib.import_module(f"holdout.cli.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(SUBCOMMANDS.items()))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta["holdout.args"] = list(args)
        with self._failing_safely(ctx):
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        # A run builds many small objects that live to its end, so searching them for cycles is wasted time.
        gc.set_threshold(200_000)
        atexit.register(gc.freeze)
        with self._failing_safely(ctx), interruptible():
            return super().invoke(ctx)

    @contextmanager
    def _failing_safely(self, ctx: click.Context) -> Iterator[None]:
        try:
            yield
        except click.UsageError:
            self._void_old_verdict(ctx.meta["holdout.args"])
            raise
        except HoldoutError as error:
            from holdout.report.text import for_log

            raise Refusal(for_log(str(error))) from error
        except KeyboardInterrupt as error:
            ctx.exit(128 + getattr(error, "signum", signal.SIGINT))
        except (click.ClickException, click.exceptions.Exit, click.Abort):
            raise
        except OSError as error:
            raise Refusal(f"Cannot go on with {error.filename or 'the output'}: {error.strerror}.") from error
        except Exception as error:
            import traceback

            # Left to Python, it would exit 1, which says that a criterion is unmet.
            traceback.print_exc()
            raise Refusal("faff-evaluate failed, which is a bug in it. Please report the above.") from error

    def _void_old_verdict(self, args: list[str]) -> None:
        """A mistyped option must not leave an old pass standing, so the rest is read as well as it can be."""
        lenient = click.Context(self, resilient_parsing=True, ignore_unknown_options=True)
        lenient.allow_interspersed_args = True
        given, words, _ = self.make_parser(lenient).parse_args(args)
        if not SUBCOMMANDS.keys() & set(words):
            with suppress(HoldoutError):
                job.void_unusable({name: value for name, value in given.items() if isinstance(value, str)})


@click.group(
    cls=Frame,
    invoke_without_command=True,
    no_args_is_help=True,
    subcommand_metavar="| COMMAND [ARGS]...",
    epilog=EXIT_CODES,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@options.job_options
@click.version_option(package_name="faff-evaluate", prog_name="faff-evaluate")
@click.pass_context
def main(ctx: click.Context, /, **given: Any) -> None:
    """Judge whether a running app does what its spec promised, without seeing its code.

    \b
      faff-evaluate --spec spec.md --compose compose.yaml
      faff-evaluate --spec spec.md --start 'python app.py'
      faff-evaluate --spec spec.md --url http://127.0.0.1:8000

    The verdict goes to stdout; progress, the summary and errors go to stderr.
    """
    if ctx.invoked_subcommand is None:
        ctx.exit(job.run(given))
    if options.chosen(given):
        raise click.UsageError(f"Put the options after `{ctx.invoked_subcommand}`.")
