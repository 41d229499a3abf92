"""Phrases that send a request."""

from itertools import pairwise, takewhile

from holdout.plan.english import stems
from holdout.plan.grammar.draft import Call, Unclear, widened
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import ACTION, PRECONDITION
from holdout.plan.grammar.sending import begin, call_to, changes_of, method_meant, repeats_of
from holdout.plan.routes import method_of, noun_of, pattern_of, split_target

_ALL_ALIKE = stems("both each all either")


def _has_a_sentence_of_its_own(phrase: Phrase) -> bool:
    """The outcome of "Send POST /a and GET /b. `n` MUST be 1" is the last one's."""
    before = takewhile(lambda one: not one.follows_a_modal, phrase.tokens[phrase.node.end :])
    return any(one.key == "." for one in before) and not phrase.draft.words & _ALL_ALIKE


def _are_steps(phrase: Phrase) -> bool:
    """As in "POST /a, PUT /b. Then ...", where no When opens them."""
    goes_on = any(one.text == "Then" for one in phrase.tokens[phrase.node.end :])
    return goes_on and not (phrase.part or "or" in phrase.joint or phrase.draft.words & _ALL_ALIKE)


def _is_alternative(phrase: Phrase, calls: list[Call]) -> bool:
    """ "GET /a and GET /b return 200" speaks of both; "POST /a and GET /b, then 200" of the last."""
    draft = phrase.draft
    if (
        phrase.says("followed")
        or not draft.is_open
        or phrase.joint & stems("then when after")
        or not phrase.joint & {"and", "or", ","}
    ):
        return False
    all_read = all(call.method in ("GET", "HEAD") for call in (*draft.group, *calls))
    makes_its_thing = any(
        calls[0].route.startswith(f"{call.route}/{{")
        for call in draft.group
        if call.method == "POST" and "or" not in phrase.joint and not draft.words & _ALL_ALIKE
    )
    is_one_subject = not phrase.part and phrase.tokens[0].text == "POST" and not draft.group[0].changes
    if makes_its_thing and is_one_subject and not phrase.says("subsequent following later then"):
        raise Unclear  # In "POST /a and PATCH /a/{id} MUST ...", the POST may be set-up or a case of its own.
    in_sequence = (
        (phrase.tokens[0].key in stems("after once following") and not (all_read and "and" in phrase.joint))
        or "place" in phrase
        or (not all_read and calls[0].method == "GET" and _has_a_sentence_of_its_own(phrase))
        or makes_its_thing
        or (_are_steps(phrase) and not all_read)
        or draft.group[0].traits & {"distinct", "setup"}
        or (phrase.tokens[0].key in stems("with for") and any(one.key == "from" for one in phrase.tokens[:4]))
    )
    if phrase.part == "given" or in_sequence or phrase.says("subsequent following later then afterwards"):
        return False
    reads_only = all(call.method in ("GET", "HEAD") for call in draft.group)
    reads_only &= "{" not in phrase.quote or phrase.part == "then"
    return "or" in phrase.joint or not phrase.part or reads_only or bool(draft.words & _ALL_ALIKE - {"each"})


