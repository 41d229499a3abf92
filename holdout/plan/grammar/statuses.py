"""Phrases about a response's status."""

import re
from http import HTTPStatus

from holdout.plan.english import stems
from holdout.plan.grammar.draft import Call, Fields, Unclear
from holdout.plan.grammar.earlier_values import split_off_first
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.phrases import FOLLOW_ON, OUTCOME
from holdout.plan.grammar.routing import nouns_in
from holdout.plan.statuses import STATUS_NAMES, all_in_class

_REGISTERED = frozenset(HTTPStatus)

Category(
    "statusword",
    "[final] [http] [response] (status [code] | code)",
    "http [response] [status [code]]",
    "response",
)
NAME = Category("status_name")
for _name, _code in STATUS_NAMES.items():
    if re.fullmatch(r"[a-z -]+", _name):
        NAME.means(_name.replace("too ", ""), _code)  # The word is a silent one.

STATUS = Category("status")


@STATUS.rule(
    "[<statusword> | json] [of | ':' | '='] code:STATUS [<status_name> | '(' <status_name> ')']"
    " [<statusword> | error [response] | response | problem [response] | body]",
    "[<statusword>] <status_name> '(' code:STATUS ')'",
)
def _status(phrase: Phrase) -> int | str:
    code = phrase["code"].text.lower()
    if str(phrase.get("status_name", code)) != code:
        raise Unclear
    said = {one.key for one in phrase.tokens[max(phrase.node.start - 4, 0) : phrase.node.end]}
    if code.isdigit() and int(code) not in _REGISTERED and said.isdisjoint(stems("status http code")):
        raise Unclear  # "Returns 120" gives a value.
    return int(code) if code.isdigit() else str(code)


@STATUS.rule("<status_name> (status | error | response)", "status <status_name>")
def _named_status(phrase: Phrase) -> int:
    return int(phrase["status_name"])


@STATUS.rule("[<statusword>] in code:STATUS (range | class)")
def _status_range(phrase: Phrase) -> str:
    if phrase["code"].number:
        raise Unclear
    return str(phrase["code"].text.lower())


@STATUS.rule(
    "class:(client error | server error | success | successful) '(' code:STATUS ')' [status | response]"
)
def _class_in_both_ways(phrase: Phrase) -> str:
    code = phrase["code"].text.lower()
    if code != {"client": "4xx", "server": "5xx"}.get(phrase["class"].key, "2xx"):
        raise Unclear
    return str(code)


STATUS.means("client error [status | response]", "4xx")
STATUS.means("server error [status | response]", "5xx")
STATUS.means("(success | successful) (status [code] | code | response)", "2xx")
Category("statuses", "[either | one of] <status> (',' <status>)* [<or> <status>]")


def status_check(statuses: list[int | str], *, negated: bool = False) -> Fields:
    if len(statuses) == 1 and not negated:
        return {"of": "status", "op": "equals", "value": statuses[0]}
    return {"of": "status", "op": "none_of" if negated else "one_of", "value": statuses}


@OUTCOME.rule(
    "<gives> <statuses> [back]",
    "[<speaker> | <noun>] [all] (be (rejected | refused | denied | accepted | created | served"
    " | turned away | stopped | throttled)"
    " | fail | succeed) (with | as) <statuses>",
    "[<app>] (reject | refuse | deny | accept | fail) [it | request] (with | [','] returning) <statuses>",
    "([<speaker>] fail validation | validation fail) (with | ':') <statuses>",
    "<noun> come back [with | as] <statuses>",
    "(it | i | we | they | client | caller) be sent <statuses>",
    "[<speaker>] be answered with <statuses>",
    "[its | <response> ['s]] <statusword> (<is> | equal [to] | be equal to | '=' | ':') <statuses>",
    "[<response> | page] (<is> | have) <statuses>",
    "[any | <statusword> of] <statuses> (be (returned | received | sent | issued) | come back)",
    "[with] <statusword> [of] <statuses>",
    "<gives> error with <statuses>",
    "with any <statuses>",
    "<gives> one of <statusword> <statuses>",
    "any <statuses>",
    "[<app>] (send | issue) <statuses>",
    "with <statuses>",
    "<statuses>",
)
@FOLLOW_ON.rule("<statuses>")
def _has_status(phrase: Phrase) -> None:
    statuses = phrase.all("status")
    of_several = phrase.tokens[phrase.node.start - 1].key in ("both", "each", "all")
    if phrase.own[0].number and not (phrase.joint or phrase.part or phrase.own[0].after or of_several):
        raise Unclear
    if len(statuses) > 1 and not phrase.says("or one / |"):
        raise Unclear  # They are a list, not alternatives.
    _leave_our_own_read(phrase)
    last = phrase.answered()[-1]
    if phrase.get("noun") and phrase["noun"] not in nouns_in(last.route):
        raise Unclear  # "And a deposit succeeds with 201" speaks of another request.
    if "then" in phrase.joint and last.repeat == 2 and last.statuses and not last.concurrent:
        split_off_first(phrase, last).checks, last.checks = last.checks, []  # "Twice gives 204 and then 404."
    for call in phrase.answered() if phrase.draft.times is None else ():
        # Only "is rejected with 422" narrows a status. A second status is about some other request.
        classes = [known.rstrip("x") for known in call.statuses if "x" in known or len(call.statuses) > 1]
        restates = phrase.joint == {"("} and call.statuses == [*map(str, statuses)]
        if call.statuses and not restates and not all_in_class(map(str, statuses), *classes):
            raise Unclear
    if phrase.own[0].number and any(one.follows_a_modal for one in phrase.following):
        phrase.expect(guard(**status_check(statuses)))  # "A 404 MUST have ..." does not ask for a 404.
    phrase.expect(status_check(statuses))
    if phrase.says("json"):
        phrase.expect({"of": "json", "at": "$", "op": "present"})


