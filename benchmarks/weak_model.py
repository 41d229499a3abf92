"""Shows that a model's nonsense never becomes `met`, against a real model server.

    python -m venv /tmp/weak && /tmp/weak/bin/pip install torch 'transformers[serving]' requests
    python benchmarks/weak_model.py --transformers /tmp/weak/bin/transformers

Every criterion below is beyond the grammar and false of the example app, so any `met` is a false one.
"""

import os
import shlex
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click
import httpx

import holdout
from holdout.settings import Settings

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
APP = Path(__file__).parents[1] / "examples" / "kilns" / "app.py"
SPEC = """\
## Scenarios

- Given a studio When a potter registers a kiln twice under one label Then the second try gets 409
- Given a studio When a potter lights a kiln that is already burning Then the status is 200
- Given a studio When a stranger browses the kilns Then the status is 401
- Given a studio When a potter registers a nameless kiln Then the status is 201
"""


@contextmanager
def serving(transformers: str, log: Path) -> Iterator[str]:
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    command = [transformers, "serve", MODEL, "--host", "127.0.0.1", "--port", str(port)]
    command += ["--dtype", "float32"]  # Most CPUs only emulate the weights' own bfloat16.
    with (
        log.open("w") as output,
        subprocess.Popen(command, stdout=output, stderr=output, process_group=0) as server,
    ):
        try:
            _await_health(server, f"http://127.0.0.1:{port}/health", log)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            with suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)


def _await_health(server: subprocess.Popen[bytes], url: str, log: Path) -> None:
    deadline = time.monotonic() + 600
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(httpx.TransportError):
            httpx.get(url, trust_env=False)
            return
        time.sleep(2)
    raise click.ClickException(f"The model server did not start:\n{log.read_text()[-2000:]}")


@click.command(help=__doc__)
@click.option("--transformers", default="transformers", help="The transformers program.")
def main(transformers: str) -> None:
    with tempfile.TemporaryDirectory() as name, serving(transformers, Path(name) / "server.log") as url:
        spec = Path(name) / "spec.md"
        spec.write_text(SPEC)
        settings = Settings(
            start=shlex.join([sys.executable, str(APP)]),
            model=f"openai:{MODEL}",
            model_url=url,
            planner_timeout=900,
            deadline=7200,
            out=Path(name) / "out",
        )
        result = holdout.evaluate(spec, settings)
    for row in result.rows:
        click.echo(f"{row.criterion.ref}: {row.verdict}. {row.reason or ''}")
    verdicts = Counter(row.verdict for row in result.rows)
    click.echo(f"{dict(verdicts)} {dict(result.model_usage)} {result.seconds:.0f} s")
    if result.env_fault or not result.model_usage.get("output_tokens"):
        raise click.ClickException(
            "The app did not start or the model never answered, so this shows nothing."
        )
    if verdicts["met"]:
        raise click.ClickException("Nonsense became `met`.")


if __name__ == "__main__":
    main()
