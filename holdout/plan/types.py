"""A plan is typed data: steps, captures and checks, never code."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from holdout.plan.descriptions import describe_fields

ANONYMOUS = "anonymous"
SIGNED_IN = "signed-in"
OTHER_USER = "other-user"
BAD_CREDENTIALS = "bad-credentials"

Method = Literal["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "TRACE"]
Subject = Literal[
    "status", "header", "cookie", "media_type", "redirect", "body", "json", "list", "latency_ms", "p95_ms",
    "logs", "page_text", "title", "url", "element", "field_value", "console_errors", "rows",
]  # fmt: skip
Operator = Literal[
    "equals", "not_equals", "one_of", "none_of", "present", "absent", "empty", "not_empty", "type",
    "matches", "contains", "not_contains", "starts_with", "ends_with", "lt", "le", "gt", "ge",
    "ascending", "descending", "distinct", "schema",
]  # fmt: skip


class _Part(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, json_schema_extra=describe_fields, defer_build=True
    )


class Check(_Part):
    """One comparison. Without a quote it is a guard: when it fails, a human is needed."""

    quote: str = ""
    """The criterion's own words that this check proves."""
    of: Subject
    """What is compared. `list` is the JSON body if it is an array, else the one array inside it.
    `redirect` is the Location of a 3xx, as path and query. `cookie` is a whole Set-Cookie line,
    or for `equals` its value.
    `p95_ms` spans a repeated request. `rows` is a query's result as a list of objects."""
    at: str = ""
    """A JSONPath for `json`, `list` and `rows`; the name for `header`, `cookie` (empty for any) and
    `field_value`; for `element`, its accessible name."""
    role: str = ""
    """For `element`: its ARIA role."""
    loose: bool = False
    """The words don't say where the field is: if it is not at `at` but lies elsewhere, a human decides."""
    envelopes: list[str] = []
    """For `json`: the words speak of a thing, which the body may wrap in one of these members, such as
    `data`. Where it does, `at` starts there."""
    items: Literal["each", "some", "none"] | None = None
    """The subject is an array: compare its elements. `each` over no elements decides nothing."""
    item_at: str = "$"
    """A JSONPath into each element, for `items`, `ascending`, `descending` and `distinct`."""
    length: bool = False
    """Compare the length of the array or string, not its value."""
    op: Operator
    """`contains` is a substring, an array's element, or an object's members (a subset at every depth).
    `type` takes string, number, integer, boolean, array, object, null, uuid, date, date-time, email or url,
    or a list of those. `matches` searches for a regular expression. `schema` takes a JSON Schema."""
    value: Any = None
    """Exact and typed. A status may be a class such as "4xx"."""
    against: str = ""
    """With `items`: a JSONPath into the same element, whose value takes the place of `value`."""
    plus: Any = None
    """A number, or a captured one, added to `value` first, for "one more than before"."""
    times: int | None = Field(default=None, ge=0)
    """On a repeated request, exactly so many responses must pass. By default all must."""

    def as_guard(self, **changes: Any) -> Self:
        return self.model_copy(update={"quote": "", **changes})


class _Step(_Part):
    quote: str = ""
    """The criterion's words that it carries out."""


class _Observed(_Step):
    checks: list[Check] = []


class Twin(_Part):
    """How the valid twin of a bad request differs from it. It is sent last, and must succeed."""

    path: str | None = None
    query: dict[str, str | list[str]] | None = None
    headers: dict[str, str] | None = None
    json_body: Any = None
    form: dict[str, str] | None = None
    actor: str | None = None


