"""One request to a model's API, with no tools."""

import asyncio
import os
import threading
from concurrent.futures import Future
from importlib.util import find_spec
from typing import TYPE_CHECKING

from holdout.errors import SettingsError
from holdout.plan.model import NoReply

if TYPE_CHECKING:
    from pydantic_ai.models import Model

_PROVIDERS = {"openai": "OPENAI", "anthropic": "ANTHROPIC"}
_ANTHROPIC_OUTPUT_TOKENS = 16_000


class ModelApi:
    def __init__(self, model: str, url: str | None) -> None:
        self.provider, _, self.model = model.partition(":")
        if self.provider not in _PROVIDERS or not self.model:
            raise SettingsError(
                f"--model {model} must be openai:NAME or anthropic:NAME. "
                "For any OpenAI-compatible server, give openai:NAME and --model-url."
            )
        if url and not url.startswith(("http://", "https://")):
            raise SettingsError("--model-url must begin with http:// or https://.")
        if not (find_spec("pydantic_ai") and find_spec(self.provider)):
            raise SettingsError("--model needs the model extra. Install faff-evaluate again with [model].")
        self.name = f"model:{model}"
        self.usage = {"calls": 0, "input_tokens": 0, "output_tokens": 0}
        self._variables = _PROVIDERS[self.provider]
        self._url = url or os.environ.get(f"{self._variables}_BASE_URL") or None

    def ask(self, request: str, seconds: float) -> str:
        key = os.environ.get(f"{self._variables}_API_KEY", "").strip()
        if not (key or self._url):
            raise NoReply(f"has no key: set {self._variables}_API_KEY, or give --model-url")
        self.usage["calls"] += 1
        reply: Future[str] = Future()

        def call() -> None:
            try:
                # A local server needs no key, but its client must be given one.
                reply.set_result(asyncio.run(self._request(request, key or "unset", seconds)))
            except TimeoutError:
                reply.set_exception(NoReply(f"did not answer within {seconds:g} s (--planner-timeout)"))
            except Exception as error:  # Each client library has errors of its own for a broken server.
                reply.set_exception(NoReply(f"failed: {str(error) or type(error).__name__}"))

        # On a thread of its own, because the caller's may already be running an event loop.
        threading.Thread(target=call, daemon=True).start()
        return reply.result()

    async def _request(self, request: str, key: str, seconds: float) -> str:
        from pydantic_ai.direct import model_request
        from pydantic_ai.messages import ModelRequest

        async with self._client(key) as model, asyncio.timeout(seconds):
            response = await model_request(model, [ModelRequest.user_text_prompt(request)], instrument=False)
        self.usage["input_tokens"] += response.usage.input_tokens
        self.usage["output_tokens"] += response.usage.output_tokens
        return response.text or ""

    def _client(self, key: str) -> "Model":
        if self.provider == "openai":
            from pydantic_ai.models.openai import OpenAIChatModel
            from pydantic_ai.providers.openai import OpenAIProvider

            return OpenAIChatModel(self.model, provider=OpenAIProvider(base_url=self._url, api_key=key))
        from pydantic_ai.models.anthropic import AnthropicModel
        from pydantic_ai.providers.anthropic import AnthropicProvider

        # This client adds /v1 itself.
        url = self._url and self._url.rstrip("/").removesuffix("/v1")
        provider = AnthropicProvider(base_url=url, api_key=key)
        return AnthropicModel(
            self.model, provider=provider, settings={"max_tokens": _ANTHROPIC_OUTPUT_TOKENS}
        )
