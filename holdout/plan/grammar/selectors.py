"""Phrases that pick out some of several responses: "the first 5", "exactly one", "the rest"."""

from holdout.plan.english import stems
from holdout.plan.grammar.draft import Call, Unclear, widened
from holdout.plan.grammar.earlier_values import split_off_first
from holdout.plan.grammar.follow_ups import again
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import ANSWERING, Phrase
from holdout.plan.grammar.phrases import OUTCOME, SELECTOR
from holdout.plan.grammar.sending import begin, requests_named
from holdout.plan.routes import noun_of

Category("try", "request | call | attempt | response | one | METHOD | time")


@OUTCOME.rule("[on] (place:ORDINAL | last | final) (time | attempt | call | request)")
def _the_last_time(phrase: Phrase) -> None:
    call = phrase.answered()[-1]
    total = sum(one.repeat for one in phrase.draft.worded_calls if one.route == call.route)
    is_the_last = "place" not in phrase or phrase["place"].ordinal == total
    if total < 2 or not is_the_last or not call.checks or phrase.joint or call.concurrent:
        raise Unclear
    call.traits.add("last")
    call.span = widened(call.span, phrase.span)


@OUTCOME.rule("afterwards")
def _afterwards(phrase: Phrase) -> None:
    if phrase.joint or not phrase.draft.answered or not phrase.draft.earlier(phrase.answered()[0]):
        raise Unclear
    phrase.answered()[-1].span = widened(phrase.answered()[-1].span, phrase.span)


@OUTCOME.rule("both time | each time | every time | (on | for) (each | every) <try>")
def _every_time(phrase: Phrase) -> None:
    call = phrase.answered()[-1]
    if call.repeat < 2 or not call.checks:
        raise Unclear
    call.traits.add("each")
    call.span = widened(call.span, phrase.span)


@SELECTOR.rule("(both | each | every | all) [of] [<count>] [<try> | them]")
def _all_of_them(phrase: Phrase) -> None:
    draft = phrase.draft
    calls = phrase.answered()
    are_requests = phrase.says("both") or any(one.key in ANSWERING for one in phrase.following)
    if sum(call.repeat for call in calls) == 1 and are_requests:
        calls = [
            *(call for call in draft.earlier(calls[0]) if call.span and not _only_sets_up(call, calls[0])),
            *calls,
        ]
    total = sum(call.repeat for call in calls)
    if total == 1 or phrase.get("count", total) != total:
        raise Unclear
    draft.focus, draft.times = calls, None
    for call in calls:
        call.traits.add("each")


def _only_sets_up(call: Call, last: Call) -> bool:
    """A Given that sends the very request that is repeated has one of "both responses"."""
    is_repeated = (call.method, call.route, call.body) == (last.method, last.route, last.body)
    return "setup" in call.traits and not is_repeated


@SELECTOR.rule(
    "first [<count>] [<try>]",
    "[that] (place:ORDINAL | last | final) [<try>]",
    "next [<try>]",
    "once:(repeat | retry)",
    "one more [<try>]",
)
def _some_of_them(phrase: Phrase) -> None:
    draft = phrase.draft
    if phrase.own[-1].key == "next" and not phrase.own[0].after:
        raise Unclear  # With no article, it is a field.
    if "once" in phrase and ("the" not in phrase["once"].after or phrase["once"].text.endswith("s")):
        raise Unclear
    phrase.answered()
    last = draft.group[-1]
    sent = [call for call in draft.calls if call.span and ("setup" not in call.traits or call is last)]
    if len(sent) == last.repeat == 1 and phrase.says("second last repeat retry"):  # The Given sent the first.
        sent = [
            call
            for call in draft.calls
            if call.span and (call.method, call.route) == (last.method, last.route)
        ]
    repeats = sum(call.repeat for call in sent if call.span == last.span)
    if "place" in phrase and phrase["place"].ordinal == repeats > 1 and len(sent) > 1:
        sent = _repeats_alone(sent)
    elif phrase.says("first") and last.repeat > 1 and len(sent) > 1:
        sent = _first_of_the_repeats(phrase, sent)
    total = sum(call.repeat for call in sent)
    place = phrase["place"].ordinal if "place" in phrase else total + 1 if phrase.says("next more") else total
    draft.subject, draft.times = None, None
    if len(draft.group) > 1 or last.concurrent:
        raise Unclear
    if phrase.says("first") and total > 1:
        count = phrase.get("count", 1)
        if count > sent[0].repeat:
            raise Unclear
        draft.focus = [split_off_first(phrase, sent[0], count) if count < sent[0].repeat else sent[0]]
        draft.focus[0].traits = draft.focus[0].traits | {"each"}
    elif place == total + 1:
        begin(phrase, [again(last, phrase.span)])
        phrase.answered()
    elif place == total > 1:
        if last.repeat > 1:
            split_off_first(phrase, last, last.repeat - 1)
        draft.focus = [last]
    else:
        raise Unclear


def _first_of_the_repeats(phrase: Phrase, sent: list[Call]) -> list[Call]:
    """Only a "second" that follows shows that "the first call" is not the request before them."""
    if not any(one.ordinal == sent[-1].repeat for one in phrase.tokens[phrase.node.end :]):
        raise Unclear
    return _repeats_alone(sent)


def _repeats_alone(sent: list[Call]) -> list[Call]:
    """After a POST and two DELETEs, "the second call" is the second DELETE, if the POST only sets up."""
    repeats = [call for call in sent if call.span == sent[-1].span]
    if any(call.method != "POST" or not call.capture for call in sent if call not in repeats):
        raise Unclear
    return repeats


@SELECTOR.rule(
    "[exactly | only] <count> [of them | <try>]", "rest:(other | rest | remaining) [<count>] [<try>]"
)
def _so_many_of_them(phrase: Phrase) -> None:
    draft, call = phrase.draft, phrase.answered()[-1]
    if call.repeat < 2 or ("rest" in phrase and draft.times is None):
        raise Unclear
    times = call.repeat - (draft.times or 0) if "rest" in phrase else phrase["count"]
    if phrase.get("count", times) != times or times > call.repeat:
        raise Unclear
    draft.times = times if times < call.repeat else None
    call.traits.add("each")


@SELECTOR.rule(
    "method:(METHOD | delete | update | create | get | fetch | read | post | patch) [request | call"
    " | response]"
)
def _the_one_with_this_method(phrase: Phrase) -> None:
    """The "the DELETE" of "POST /a, then DELETE /a/{id} and GET /a/{id}: the DELETE returns 204"."""
    calls = requests_named(phrase)
    if len(calls) != 1:
        raise Unclear
    phrase.answered()
    phrase.draft.focus, phrase.draft.times, phrase.draft.subject = calls, None, None


@SELECTOR.rule("action:WORD [request | call | response]")
def _the_one_with_this_action(phrase: Phrase) -> None:
    """The "the freeze" of POST /wallets/{id}/freeze, among several requests."""
    worded, word = phrase.draft.worded_calls, phrase["action"]
    calls = [call for call in worded if call.method == "POST" and noun_of(call.route) == word.text]
    answers = any(token.key in stems("return respond succeed fail get give") for token in phrase.following)
    if len(calls) != 1 or len(worded) < 2 or "the" not in word.after or not answers:
        raise Unclear
    phrase.answered()
    phrase.draft.focus, phrase.draft.times, phrase.draft.subject = calls, None, None
