"""What is kept of a step: redacted first, then clipped, so that a cut cannot leave half a secret."""

import shlex
from collections.abc import Callable

from holdout.plan.types import Check
from holdout.probe.outcome import Evidence, Finding
from holdout.probe.response import Response
from holdout.probe.wire import Message
from holdout.probe.wording import Seen, expectation
from holdout.redact import Redactor

LINE = 500
BRIEF = 1_500
"""For a step that held. There are thousands of those, and few people read them."""
FULL = 16_000


def kept(text: str, redact: Callable[[str], str], most: int = LINE) -> str:
    text = redact(text)
    if len(text) > most:
        text = f"{text[:most]}… [{len(text) - most} more characters]"
    # JSON can carry half of a surrogate pair, which no file can hold.
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


def finding(check: Check, seen: Seen, redact: Redactor) -> Finding:
    observed = kept(seen.observed, redact)
    if seen.doubt:
        doubt = kept(str(seen.doubt), redact)
        observed = f"{observed} ({doubt})" if observed else doubt
    return Finding(kept(check.quote, redact), kept(expectation(check), redact), observed, seen.held)


def of_exchange(
    root: str,
    message: Message,
    response: Response | None,
    findings: tuple[Finding, ...],
    redact: Redactor,
    note: str = "",
) -> Evidence:
    most = BRIEF if response and all(found.held for found in findings) else FULL
    line = f"{message.method} {message.target}"
    sent = _as_text(line, list(message.headers.items()), message.body or b"")
    got = _as_text(f"HTTP {response.status}", response.headers, response.body) if response else ""
    return Evidence(
        action=kept(line, redact) + note,
        repro=_curl(root, message, redact, most),
        request=kept(sent, redact, most),
        response=kept(got, redact, most),
        findings=findings,
    )


def _as_text(first_line: str, headers: list[tuple[str, str]], body: bytes) -> str:
    head = "\n".join([first_line, *(f"{name}: {value}" for name, value in headers)])
    return f"{head}\n\n{body.decode(errors='replace')}" if body else head


def _curl(root: str, message: Message, redact: Redactor, most: int) -> str:
    words = ["curl", "-i", *{"GET": [], "HEAD": ["--head"]}.get(message.method, ["-X", message.method])]
    if message.method == "GET" and message.body is not None:
        words += ["-X", "GET"]
    if "[" in message.target:
        words.append("--globoff")
    words.append(root + message.target)
    for name, value in message.headers.items():
        words += ["-H", f"{name}: {value}" if value else f"{name};"]
    if message.body is not None:
        if not any(name.lower() == "content-type" for name in message.headers):
            words += ["-H", "Content-Type:"]
        words += ["--data-raw", message.body.decode(errors="replace")]
    return shlex.join(kept(word, redact, most) for word in words)