@ACTION.rule(
    "[<subject>] [<send>] <sort_of>* <methods> [request | call"
    " | operation] [<sent>] [<to>] <paths> [request | call]"
    " [<sent> [(on | for) it]] [<again>]",
    "[<subject>] [<send>] <methods> [of] <payload> to <paths>",
    "[<subject>] <methods> [json] (array | object) <payload> to <paths>",
    "([<subject>] <methods> form | form be <methods>) to <paths>",
    "[<subject>] [<send>] <count> <methods> (request | call) <in_a_row> <to> <paths>",
    "[<subject>] post <payload> to <methods> <paths>",
    "[<subject>] (create | created | add | added | issue | register | registered) <payload>"
    " (via | with | using"
    " | through) <methods> <paths>",
    "[<subject>] <send> [text] raw:TEXT (to | as <bodyword> of) <methods> <paths>",
    "<bodyword> of <methods> <paths> [request] be [truncated | raw] (text | string) raw:TEXT",
    "[<subject>] [<send>] <methods> raw:TEXT to <paths>",
    "[<subject>] [<send>] <methods> request <payload> [<sent>] to <paths>",
    "[<subject>] [<send>] <sort_of>* (request | call) [<sent>] <to> <methods> <paths> [<sent>] [<again>]",
    "[<subject>] [<send>] <sort_of>* (request | call) [<sent>] <to> <paths> (with | using) [method] <methods>"
    " [method]",
    "[<subject>] <send> <payload> (to | via | with | using | by) <methods> [<to>] <paths>",
    "[<subject>] <send> method:(get | post | put | patch | delete) request <to> <paths>",
    "[<subject>] method:(get | fetch | read | retrieve | request | post | put | patch | delete | fetched"
    " | requested | posted | patched | deleted)"
    " [<payload> to | <to>] <paths> [<again>]",
    "<payload> [have] be method:(METHOD | posted) <to> <paths>",
    "<payload> [have] be (sent | submitted | posted) (to | via | by) <methods> [<to>] <paths>",
    "<paths> be method:(requested | fetched | METHOD)",
    "<paths> be (requested | called) (with | using | via) <methods>",
    "[<subject>] <send> <paths> (with | using | via) <methods> [method]",
    "<paths> (receive | get) <methods> [request]",
    "raw:TEXT be method:(METHOD | posted) to <paths>",
    "it be method:(METHOD | posted) to <paths>",
    "it be (sent | made | submitted) to <methods> <paths>",
    "[<subject>] <send> it to <methods> <paths>",
    "[new | valid] <noun> be method:(posted | METHOD) to <paths>",
    "[<subject>] method:(METHOD | post) it to <paths>",
    "[<subject> <send>] (health check | status check | [home | html] page | document"
    " | WORD (endpoint | route | path | url)) [at | with | via | ','] <methods> <paths>",
    "[<subject> <send>] (health check | status check) '(' <methods> <paths> ')'",
    "<who> 's <methods> <paths>",
    "[<subject> <send>] (<unknown> WORD | WORD that (not exist | <isnt> in WORD))"
    " ('(' <methods> <paths> ')' | such as <methods> <paths>)",
    "<app> answered:(answer | respond to | reply to) <methods> [request] [<to>] <paths>",
    "[<subject>] [<send>] <sort_of>* request [<sent>] <to> <paths> [<sent>]",
    "[<subject>] method:(list | download) <paths>",
    "have (sent | called | made) <methods> <paths>",
    "[<subject>] [<send> | post] [of_form:WORD] form [post | submission] [<sent>] (to"
    " | at) <methods> <paths>",
    "[<subject>] (<count> | place:ORDINAL) [consecutive | successive] (request | call) [<in_a_row>] <to>"
    " <methods> <paths>",
    "[<subject>] [<count> [consecutive | successive]] submission of <payload> to <methods> <paths>",
    "[<subject>] follow [old | legacy] (link | url) [','] <methods> <paths>",
    "[<subject>] (go | navigate | come back | browse) to <methods> <paths>",
    "[<subject>] <send> [of_form:WORD] form <methods> <paths>",
)
def _request(phrase: Phrase) -> None:
    methods = [method_meant(token) for token in phrase.all("method")]
    targets = [token.text for token in phrase.all("path")]
    _check_that_it_sends_one(phrase)
    if not methods or (methods == ["GET"] and not method_of(phrase["method"]) and phrase.says("request")):
        # With no method said, only GET is safe to assume, and only if no body follows.
        if phrase.draft.words & stems("any every") or phrase.says("each"):
            raise Unclear
        methods = ["GET"]
    # A DELETE goes last, so that the other alternatives still find the thing.
    methods.sort(key=lambda method: method == "DELETE")
    calls = [call_to(method, target, phrase.span) for method in methods for target in targets]
    for call in calls:
        call.changes = changes_of(phrase)
        call.repeat, call.concurrent = repeats_of(phrase, call), "together" in phrase
        if any(
            one.text not in call.route and one.text not in ("sign-in", "login")
            for one in phrase.all("of_form")
        ):
            raise Unclear  # "An incomplete form".
        call.form = phrase.says("form") and "payload" not in phrase
    if "noun" in phrase and any(noun_of(call.route) != phrase["noun"] for call in calls):
        raise Unclear
    if phrase.draft.is_open and (phrase.joint == {"("} or _spells_out_an_ability(phrase)):
        _restate(phrase, calls)
        return
    is_said_in_words = any(one.slash is None and one.route == calls[0].route for one in phrase.draft.group)
    if is_said_in_words and phrase.draft.is_open and not phrase.joint:
        raise Unclear  # "Creates a kiln by sending POST /kilns" is one request.
    if phrase.joint == {"("} and any(call.labels for call in phrase.draft.calls[-1:]):
        raise Unclear  # It would make a second thing, without the state that the words gave the first.
    is_the_second = phrase.says("again repeat reload refresh refetch") and not phrase.draft.words & stems(
        "time twice"
    )
    if is_the_second and not phrase.draft.calls and (methods != ["GET"] or "{" in targets[0]):
        raise Unclear  # Nothing says what the first one was sent with.
    if (phrase.says("repeated retried") or is_the_second) and not phrase.draft.calls:
        begin(phrase, [call_to(methods[0], targets[0], phrase.span)])
    begin(
        phrase, calls, alongside=_is_alternative(phrase, calls) and not phrase.says("again another repeated")
    )
    if "answered" in phrase:
        phrase.answered()