class Request(_Observed):
    """An HTTP request to the env. Redirects are not followed. A step with no check of its status
    gets a guard that it succeeds."""

    do: Literal["request"] = "request"
    method: Method
    path: str = Field(pattern=r"^(/|\$\{\w+\}$)")
    """From the endpoint's root; or one captured link, which must stay on the env's origin."""
    query: dict[str, str | list[str]] = {}
    headers: dict[str, str] = {}
    json_body: Any = None
    form: dict[str, str] | None = None
    text: str | None = None
    """A raw body. Give its Content-Type in `headers`."""
    actor: str | None = None
    """An actor's name, or `signed-in`, `other-user`, `anonymous` or `bad-credentials`."""
    fallback_actors: list[str] = []
    """For set-up that anyone may do: who to try in turn while the answer is 403."""
    repeat: int = Field(default=1, ge=1)
    concurrent: bool = False
    """Send the repeats at the same time."""
    rivals: list[str] = []
    """For a race between several users: `actor` and these actors share the concurrent repeats in turn."""
    poll_seconds: float | None = Field(default=None, gt=0)
    """Send it again until its checks hold, for at most this long."""
    capture: dict[str, str | list[str]] = {}
    """Name to source, for `${name}` in later steps: a JSONPath, `list:` and a JSONPath, `count`
    (the list's length), `length:` and a JSONPath, `header:NAME`, `cookies` (those set, as a
    Cookie header), `body` or `status`. Of several sources the first found counts. One with `[*]` gives
    a list, for `one_of`, `none_of`, or `equals` at another `[*]`. This step's checks may use them too."""
    twin: Twin | None = None
    assumed: bool = False
    """Part of the request was made up, so a 4xx that no check asks for may be our fault: a human decides."""


class Wait(_Step):
    do: Literal["wait"] = "wait"
    seconds: float = Field(gt=0)


class Control(_Step):
    """Restart, stop or start a service through the env slot."""

    do: Literal["control"] = "control"
    action: Literal["restart", "stop", "start"]
    service: str | None = None
    """By default the app itself."""


class Logs(_Observed):
    """Read what a service has logged since this plan began."""

    do: Literal["logs"] = "logs"
    service: str | None = None
    since_start: bool = False
    """Read everything that it has logged since the env came up."""


class Browse(_Observed):
    """One action in this criterion's own browser context, then checks of the page."""

    do: Literal["browse"] = "browse"
    action: Literal["open", "fill", "choose", "check", "uncheck", "click", "press", "reload"]
    target: str = ""
    """The path to open, the key to press, or the label, accessible name or text of an element."""
    role: str = ""
    value: str = ""
    actor: str | None = None


class Query(_Observed):
    """One read-only SQL query against a PostgreSQL endpoint of the env."""

    do: Literal["query"] = "query"
    sql: str
    """Never expanded: values go in `params`, and stand here as %(name)s."""
    params: dict[str, Any] = {}
    endpoint: str | None = None
    capture: dict[str, str | list[str]] = {}
    """Name to a JSONPath into the rows (`$` is all of them), or to `count`."""


Step = Annotated[Request | Wait | Control | Logs | Browse | Query, Field(discriminator="do")]


class Explanation(_Part):
    """Words that ask for nothing more than the plan does: a reason, a scene, or a paraphrase of the steps
    and checks that quote them. It counts once a person has approved it."""

    quote: str
    approved_by: str = ""


class Plan(_Part):
    """Strings in a plan may hold `${name}` for a captured value (alone in a string, it keeps its type),
    `${unique:KEY}` (8 small letters and digits), `${number:KEY}` (7 to 9 digits) or `${uuid:KEY}` for a
    fresh value that is the same wherever KEY is,
    `${n}` for the number of a repeat, `${unknown:name}` for an unused id in the form of a captured one,
    `${chars:N}` for N letters, `${date:DAYS}` or `${datetime:DAYS}` from now, and
    `${username:ACTOR}` for an actor's basic-auth user name. `$${` is a plain `${`."""

    steps: list[Step] = Field(min_length=1)
    unread: list[str] = []
    """Words of the criterion that this plan leaves to a human."""
    explains: list[Explanation] = []
    window_seconds: float | None = Field(default=None, gt=0)
    """For a rate limit: the app is first left alone for this long."""


@dataclass(frozen=True)
class Planned:
    """What planning made of one criterion, after the soundness checks."""

    status: Literal["planned", "partial", "unplanned"]
    plan: Plan | None = None
    """With its guards. Run it only if `runs`."""
    runs: bool = False
    """False when the words left over are a precondition or part of the request: nothing can be shown."""
    planner: str = ""
    """`grammar`, `model:NAME`, `command` or `person`."""
    checked: tuple[tuple[int, int], ...] = ()
    """The spans of the criterion's body that the plan covers."""
    unchecked: tuple[tuple[int, int], ...] = ()
    reason: str = ""
    """Why it is not `planned`, quoting the words."""
    awaits_approval: bool = False
    """It would be `planned` if a person approved the plan's `explains`."""
