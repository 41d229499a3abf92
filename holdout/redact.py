"""Keeps secrets out of every output. Text is redacted once, before it is clipped or written."""

import html
import json
import threading
from collections.abc import Iterable
from urllib.parse import quote, quote_plus

MASK = "[REDACTED]"

_adding = threading.Lock()


class Redactor:
    def __init__(self, secrets: Iterable[str] = ()) -> None:
        self._secrets: tuple[str, ...] = ()
        self._spellings: tuple[str, ...] = ()
        for secret in secrets:
            self.add(secret)

    @property
    def secrets(self) -> tuple[str, ...]:
        return self._secrets

    def add(self, secret: str) -> None:
        """An app may echo a secret inside JSON, HTML or a URL, so those spellings are masked too."""
        secret = secret.strip()
        if not secret or secret in self._secrets:
            return
        in_json = json.dumps(secret)[1:-1]
        spellings = {secret, in_json, in_json.replace("/", "\\/"), html.escape(secret)}
        # Evidence quotes a body as a JSON string, which escapes each spelling once more.
        spellings |= {json.dumps(spelling, ensure_ascii=False)[1:-1] for spelling in spellings}
        as_bytes = secret.encode(errors="replace")
        spellings |= {quote(as_bytes), quote(as_bytes, safe=""), quote_plus(as_bytes)}
        with _adding:
            self._spellings = tuple(sorted({*self._spellings, *spellings}, key=len, reverse=True))
            self._secrets += (secret,)

    def __call__(self, text: str) -> str:
        for spelling in self._spellings:
            text = text.replace(spelling, MASK)
        return text