def _check_that_it_sends_one(phrase: Phrase) -> None:
    is_tentative = any("tentative" in call.traits for call in phrase.draft.group)
    if "example" in phrase and not (phrase.draft.standing and not phrase.draft.steps):
        raise Unclear  # It is an example only of a flaw that was understood.
    if any(one.follows_a_modal and then.key == "sent" for one, then in pairwise(phrase.own)):
        raise Unclear  # In "GET /a MUST be sent with ...", it is the response that is sent.
    if ("leads" in phrase and phrase.draft.group) or (is_tentative and phrase.says("it")):
        raise Unclear


def _spells_out_an_ability(phrase: Phrase) -> bool:
    """As in "a guest MUST NOT be able to delete a kiln: DELETE /kilns/{id} returns 403"."""
    return bool(phrase.joint & {":", ";"} and phrase.draft.group[0].traits & {"able", "unable"})


def _restate(phrase: Phrase, calls: list[Call]) -> None:
    """In "signs up (POST /signup)" the brackets spell out the same request."""
    said = phrase.draft.group
    template = phrase.draft.world.template
    if [(one.method, pattern_of(template(one.method, one.route))) for one in calls] != [
        (one.method, pattern_of(template(one.method, one.route))) for one in said
    ]:
        raise Unclear
    for call, spelled in zip(said, calls, strict=True):
        if pattern_of(spelled.route) != pattern_of(call.route):
            if call.unknown is None and not phrase.draft.words & stems("unknown exist"):
                raise Unclear  # Only an id that does not exist can be chosen by the words.
            call.route, call.unknown = spelled.route, None
        call.query, call.span = {**call.query, **spelled.query}, widened(call.span, phrase.span)


@PRECONDITION.rule("<sent>")
def _is_sent(phrase: Phrase) -> None:
    """The end of "when POST /kilns with {...} is sent"."""
    if phrase.joint - {","} or not phrase.draft.is_open or phrase.says("repeated retried"):
        raise Unclear
    for call in phrase.draft.group:
        call.span = widened(call.span, phrase.span)


@ACTION.rule(
    "[<subject>] (open | opened | visit | visited | load | (navigate | go | went | browse) to | be on)"
    " [page [at]] path:PATH [page] [in browser]",
    "[page] path:PATH [page] be (open | opened | loaded | visited)",
    "[home] page at path:PATH",
)
def _visit(phrase: Phrase) -> None:
    call = call_to("GET", phrase["path"].text, phrase.span)
    call.changes, call.traits = changes_of(phrase), {"page"}
    begin(phrase, [call])


@ACTION.rule(
    "[<subject>] [<send>] (all | any | every | each) [request to] path:PATH (endpoint | route)",
    "[<subject>] [<send>] (all | any | every | each) (endpoint | route) under path:PATH",
)
def _every_route_under(phrase: Phrase) -> None:
    """Only the context can say which routes there are."""
    prefix = pattern_of(split_target(phrase["path"].text)[0].removesuffix("/*"))
    routes = [
        one for one in phrase.draft.world.documented if f"{pattern_of(one.path)}/".startswith(f"{prefix}/")
    ]
    if not routes:
        raise Unclear
    calls = [
        call_to(one.method, one.path, phrase.span)
        for one in sorted(routes, key=lambda one: one.method == "DELETE")
    ]
    for call in calls:
        call.changes = changes_of(phrase)
    begin(phrase, calls)
