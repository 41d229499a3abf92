"""Requests that lean on the one before: the same again, or the same with other words."""

from holdout.plan.grammar.draft import Act, Call, Change, Draft, Lasting, Span, Unclear, widened
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import ACTION, MODIFIER, NEW_CASE
from holdout.plan.grammar.reads import is_an_action
from holdout.plan.grammar.routing import move_named
from holdout.plan.grammar.sealing import seal_group
from holdout.plan.grammar.sending import begin, call_to, changes_of, method_meant
from holdout.plan.routes import method_of


def latest(draft: Draft) -> Call:
    worded = [call for call in draft.calls if call.span]
    if not worded:
        raise Unclear
    return draft.group[-1] if draft.group else worded[-1]


@ACTION.rule(
    "[<subject>] (<send> | repeat | resend | replay) ([that] same | that | identical)"
    " (request | call | method:METHOD [request]) [<again>]",
    "[<subject>] (repeat | resend | replay | retry) (it | request | call | method:METHOD)",
    "[<subject>] <send> (it <again> | one more [request | call] | another [request | call | one])",
    "[<subject>] method:(post | METHOD) one more",
    "(same | that | second | identical | repeated | another) [identical] (request | call"
    " | method:METHOD [request])"
    " [be (repeated | replayed | resent) | <sent>] [<again>]",
    "(it | request | call) (be (repeated | replayed) | <sent> <again>)",
    "then_only:(replayed | repeated | retried | (sent | requested | called) again)",
    "same [idempotency] key be (used | reused) [<again>]",
    "[<subject>] method:(METHOD | post | submit | send) same (body | payload) [<again>]",
)
def _same_request(phrase: Phrase) -> None:
    is_only_named = phrase.own[0].key == "that" and not phrase.says("repeated replayed resent retried again")
    if is_only_named or "leads" in phrase or ("then_only" in phrase and not phrase.joint & {"then", ","}):
        raise Unclear
    seal_group(phrase.draft)
    last = latest(phrase.draft)
    if phrase.own[0].key == "second" and last.repeat > 1:
        raise Unclear  # It is one of those that were sent.
    reads = phrase.says("fetch open visit load read retrieve browse download list look poll query")
    if (reads or (phrase.says("request") and phrase.says("it"))) and last.method != "GET":
        raise Unclear  # It is the thing that is fetched again.
    if is_an_action(last) and not last.is_worded and last.route not in phrase.draft.text:
        raise Unclear  # In "a rejected report is submitted again", it is not the rejection that is meant.
    if any(_is_another_deed(phrase, one.text, last) for one in phrase.own):
        raise Unclear
    if phrase.says("key") and not any("key" in name.lower() for name in last.headers):
        raise Unclear
    if "method" in phrase and method_of(phrase["method"]) not in (None, last.method):
        raise Unclear
    begin(phrase, [again(last, phrase.span, changes_of(phrase))])


def _is_another_deed(phrase: Phrase, verb: str, last: Call) -> bool:
    """Where the app has such a deed, "submits it again" is that, and "issues another" is of another thing."""
    if last.route.endswith(f"}}/{verb.removesuffix('s')}"):
        return phrase.says("another more")
    move = move_named(phrase.draft, verb, last.route.rpartition("/{")[0])
    return bool(move and move[1] != last.body)


@ACTION.rule("again <seconds> later", "again after <seconds>")
def _again_after_a_wait(phrase: Phrase) -> None:
    if "and" not in phrase.joint or phrase.draft.answered:
        raise Unclear
    seal_group(phrase.draft)
    phrase.draft.steps.append(Act({"do": "wait", "seconds": float(phrase["seconds"])}, phrase.span))
    begin(phrase, [again(latest(phrase.draft), phrase.span)])


@ACTION.rule("[<subject>] (again | once more | retry | repeat | resend | try again)")
def _again_with_other_words(phrase: Phrase) -> None:
    """The start of "and again with {...}"."""
    if not phrase.joint or not any(token.key in ("with", "use") for token in phrase.following):
        raise Unclear
    seal_group(phrase.draft)
    begin(phrase, [again(latest(phrase.draft), phrase.span, changes_of(phrase))])


@MODIFIER.rule(
    "<with> (same | that) [(key | header) and] (<bodyword> | form) [and (key | header)]", "same <bodyword>"
)
def _with_the_same_body(phrase: Phrase) -> Change:
    if phrase.says("key header"):
        _with_the_same_header(phrase)

    def change(draft: Draft, call: Call) -> None:
        earlier = [one for one in draft.earlier(call) if one.span and one.body is not None]
        if earlier:
            call.body, call.form = earlier[0].body, earlier[0].form
        elif call.repeat < 2:
            draft.faults.append("no earlier request has a body to send again")

    return change


