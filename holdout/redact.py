"""Keeps secrets out of every output. Text is redacted once, before it is clipped or written."""

import json
from collections.abc import Iterable
from urllib.parse import quote, quote_plus

MASK = "[REDACTED]"


class Redactor:
    def __init__(self, secrets: Iterable[str] = ()) -> None:
        self._spellings: tuple[str, ...] = ()
        for secret in secrets:
            self.add(secret)

    def add(self, secret: str) -> None:
        """An app may echo a secret inside JSON or a URL, so those spellings are masked too."""
        if secret.strip():
            spellings = {secret, json.dumps(secret)[1:-1], quote(secret, safe=""), quote_plus(secret)}
            self._spellings = tuple(sorted({*self._spellings, *spellings}, key=len, reverse=True))

    def __call__(self, text: str) -> str:
        for spelling in self._spellings:
            text = text.replace(spelling, MASK)
        return text
