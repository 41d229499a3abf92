"""The plan that the grammar builds up, phrase by phrase."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from holdout.plan.statuses import all_in_class, rules_out_success, statuses_of
from holdout.plan.world import World

Span = tuple[int, int]
Fields = dict[str, Any]


class Unclear(Exception):
    """This reading of a phrase makes no sense here. Another is tried, or its words are left over."""


@dataclass(eq=False)
class Act:
    """A step that is not a request, as the fields of its type."""

    fields: Fields
    span: Span | None = None
    checks: list[Fields] = field(default_factory=list)


@dataclass(eq=False)
class Call:
    """A request. It stays open to more words until it is sealed."""

    method: str
    route: str
    """With its parameters as `{name}`."""
    span: Span | None = None
    path: str = ""
    """The route with its parameters filled in; set when it is sealed."""
    query: dict[str, Any] = field(default_factory=dict)
    headers: dict[str, str] = field(default_factory=dict)
    body: Any = None
    text: str | None = None
    form: bool = False
    bodiless: bool = False
    actor: str | None = None
    fallback_actors: list[str] = field(default_factory=list)
    repeat: int = 1
    concurrent: bool = False
    rivals: list[str] = field(default_factory=list)
    poll_seconds: float | None = None
    seconds_apart: float | None = None
    """The wait between its repeats."""
    capture: dict[str, list[str]] = field(default_factory=dict)
    checks: list[Fields] = field(default_factory=list)
    twin: Fields | None = None
    slash: bool | None = None
    """Whether the words end its path in a slash; None if they give no path. `route` and `path` never do."""
    changes: list["Change"] = field(default_factory=list)
    labels: set[str] = field(default_factory=set)
    """The words by which the thing that it makes may be told from others, such as "cold"."""
    supplied: set[str] = field(default_factory=set)
    """The query parameters that we added, because the documents require them."""
    about: list["Call"] = field(default_factory=list)
    """The requests that made the things which its words pick, where the latest of a kind would not do."""
    sent_like: "Call | None" = None
    """The request whose sender it must have."""
    unknown: str | None = None
    """The noun whose id must not exist; empty for the route's last parameter."""
    traits: set[str] = field(default_factory=set)
    """`setup` (a precondition), `implied` (set-up that no words asked for), `child` (of what is set up),
    `tentative` (only a noun so far), `able` or `unable` (the words say that it can be done, or cannot),
    `flaw in outcome` (as in "rejects a blank label"), `polled`, `follows` (a redirect),
    `own` (about the sender's own thing), `of another` (about one that someone else is to make),
    `look` (a read of the thing that the words only imply), `page` (may be a browser's),
     `relaxed` (its JSON was mended), `role` (sent as a role that no actor has),
    `lent` (the words say nothing of its body), `chosen` (nor of its sender),
    `told` (a lead-in says what it does), `picked` (the words chose it among several of its kind),
    `one of two senders` (the words have another actor send it too);
    of a repeat, `each` or `last` (the responses that checks are about) and `distinct` (its values differ);
    of an alternative, `alternative`, `modified` (it has modifiers) and `settled` (it takes no more)."""

    @property
    def is_worded(self) -> bool:
        """It is what the criterion is about, rather than its set-up or a read-back."""
        return self.span is not None and "setup" not in self.traits

    @property
    def statuses(self) -> list[str]:
        asked = (one for one in self.checks if one["of"] == "status" and one["op"] in ("equals", "one_of"))
        return [status for check in asked for status in statuses_of(check["value"])]

    @property
    def is_text(self) -> bool:
        """Its response was said to be of a text type."""
        types = (
            str(one["value"]) for one in self.checks if (one["of"], one["op"]) == ("media_type", "equals")
        )
        return any(one.startswith("text/") or one.endswith("xml") for one in types)

    @property
    def has_no_json(self) -> bool:
        asks_for_csv = self.headers.get("Accept") == "text/csv" or self.route.endswith(".csv")
        is_csv = asks_for_csv and not (self.refused or any(one["of"] == "media_type" for one in self.checks))
        return self.method == "HEAD" or self.statuses == ["204"] or self.is_text or is_csv

    @property
    def refused(self) -> bool:
        return all_in_class(self.statuses, "4") or any(map(rules_out_success, self.checks))


Change = Callable[["Draft", Call], None]


@dataclass(frozen=True)
class Lasting:
    """A change that holds for every later request too, as who is signed in does."""

    change: Change

    def __call__(self, draft: "Draft", call: Call) -> None:
        self.change(draft, call)


@dataclass
class Draft:
    world: World
    text: str
    background: str
    words: frozenset[str]
    """Every stem in the criterion."""
    steps: list[Call | Act] = field(default_factory=list)
    group: list[Call] = field(default_factory=list)
    """The latest request, with its alternatives: modifiers and checks go to them all."""
    focus: list[Call] = field(default_factory=list)
    """The requests that checks go to, when the words pick some out."""
    times: int | None = None
    answered: bool = False
    standing: list[tuple[Change, Span]] = field(default_factory=list)
    """What was said before a request. Only a `Lasting` change outlives the next one."""
    alternatives: list[tuple[Change, Change]] = field(default_factory=list)
    """Standing changes, each with another to try in its place."""
    subject: Any = None
    """What the last check was about, for "and is ..."."""
    window_seconds: float | None = None
    starts_fresh: bool = False
    faults: list[str] = field(default_factory=list)
    """Why the plan cannot run although its words were understood."""
    names: dict[str, str] = field(default_factory=dict)
    """The placeholders of values that the criterion saves under a name."""
    guesses: set[str] = field(default_factory=set)
    """Bare words that were taken for the names of fields."""
    serial: int = 0
    making: list[str] = field(default_factory=list)

    @property
    def calls(self) -> list[Call]:
        return [step for step in self.steps if isinstance(step, Call)]

    @property
    def worded_calls(self) -> list[Call]:
        return [call for call in self.calls if call.is_worded]

    @property
    def is_open(self) -> bool:
        return bool(self.group) and not self.group[0].path

    def quote(self, step: Call | Act) -> str:
        """The words that ask for the step, if any do."""
        return self.text[slice(*step.span)] if step.span else ""

    def has_in_its_path(self, parameter: str) -> bool:
        """Of the latest request, or one of its alternatives."""
        return any(f"{{{parameter}}}" in call.route for call in self.group)

    def before(self, step: Call | Act | None, new: Call | Act) -> None:
        """With no step to go before, it goes last."""
        self.steps.insert(self.steps.index(step) if step else len(self.steps), new)

    def after(self, step: Call | Act, new: Call | Act) -> None:
        self.steps.insert(self.steps.index(step) + 1, new)

    def earlier(self, call: Call) -> list[Call]:
        """The requests before this one, the latest first."""
        return [step for step in self.steps[: self.steps.index(call)][::-1] if isinstance(step, Call)]

    def capture(self, call: Call, name: str, *sources: str) -> str:
        """A placeholder for what the first of these sources holds in the call's response."""
        for known, its_sources in call.capture.items():
            if set(its_sources) == set(sources):
                return f"${{{known}}}"
        name = f"{re.sub(r'[^A-Za-z0-9]', '_', name)}_{self.next_serial()}"
        call.capture[name] = list(sources)
        return f"${{{name}}}"

    def next_serial(self) -> int:
        self.serial += 1
        return self.serial


def widened(span: Span | None, other: Span) -> Span:
    return (min(span[0], other[0]), max(span[1], other[1])) if span else other
