"""What became of a certain thing, which a further read of it shows: "the second kiln is still cold"."""

import re

from holdout.plan.examples import type_of
from holdout.plan.grammar.comparisons import assert_of
from holdout.plan.grammar.draft import Act, Call, Draft, Fields, Unclear
from holdout.plan.grammar.fields import Field
from holdout.plan.grammar.holdings import assert_members
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.members import PRESENT
from holdout.plan.grammar.mentions import things_made
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.phrases import OUTCOME
from holdout.plan.grammar.readbacks import fields_sent, holding, thing_of
from holdout.plan.grammar.reads import CAN_LOOK, item_read
from holdout.plan.grammar.routing import settable
from holdout.plan.grammar.sealing import envelopes_of, id_of, refers, seal_group
from holdout.plan.grammar.states import field_that_makes_it
from holdout.plan.grammar.statuses import status_check
from holdout.plan.grammar.subjects import THING
from holdout.plan.grammar.values import VALUE
from holdout.plan.placeholders import literal
from holdout.plan.routes import method_of, noun_of, pattern_of
from holdout.plan.shapes import properties_in

_MAY_BAR_A_CHANGE = re.compile(r"(?i)stat(us|e)|lock|archiv|frozen|read_?only|delet|closed|activ|id$")

THESE = Category("these")
"""The things that an outcome speaks of."""


@THESE.rule("[both] <mention> (<and> <mention>)*")
def _each_named(phrase: Phrase) -> list[Call]:
    last_asked(phrase)
    things = [found[0] for found in phrase.all("mention") if found]
    if not things or phrase.says("it") or (phrase.says("both") and len(things) != 2):
        raise Unclear
    return things


@THESE.rule("(both | all [<count>] | each | every) [of] [its | those] <noun>", "(those | its) <count> <noun>")
def _all_of_a_kind(phrase: Phrase) -> list[Call]:
    last_asked(phrase)
    things = [one for one in things_made(phrase.draft, phrase["noun"]) if one.span]
    count = 2 if phrase.says("both") else phrase.get("count", len(things))
    if not phrase["noun"] or len(things) != count or count < 2:
        raise Unclear
    return things


def last_asked(phrase: Phrase) -> Call:
    """The request whose effect is spoken of."""
    draft = phrase.draft
    if (
        draft.calls
        and not draft.worded_calls
        and "restart" in draft.text
        and any(isinstance(one, Act) for one in draft.steps)
    ):
        seal_group(draft)
        draft.answered = True
        return draft.calls[-1]
    if not draft.worded_calls or (len(phrase.answered()) > 1 and draft.group[0].span):
        raise Unclear
    return draft.worded_calls[-1]


def _look_at(phrase: Phrase, things: list[Call]) -> None:
    """Each is read by whoever made it. After a read of a list, its elements may be meant."""
    draft, asked = phrase.draft, last_asked(phrase)
    if asked.method == "GET" and not asked.refused and asked.span:
        raise Unclear
    reads = [item_read(draft, thing) for thing in things]
    for read, thing in zip(reads, things, strict=True):
        read.sent_like = thing
        draft.steps.append(read)
    draft.group, draft.focus, draft.times, draft.subject = reads, [], None, None


def _expect_them_there(phrase: Phrase) -> None:
    phrase.expect(guard(of="status", op="equals", value="2xx"))


Category(
    "read_again", "[','] [when] (fetched | read | requested | retrieved) (again | back | afterwards) [',']"
)


@OUTCOME.rule(
    "<these> [<read_again>] [still] (show | report | have | keep | read back with | be (stored | saved) with)"
    " <members> [again]"
)
def _has_members(phrase: Phrase) -> None:
    _look_at(phrase, phrase["these"])
    if any(said is PRESENT for _, said in phrase.all("member")):
        raise Unclear  # It speaks of a value, and none is given.
    _expect_them_there(phrase)
    assert_members(phrase, THING)


