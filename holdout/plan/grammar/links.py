"""Requests to an address that a response gave: its Location, or a link in its body."""

from holdout.plan.grammar.draft import Call, Draft, Unclear
from holdout.plan.grammar.follow_ups import latest
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.phrases import ACTION, MODIFIER
from holdout.plan.grammar.sealing import seal_group
from holdout.plan.grammar.sending import begin, call_to, changes_of, method_meant


def _following_redirects(draft: Draft, call: Call) -> None:
    call.traits.add("follows")


MODIFIER.means(
    "[with] redirect [be] followed | [while] following redirect | client that follow redirect",
    _following_redirects,
)


@ACTION.rule(
    "[<subject>] (follow | fetch | poll | method:METHOD) (link | url | path) [given] (at | in) <field>",
    "(link | url | address) [given] (at | in) <field>",
    "(link | url | path) (at | in) <field> be (followed | fetched | requested) [with method:METHOD]",
)
def _follow_a_link(phrase: Phrase) -> None:
    seal_group(phrase.draft)
    link = phrase.draft.capture(latest(phrase.draft), phrase["field"].last, phrase["field"].path)
    begin(
        phrase,
        [Call(method_meant(phrase["method"]) if "method" in phrase else "GET", link, phrase.span)],
    )


@ACTION.rule(
    "[it | <noun>] [still] (can [still] be (fetched | retrieved | read) | be [still] (retrievable"
    " | readable | available))"
    " (at | from | via | with | through) ([method:METHOD] path:PATH | [url in] [its] location:(location"
    " | TEXT) [header])",
    "can (fetch | retrieve | read) it (at | from) [method:METHOD] path:PATH",
)
def _can_be_read_at(phrase: Phrase) -> None:
    if phrase.part in ("given", "when") or ("method" in phrase and method_meant(phrase["method"]) != "GET"):
        raise Unclear
    if "path" in phrase:
        begin(phrase, [call_to("GET", phrase["path"].text, phrase.span)])
    else:
        _follow(phrase)
    phrase.draft.group[0].traits.add("able")


@ACTION.rule(
    "[<subject>] [<send>] <sort_of>* <methods> [request] [<sent>] [<to>] (url in | returned | that | its)"
    " location:(location | TEXT) [header | url]",
    "[<subject>] [<send>] <sort_of>* <methods> [request] [<to>] location:(location | TEXT) [header | url]",
    "[<subject>] follow [returned | that | its] location:(redirect | location | TEXT) [header | url]"
    " [with <methods> [request]]",
    "[<subject>] <send> [url in] [returned | that | its] location:(location | TEXT) [header | url]"
    " [with <methods>]",
    "[url in] [returned | that | its] location:(location | TEXT) [header | url] be"
    " (followed | fetched | requested | polled) [with <methods>]",
)
def _follow(phrase: Phrase) -> None:
    if phrase["location"].text.lower() not in ("location", "redirect", "redirects"):
        raise Unclear
    call = _go_to_the_location(phrase)
    if phrase["location"].text == "redirects":
        call.checks.append(guard(of="status", op="none_of", value=["3xx"]))  # We follow only one.


def _go_to_the_location(phrase: Phrase) -> Call:
    seal_group(phrase.draft)
    link = phrase.draft.capture(latest(phrase.draft), "location", "header:Location")
    call = Call(method_meant(phrase["method"]) if "method" in phrase else "GET", link, phrase.span)
    call.changes = changes_of(phrase)
    begin(phrase, [call])
    return call


@ACTION.rule("[<subject>] (<send> | follow | method:METHOD [<to>]) (that (url | link | address) | it)")
def _follow_that_url(phrase: Phrase) -> None:
    checks = [check for call in phrase.draft.group for check in call.checks]
    spoken_of = checks[-1:] if phrase.own[-1].key == "it" else checks
    if not any(check.get("at") == "Location" for check in spoken_of):
        raise Unclear
    _go_to_the_location(phrase)
