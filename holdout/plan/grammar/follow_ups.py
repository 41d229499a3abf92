"""Requests that lean on the one before: the same again, its Location, or a value kept from it."""

from holdout.plan.grammar.draft import Call, Change, Draft, Span, Unclear, widened
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import ACTION
from holdout.plan.grammar.requests import begin, changes_of, method_meant
from holdout.plan.grammar.sealing import seal_group
from holdout.plan.routes import method_of


@ACTION.rule(
    "[<subject>] (save | store | remember | capture | keep | note) [its | response | returned] <field>"
    " [from response] [as name:(NAME | PLACEHOLDER)]"
)
def _remember(phrase: Phrase) -> None:
    seal_group(phrase.draft)
    call, field = _latest(phrase.draft), phrase["field"]
    name = phrase["name"].text.strip("{}:") if "name" in phrase else field.last
    if not field.sure:
        raise Unclear
    phrase.draft.names[name] = phrase.draft.capture(call, name, field.path)
    call.span = widened(call.span, phrase.span)


def _latest(draft: Draft) -> Call:
    worded = [call for call in draft.calls if call.span]
    if not worded:
        raise Unclear
    return draft.group[-1] if draft.group else worded[-1]


@ACTION.rule(
    "[<subject>] (<send> | repeat | resend | replay) (same | that | identical)"
    " (request | call | method:METHOD [request]) [<again>]",
    "[<subject>] (repeat | resend | replay | retry) (it | request | call | method:METHOD)",
    "[<subject>] <send> (it <again> | one more [request | call] | another [request | call | one])",
    "(same | second | identical | repeated | another) [identical] (request | call | method:METHOD [request])"
    " [be repeated | <sent>] [<again>]",
    "(it | request | call) (be repeated | <sent> <again>)",
    "[<subject>] method:(METHOD | post | submit | send) same (body | payload) [<again>]",
)
def _same_request(phrase: Phrase) -> None:
    seal_group(phrase.draft)
    last = _latest(phrase.draft)
    if "method" in phrase and method_of(phrase["method"]) not in (None, last.method):
        raise Unclear
    begin(phrase, [again(last, phrase.span, changes_of(phrase))])


def again(call: Call, span: Span, changes: list[Change] | None = None) -> Call:
    """The same request once more, open to further words."""
    return Call(
        call.method,
        call.route,
        span,
        query=dict(call.query),
        headers=dict(call.headers),
        body=call.body,
        text=call.text,
        form=call.form,
        bodiless=call.body is None,
        actor=call.actor,
        slash=call.slash,
        changes=changes or [],
    )


@ACTION.rule(
    "[<subject>] [<send>] <sort_of>* <methods> [request] [<sent>] [<to>] (url in | returned | that | its)"
    " location:(location | TEXT) [header | url]",
    "[<subject>] [<send>] <sort_of>* <methods> [request] [<to>] location:(location | TEXT) [header | url]",
    "[<subject>] follow [returned | that | its] location:(redirect | location | TEXT) [header | url]",
)
def _follow(phrase: Phrase) -> None:
    if phrase["location"].text.lower() not in ("location", "redirect"):
        raise Unclear
    seal_group(phrase.draft)
    link = phrase.draft.capture(_latest(phrase.draft), "location", "header:Location")
    call = Call(method_meant(phrase["method"]) if "method" in phrase else "GET", link, phrase.span, path=link)
    for change in [*(change for change, _ in phrase.draft.standing), *changes_of(phrase)]:
        change(phrase.draft, call)
    begin(phrase, [call])