@OUTCOME.rule("<these> 's <field> <predicate>", "<field> of <these> <predicate>")
def _its_field_is(phrase: Phrase) -> None:
    if not phrase["field"].sure or any(one["op"] in ("present", "absent") for one in phrase["predicate"]):
        raise Unclear
    _look_at(phrase, phrase["these"])
    _expect_them_there(phrase)
    assert_of(phrase, THING.member(phrase["field"]), phrase["predicate"])


def _state_of(draft: Draft, thing: Call, word: str) -> Fields:
    """The field that makes it "cold" or "unheated": one that it is made with, or else its status."""
    if values := field_that_makes_it(draft, word, thing.route, settable(draft, "POST", thing.route)):
        return values
    read = item_read(draft, thing)
    if draft.world.type_of_field("GET", read.route, word) == "boolean":
        return {word: True}
    operation = draft.world.operation("GET", read.route)
    shown = [one for status, one in operation.responses.items() if status[0] == "2"] if operation else []
    names = [*{name for name, _ in properties_in(shown)} & {"status", "state"}]
    if len(names) != 1 or f"'{word}'" not in str(shown):
        raise Unclear
    return {names[0]: word}


@OUTCOME.rule(
    "<these> (<is> | [still] (read back | show) as) [still] state:(TEXT | WORD) [again]",
    "<these> not:<isnt> state:(TEXT | WORD)",
    "<these> (<is> [back] | not:<isnt>) place:(on | in) state:WORD [again]",
    "(<these> | it) ((go | move | return) [back] to | <is> [back] in (status | state)) state:(TEXT | WORD)",
)
def _is_in_a_state(phrase: Phrase) -> None:
    phrase.answered()
    things = phrase.get("these") or [one for one in things_made(phrase.draft) if "child" not in one.traits]
    if "these" not in phrase and len(things) != 1:
        raise Unclear
    if len({one.route for one in things}) > 1:
        raise Unclear
    word = phrase["state"].said
    if "place" in phrase:  # `on_shelf`.
        word = phrase.draft.world.field(f"{phrase['place'].text} {word}") or "?"
    ((name, value),) = _state_of(phrase.draft, things[0], word).items()
    if "not" in phrase and not isinstance(value, bool):
        raise Unclear
    value = not value if "not" in phrase else value
    _look_at(phrase, things)
    _expect_them_there(phrase)
    assert_of(phrase, THING.member(Field(name, sure=True)), [{"op": "equals", "value": value}])


@OUTCOME.rule(
    "<these> [each | both] (answer | return | give | be) [with] <statuses>",
    "<these> (be gone | (not | can no longer) be (fetched | retrieved | found))",
)
def _answers(phrase: Phrase) -> None:
    """Only once the request has its own status, or "the kiln returns 404" would be of that."""
    statuses = phrase.all("status") or [404, 410]
    if not ({*statuses} <= {404, 410} and last_asked(phrase).statuses) or last_asked(phrase).refused:
        raise Unclear
    _look_at(phrase, phrase["these"])
    phrase.expect(CAN_LOOK, status_check(statuses))


@OUTCOME.rule(
    "<these> (be (kept | retained | still there) | have not be (deleted | removed) | still exist | remain"
    " | can still be (fetched | retrieved"
    " | read))"
)
def _are_still_there(phrase: Phrase) -> None:
    draft, things = phrase.draft, phrase["these"]
    changes = [one for one in draft.calls if one.method in ("PUT", "PATCH") and not one.refused]
    if any(refers(one, thing) for one in changes for thing in things):
        raise Unclear
    _look_at(phrase, things)
    for read, thing in zip(draft.group, things, strict=True):
        there = {"of": "status", "op": "equals", "value": "2xx"}
        phrase.expect(CAN_LOOK, there, *holding(fields_sent(draft, thing)), of=read)


@VALUE.rule("<mention> 's id", "id of <mention>")
def _its_id(phrase: Phrase) -> str:
    thing = next(iter(phrase["mention"]), None)
    if not thing or thing in phrase.draft.group:
        raise Unclear
    return id_of(phrase.draft, thing)


