"""Named actors: who a request is sent as. Secrets stand in environment variables, never in the file."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator


class _Setting(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class ApiKey(_Setting):
    header: str = "X-API-Key"
    env: str


class BasicAuth(_Setting):
    username: str
    password_env: str


class SignInRequest(_Setting):
    """Strings may hold `${env:NAME}` for a secret and `${unique:KEY}` for a fresh value."""

    method: str = "POST"
    path: str = Field(pattern="^/")
    body: dict[str, Any] | None = None
    form: dict[str, str] | None = None


class SignIn(_Setting):
    """Requests sent in order. Their cookies are kept, and `token` is read from the last response."""

    requests: list[SignInRequest] = Field(min_length=1)
    token: str | None = None
    """A JSONPath to a bearer token."""


class Actor(_Setting):
    bearer_env: str | None = None
    api_key: ApiKey | None = None
    basic: BasicAuth | None = None
    sign_in: SignIn | None = None
    default: bool = False
    """Send requests as this actor when a criterion names nobody."""

    @model_validator(mode="after")
    def _has_one_way_in(self) -> Self:
        if sum(way is not None for way in (self.bearer_env, self.api_key, self.basic, self.sign_in)) != 1:
            raise ValueError("give exactly one of bearer_env, api_key, basic and sign_in")
        return self
