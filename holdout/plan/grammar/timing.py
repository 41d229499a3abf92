"""Phrases about when and how often: waits, repeats, rate limits, latency and polling."""

from decimal import Decimal
from itertools import pairwise, takewhile

from holdout.plan.english import stems
from holdout.plan.grammar.comparisons import assert_of
from holdout.plan.grammar.draft import Act, Call, Change, Draft, Unclear, widened
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.phrases import ACTION, MODIFIER, OUTCOME
from holdout.plan.grammar.sealing import seal_group
from holdout.plan.grammar.statuses import status_check
from holdout.plan.routes import is_path, method_of
from holdout.plan.statuses import all_in_class

_POLLING = stems("become eventually poll polled until reach turn transition drop settle switch hit")
_P95_SAMPLES = 40
_MOST_SPACED = 10


def add_act(phrase: Phrase, act: Act) -> None:
    """ "After 2 seconds" goes before the request that it trails; "and waits 2 seconds" after it."""
    draft = phrase.draft
    ends_it = phrase.joint == {","} and all(one.kind == "mark" for one in phrase.tokens[phrase.node.end :])
    trails = phrase.says("after across later") and (not phrase.joint or ends_it)
    seal_group(draft)
    # One outcome may take several reads of ours, and all of them come after it.
    reads = takewhile(lambda call: call.method == "GET" and not call.span, draft.calls[::-1])
    checked = [call for call in reads if any(check["quote"] for check in call.checks)]
    draft.before((checked or draft.calls)[-1] if trails and draft.calls else None, act)
    act.span = phrase.span


@ACTION.rule(
    "[<who> | it] [have] (wait | waited | sleep | pause) [for] <seconds>",
    "after [waiting | wait of | delay of] <seconds>",
    "[after] <seconds> (pause | wait | delay)",
    "<seconds> (later | [have] (pass | passed | elapse | elapsed))",
)
def _wait(phrase: Phrase) -> None:
    add_act(phrase, Act({"do": "wait", "seconds": float(phrase["seconds"])}))


Category("together", "concurrently | simultaneously | in parallel | at same time | at once")
Category("in_a_row", "in row | in [quick] succession | consecutively | back to back")


@MODIFIER.rule(
    "[<sent> | be repeated] (twice | <count> time) [<in_a_row> | <together>]",
    "[<sent>] <together>",
    "<in_a_row>",
    "[measured] over <count> [sequential | consecutive] (request | call)",
)
def _repeated(phrase: Phrase) -> Change:
    count = 2 if phrase.says("twice") else phrase.get("count")
    together = phrase.says("concurrently simultaneously parallel same once")

    def change(draft: Draft, call: Call) -> None:
        call.repeat, call.concurrent = count or call.repeat, call.concurrent or together
        if call.repeat < 2:
            draft.faults.append("it does not say how many requests to send")

    return change


@MODIFIER.rule(
    "[made | sent | spaced] <seconds> apart", "with <seconds> [wait | pause | delay | gap] [in] between"
)
def _spaced(phrase: Phrase) -> Change:
    seconds = float(phrase["seconds"])

    def change(draft: Draft, call: Call) -> None:
        call.seconds_apart = seconds
        if not 1 < call.repeat <= _MOST_SPACED or call.concurrent:
            draft.faults.append("it does not say which requests the wait lies between")

    return change


@MODIFIER.rule("be (replayed | resent | repeated | retried)")
def _sent_once_more(phrase: Phrase) -> Change:
    if len(phrase.draft.calls) != 1:
        raise Unclear

    def change(draft: Draft, call: Call) -> None:
        call.repeat = 2
        call.traits.add("last")

    return change


@MODIFIER.rule("(within | in | per) (<seconds> | (same | current | single) minute)")
def _in_a_window(phrase: Phrase) -> Change:
    """The window of a rate limit. Elsewhere these words bound latency."""
    seconds = phrase.get("seconds", 60)
    if not phrase.draft.words & stems("429 rate-limited throttled limited") or phrase.draft.answered:
        raise Unclear
    return lambda draft, call: setattr(draft, "window_seconds", float(seconds))