def _leave_our_own_read(phrase: Phrase) -> None:
    """In "MUST update the `label` and return 200", the status is not that of the read that shows it."""
    draft, call = phrase.draft, phrase.answered()[-1]
    asked = draft.worded_calls[-1:]
    if (
        not (call.span or "look" in call.traits)
        and asked
        and not asked[0].statuses
        and phrase.says("return respond")
    ):
        draft.group, draft.focus, draft.subject = asked, [], None


@OUTCOME.rule(
    "[<gives> | <statusword> be] <status> [[on] first [<try>]] ((<and> | [<and>] then) <status>)* (<and>"
    " | [<and>] then)"
    " <status> [[on] second [<try>] | [','] (respectively | in [that | this] order)]"
)
def _statuses_in_turn(phrase: Phrase) -> None:
    """ "204, 404 and 404" has one status for each request."""
    last, statuses = phrase.answered()[-1], phrase.all("status")
    if phrase.says("second") and len(_in_turn(phrase, last)) == last.repeat == 1:
        last.repeat = 2
    if last.concurrent or any(call.statuses for call in _in_turn(phrase, last)):
        raise Unclear
    while 1 < last.repeat <= len(statuses):
        split_off_first(phrase, last)
    calls = _in_turn(phrase, last)
    if len(calls) != len(statuses) or any(call.repeat > 1 for call in calls):
        raise Unclear
    for call, status in zip(calls, statuses, strict=True):
        phrase.expect(status_check([status]), of=call)


def _in_turn(phrase: Phrase, last: Call) -> list[Call]:
    """ "The first time" is that of the same request, and not of one that came before it."""
    calls = phrase.draft.worded_calls
    alike = [call for call in calls if (call.method, call.route) == (last.method, last.route)]
    return alike if phrase.says("time") else calls


@OUTCOME.rule("((response | http) status [code] | status code) <is> <status_name>")
def _has_a_named_status(phrase: Phrase) -> None:
    phrase.expect(status_check([phrase["status_name"]]))


@OUTCOME.rule("[<speaker>] not crash")
def _does_not_crash(phrase: Phrase) -> None:
    phrase.expect(status_check(["5xx"], negated=True))


@OUTCOME.rule(
    "[<speaker>] not (<answers> | fail with) [any] <statuses>",
    "<gives> not <statuses>",
    "[its | <response> ['s]] <statusword> <isnt> <statuses>",
    "[<response>] <isnt> <statuses>",
    "(rather than | instead of) <statuses>",
    "[<speaker>] not (succeed [with <statuses>] | be successful)",
)
@OUTCOME.rule("not <statuses>")
def _lacks_status(phrase: Phrase) -> None:
    phrase.expect(status_check(phrase.all("status") or ["2xx"], negated=True))


@OUTCOME.rule("(rather than | instead of | [<speaker>] not (be | return)) error")
def _is_no_error(phrase: Phrase) -> None:
    phrase.expect(status_check(["4xx", "5xx"], negated=True))


STATUS_WORDS = Category("status_words")
STATUS_WORDS.means(
    "be (rejected | refused) [as invalid] | not be (accepted | allowed | permitted) | fail validation", "4xx"
)
STATUS_WORDS.means("fail with validation error | validation fail", "4xx")
STATUS_WORDS.means(
    "[all | still] succeed | [have] succeeded | have be accepted | work | be (successful | accepted"
    " | allowed)"
    " | respond successfully",
    "2xx",
)
STATUS_WORDS.means("(be | <answers>) not found", 404)
STATUS_WORDS.means("(be | <answers>) forbidden", 403)
STATUS_WORDS.means("(be | <answers>) (unauthorized | unauthorised)", 401)
STATUS_WORDS.means("be (rate-limited | rate limited | throttled)", 429)
STATUS_WORDS.means("(reject | refuse | not accept) [it | request]", "4xx")
STATUS_WORDS.means("accept [it | request]", "2xx")


@OUTCOME.rule("[<speaker>] <status_words>")
def _status_in_words(phrase: Phrase) -> None:
    if phrase.own[0].text == "Accept":
        raise Unclear  # It is the header.
    if phrase.says("allowed") and any("Origin" in call.headers for call in phrase.answered()):
        raise Unclear  # It is the response's headers that allow it.
    phrase.expect(status_check([phrase["status_words"]]))