@VALUE.rule("path:PATH (plus | followed by | and) (its | [new | created] <noun> 's | new) (id | CODE)")
def _a_path_and_an_id(phrase: Phrase) -> str:
    path = phrase["path"].text
    if (
        not path.endswith("/")
        or phrase.own[-1].text != "id"
        or phrase.get("noun", "") not in ("", noun_of(path))
    ):
        raise Unclear
    return f"{literal(path)}{{id}}"


def _the_change(phrase: Phrase) -> tuple[Call, Call]:
    """The one update that was asked for, and what it was made to."""
    call = phrase.answered()[-1]
    if (
        call.method not in ("PUT", "PATCH")
        or call.refused
        or len(phrase.draft.group) > 1
        or not call.is_worded
    ):
        raise Unclear
    return call, thing_of(phrase.draft, call)


@OUTCOME.rule(
    "[change | update | it] be (reflected | visible | shown) (in | on | by) [later | next | subsequent"
    " | follow-up]"
    " (method:METHOD [path:PATH] | read | fetch)",
    "(new | updated) <field> (be (stored | saved | kept) | stick)",
)
def _the_change_shows(phrase: Phrase) -> None:
    call, _ = _the_change(phrase)
    read, sent = item_read(phrase.draft, call), fields_sent(phrase.draft, call)
    if "method" in phrase and method_of(phrase["method"]) != "GET":
        raise Unclear
    if "path" in phrase and pattern_of(phrase["path"].text) != pattern_of(read.route):
        raise Unclear
    if not all(one.name in sent for one in phrase.all("field")):
        raise Unclear
    read.span = phrase.span if "method" in phrase else None
    phrase.draft.after(call, read)
    phrase.expect(*holding(sent), of=read)


Category(
    "the_rest",
    "[all] [its | their] (other | remaining) (field | detail | value | property) | everything else",
)


@OUTCOME.rule(
    "leave <the_rest> (unchanged | untouched | alone | intact | as they be)",
    "<the_rest> (<is> (unchanged | untouched | intact | as they be) | keep their value)",
    "not change <the_rest>",
)
def _the_rest_is_unchanged(phrase: Phrase) -> None:
    draft, (call, thing) = phrase.draft, _the_change(phrase)
    if call.method != "PATCH" or not call.body:
        raise Unclear
    states = (name for name in ("status", "state") if draft.world.type_of_field("GET", call.route, name, "2"))
    kept = [
        name
        for name in dict.fromkeys([*fields_sent(draft, thing), *_optional_fields(draft, thing), *states])
        if name not in call.body
    ]
    if not kept:
        raise Unclear
    before, after = item_read(draft, call), item_read(draft, call)
    draft.before(call, before)
    draft.after(call, after)
    for name in kept:
        was = draft.capture(
            before, name, f"$.{name}", *(f"$.{one}.{name}" for one in envelopes_of(draft, before))
        )
        phrase.expect(THING.member(Field(name, sure=True)).check(op="equals", value=was), of=after)


def _optional_fields(draft: Draft, thing: Call) -> list[str]:
    """An update may reset those that a valid body leaves out. `telling_values` fills them in."""
    fields = settable(draft, "POST", thing.route) if thing.slash is None else {}
    return [
        name
        for name, schema in fields.items()
        if type_of(schema) not in ("array", "object")
        and not (_MAY_BAR_A_CHANGE.search(name) or "pattern" in schema)
        and draft.world.type_of_field("POST", thing.route, name, "2")
    ]


@OUTCOME.rule("[afterwards] it (be | answer | return | give) <statuses> [afterwards]")
def _is_gone_afterwards(phrase: Phrase) -> None:
    asked = last_asked(phrase)
    if not phrase.says("afterwards") or phrase.all("status") != [404] or asked.method != "DELETE":
        raise Unclear
    _look_at(phrase, [thing_of(phrase.draft, asked)])
    phrase.expect(CAN_LOOK, status_check([404]))