@OUTCOME.rule(
    "[[<speaker>] [<answers> [response] | be answered | arrive | complete | finish | load | be (returned"
    " | received | served | delivered) | resolve | come]]"
    " (within | inside | in [under | less than | at most | no more than | '<=' | '<']) <seconds> [or less"
    " | of polling]",
    "[<speaker>] (take (under | less than | at most | no (more | longer) than)"
    " | not take (more | longer) than) <seconds> [to (respond | answer | complete)]",
    "(none [of them] | no (request | response)) take (more | longer) than <seconds>",
    "<bound> <seconds>",
    "[<speaker>] take <bound> <seconds>",
    "[with] timeout [of | ':'] <seconds>",
    "[with | have] ([response] latency | response time) [<is> | of | not:not [be]] <bound> <seconds>",
    "[[<speaker>] <answers> | with | have] p95 [latency | response time] [<is> | of | not:not"
    " [be]] <bound> <seconds>",
)
def _in_time(phrase: Phrase) -> None:
    draft, seconds = phrase.draft, phrase["seconds"]
    op = phrase.get("bound", "lt" if phrase.says("under less <") and not phrase.says("or") else "le")
    op = "le" if (op, "not" in phrase) == ("gt", True) else "gt" if "not" in phrase else op
    before_a_request = any(method_of(token) for token in phrase.tokens[phrase.node.end : phrase.node.end + 2])
    is_bare = "bound" in phrase and not phrase.says("latency time p95 take")
    if (is_bare and phrase.draft.subject) or op not in ("lt", "le") or (before_a_request and phrase.joint):
        raise Unclear
    for call in phrase.answered():
        awaits_work = (
            draft.steps.index(call) > 0
            and seconds >= 1
            and (
                isinstance(draft.steps[draft.steps.index(call) - 1], Act)
                or any(one["of"] != "status" for one in call.checks)
                or (seconds > 2 and any(one.method == "POST" and one.span for one in draft.earlier(call)))
                or all_in_class(call.statuses, "404", "410")  # It may be about to expire.
            )
        )
        if (
            call.method == "GET"
            and not phrase.says("respond take latency time p95")
            and (_speaks_of_waiting(phrase) or awaits_work)
        ):
            _poll(call, seconds, phrase)
            continue
        if phrase.says("timeout"):
            raise Unclear
        if phrase.says("p95"):
            call.repeat, call.traits = max(call.repeat, _P95_SAMPLES), call.traits | {"each", "distinct"}
        milliseconds = seconds * 1000
        value = int(milliseconds) if milliseconds == int(milliseconds) else milliseconds
        phrase.expect(
            {"of": "p95_ms" if phrase.says("p95") else "latency_ms", "op": op, "value": value}, of=call
        )


def _speaks_of_waiting(phrase: Phrase) -> bool:
    """A value may "hit 3" in time, but "hitting GET /a" only sends it."""
    waits = _POLLING - ({"poll"} if phrase.draft.world.collection("poll") else set())
    return any(
        word.key in waits and not (word.key in ("hit", "reach") and (method_of(then) or is_path(then)))
        for word, then in pairwise([*phrase.tokens, phrase.tokens[-1]])
    )


def _poll(call: Call, seconds: Decimal, phrase: Phrase) -> None:
    call.poll_seconds = float(seconds)
    awaited = [one for one in call.checks if (one["of"], one["op"]) == ("json", "present") and one["quote"]]
    call.checks += [guard(**one | {"op": "not_equals", "value": None}) for one in awaited]
    call.span = widened(call.span, phrase.span)


MODIFIER.means(
    "(every | each | once [per]) (second | <seconds>) | at <seconds> interval",
    lambda draft, call: call.traits.add("polled"),
)


@MODIFIER.rule("[be polled | polling] [every <seconds>] for (up to | at most) <seconds>", "within <seconds>")
def _polled(phrase: Phrase) -> Change:
    """ "Within 5 seconds GET /jobs/{id} shows ..." comes before what is expected."""
    seconds, draft = float(phrase.all("seconds")[-1]), phrase.draft
    if phrase.says("within") and not (draft.calls and (phrase.joint or draft.words & _POLLING)):
        raise Unclear
    if phrase.says("within") and phrase.joint:
        seal_group(draft)  # It is about the request that follows.

    def change(draft: Draft, call: Call) -> None:
        call.poll_seconds = seconds
        if call.method != "GET":
            draft.faults.append("only a GET can be polled")

    return change


@OUTCOME.rule(
    "until (<topic> <predicate> | it <answers> <status>) ['(' | ','] (<at_most> <seconds>"
    " | <seconds> max) [')']"
)
def _polled_until(phrase: Phrase) -> None:
    if [call.method for call in phrase.answered()] != ["GET"]:
        raise Unclear
    if "status" in phrase:
        phrase.expect(status_check([phrase["status"]]))
    else:
        assert_of(phrase, phrase["topic"], phrase["predicate"])
    _poll(phrase.answered()[0], phrase["seconds"], phrase)


Category("at_most", "[for] (at most | up to) | max | within | timeout [of]")