@ACTION.rule("[<subject>] (send | pass) (it | that value) back (as | in) name:HEADER [header]")
def _sends_a_header_back(phrase: Phrase) -> None:
    last = phrase.answered()[-1]
    given = [check["at"] for check in last.checks if check["of"] == "header"]
    if len(given) != 1 or last.method != "GET":
        raise Unclear
    call = again(last, phrase.span)
    call.headers[phrase["name"].text] = phrase.draft.capture(last, given[0], f"header:{given[0]}")
    begin(phrase, [call])


@ACTION.rule(
    "([<subject>] method:(METHOD | post | put | patch) payload:JSON"
    " | payload:JSON be method:(METHOD | posted))"
    " (to [that] same [part:WORD] (address | endpoint | url | path | route) | there)",
    "[second | another] method:METHOD there with payload:JSON",
)
def _to_the_same_route(phrase: Phrase) -> None:
    seal_group(phrase.draft)
    last = latest(phrase.draft)
    if any(not last.route.endswith(word.text) for word in phrase.all("part")):
        raise Unclear
    begin(
        phrase,
        [
            Call(
                method_meant(phrase["method"]),
                last.route,
                phrase.span,
                changes=changes_of(phrase),
                slash=last.slash,
            )
        ],
    )


@ACTION.rule("to [method:METHOD] path:PATH")
def _the_same_body_elsewhere(phrase: Phrase) -> None:
    """The end of "posted to /users and then to /sessions"."""
    if not ({"and", "then"} <= phrase.joint and phrase.draft.is_open and len(phrase.draft.group) == 1):
        raise Unclear
    seal_group(phrase.draft)
    last = latest(phrase.draft)
    if (
        last.method != "POST"
        or last.body is None
        or method_of(phrase.get("method", phrase["path"])) not in (None, "POST")
    ):
        raise Unclear
    call = call_to("POST", phrase["path"].text, widened(last.span, phrase.span))
    call.body = last.body
    begin(phrase, [call])


def another_case(phrase: Phrase) -> None:
    """The last request's route again, with none of what was said of it."""
    last = phrase.draft.group[-1]
    lasting = [change for change in last.changes if isinstance(change, Lasting)]
    call = Call(last.method, last.route, widened(last.span, phrase.span), slash=last.slash)
    call.changes, call.traits = [*lasting], last.traits & {"tentative"}
    begin(phrase, [call])


@NEW_CASE.rule("<modifier>")
def _in_another_case(phrase: Phrase) -> None:
    """The "with B" of "with A MUST return 422, and with B it MUST return 200"."""
    is_a_body = phrase.own[-1].text.startswith("{") and not set(map(method_of, phrase.own)) - {None}
    goes_on = any(
        token.key == "it" or token.follows_a_modal or (is_a_body and token.kind == "code")
        for token in phrase.following
    )
    changes = phrase["modifier"] if goes_on and len(phrase.draft.group) == 1 else None
    if (
        not callable(changes)
        or not phrase.joint & {"and", "but", ";"}
        or (phrase.own[0].key not in ("with", "without", "for", "one") and phrase.own[0].text[0] not in "{?")
    ):
        raise Unclear
    if phrase.own[-1].text[0] != "?" and len(phrase.draft.group[0].query) > 1:
        raise Unclear  # The other parameters may or may not be sent again.
    another_case(phrase)
    phrase.draft.group[0].changes.append(changes)


@MODIFIER.rule("<with> same [idempotency] (key | HEADER) [header]")
def _with_the_same_header(phrase: Phrase) -> Change:
    if not phrase.draft.is_open or not phrase.draft.group[0].headers:
        raise Unclear
    return lambda draft, call: None


@ACTION.rule("[<subject>] (pass | send | use) [its | returned] <field> as name:NAME [in second request]")
def _passes_on_a_cursor(phrase: Phrase) -> None:
    seal_group(phrase.draft)
    last, field = latest(phrase.draft), phrase["field"]
    if last.method != "GET" or not field.sure:
        raise Unclear
    call = again(last, phrase.span)
    call.query[phrase["name"].text] = phrase.draft.capture(
        last, field.last, field.path, f"$.meta{field.path[1:]}"
    )
    begin(phrase, [call])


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
        about=list(call.about),
        changes=changes or [],
    )
