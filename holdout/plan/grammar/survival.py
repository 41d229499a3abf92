"""Assertions whose subject is a thing: "a kiln added before a restart MUST still be listed by GET /kilns"."""

import re

from holdout.plan.english import stems
from holdout.plan.grammar.actors import UNNAMED_ROLE, as_actor
from holdout.plan.grammar.assignments import with_fields
from holdout.plan.grammar.comparisons import assert_of
from holdout.plan.grammar.draft import Act, Call, Unclear
from holdout.plan.grammar.holdings import assert_members
from holdout.plan.grammar.lists import listed
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.phrases import ACTION, OUTCOME, PRECONDITION
from holdout.plan.grammar.readbacks import fields_sent, holding, is_still_there, thing_of
from holdout.plan.grammar.reads import CAN_LOOK, is_item, item_read, item_routes, noun_about, read_of
from holdout.plan.grammar.routing import collection_of, is_making, name_field, refers_to, settable
from holdout.plan.grammar.sending import begin, call_to
from holdout.plan.grammar.states import action_for, another_value, field_called, set_up, update
from holdout.plan.grammar.statuses import status_check
from holdout.plan.grammar.subjects import THING
from holdout.plan.grammar.things import next_request, owner_said, things_so_far
from holdout.plan.keys import key_of
from holdout.plan.routes import method_of, noun_of
from holdout.plan.statuses import all_in_class

_IS_LOOKED_FOR = re.compile(
    r"(be (returned|listed|included|visible|readable)|appear|show up) (\S+ ){1,4}GET /"
)

Category("beforehand", "earlier | beforehand | previously")


def _collection_of_the_subject(phrase: Phrase) -> str:
    """The phrase opens the criterion, and a modal or "before a restart" comes next."""
    collection = collection_of(phrase.draft, phrase["noun"])
    goes_on = any(one.follows_a_modal or one.key == "befor" for one in phrase.following)
    if phrase.draft.calls or phrase.part or not (collection and goes_on):
        raise Unclear
    return collection


@PRECONDITION.rule(
    "<noun> [that be] verb:(WORD | created) [by <who>] [(to | on | in | for | under | with) <noun>] [by"
    " <who>]"
    " [<beforehand>]",
    "<noun> [that] <who> [have] verb:(WORD | created) [(to | on | in | for) <noun>] [<beforehand>]",
)
def _a_thing_that_was_made(phrase: Phrase) -> None:
    draft, parents = phrase.draft, phrase.all("noun")[1:]
    is_given = phrase.part == "given" and parents and not draft.calls
    collection = (is_given and collection_of(draft, phrase["noun"])) or _collection_of_the_subject(phrase)
    rest = " ".join(one.text for one in phrase.tokens[phrase.node.end :])
    is_looked_for = draft.words & stems("restart restarted") or _IS_LOOKED_FOR.match(rest)
    if not (is_making(draft, phrase["verb"].text, collection) and is_looked_for):
        raise Unclear
    if not all(refers_to(draft, collection, parent) for parent in parents):
        raise Unclear
    set_up(phrase, collection, None, values={}, actor=owner_said(phrase))


@PRECONDITION.rule(
    "<noun> 's (changed | edited | updated | new) <field>",
    "(change | edit | update) [made] (to | of) <noun> 's <field>",
    "<noun> whose <field> [have] be (changed | edited | updated) [to <value>]",
    "(changed | edited | updated) <field> (on | of) <noun>",
    "<noun> [that [have] be] renamed",
    "renamed <noun>",
)
def _a_thing_that_was_changed(phrase: Phrase) -> None:
    draft = phrase.draft
    collection = collection_of(draft, phrase["noun"]) if phrase.part == "given" else None
    collection = collection or _collection_of_the_subject(phrase)
    if draft.calls or "PATCH" not in item_routes(draft, collection):
        raise Unclear
    name = phrase["field"].name if "field" in phrase else name_field(draft, collection)
    if name not in settable(draft, "POST", collection):
        (name,) = field_called(draft, name, collection, None)  # Its "price" may be `price_cents`.
    thing = set_up(phrase, collection, None, values={})
    if "value" not in phrase:
        _change(phrase, thing, name)
        return
    if callable(value := phrase["value"]):
        raise Unclear
    other = another_value(draft, thing, name)
    thing.body |= {name: other} if thing.body[name] == value else {}
    update(phrase, collection, None, with_fields({name: value}, only=True), None)


def _is_of_the_subject(phrase: Phrase) -> bool:
    """Nothing but set-up has come before this verb."""
    draft = phrase.draft
    return phrase.own[0].follows_a_modal and bool(things_so_far(draft)) and not (draft.group or phrase.part)


@ACTION.rule("<outcome> (at | in | of | from | by | under | via | through) method:METHOD path:PATH")
def _shows_at_a_route(phrase: Phrase) -> None:
    """The read is named after what it has to show."""
    if not _is_of_the_subject(phrase) or method_of(phrase["method"]) != "GET":
        raise Unclear
    begin(phrase, [call_to("GET", phrase["path"].text, phrase.span)])
    phrase.all("outcome")


def _read_the_subject(phrase: Phrase) -> Call:
    draft = phrase.draft
    read = item_read(draft, next(one for one in things_so_far(draft) if "child" not in one.traits))
    draft.steps.append(read)
    draft.group = [read]
    return read


@OUTCOME.rule("(have | show | start [out] with | (be | start [out]) in) <members>")
def _the_subject_has(phrase: Phrase) -> None:
    """Without "new" or a state, "a kiln MUST have a `label`" may be a rule for what is sent."""
    things = things_so_far(phrase.draft)
    is_described = phrase.draft.words & stems("new newly fresh freshly no") or any(
        one.labels for one in things
    )
    if not (_is_of_the_subject(phrase) and is_described and len(things) == 1):
        raise Unclear
    read = _read_the_subject(phrase)
    assert_members(phrase, THING)
    operation = phrase.draft.world.operation("POST", things[0].route)
    needed = ((operation and operation.schema) or {}).get("required", things[0].body or ())
    sent = {f"$.{name}" for name in needed}  # Any other is left out, so that it can default.
    if any(check["op"] == "present" or check.get("at") in sent for check in read.checks if check["quote"]):
        raise Unclear  # It would only show what we chose to send.
    read.checks.insert(0, guard(of="status", op="equals", value="2xx"))


@OUTCOME.rule("(stay | remain | still be | be still) (deleted | removed | gone)")
def _stays_deleted(phrase: Phrase) -> None:
    if not _is_of_the_subject(phrase) or phrase.draft.calls[-1].method != "DELETE":
        raise Unclear
    _read_the_subject(phrase)
    phrase.expect(CAN_LOOK, {"of": "status", "op": "one_of", "value": [404, 410]})


@OUTCOME.rule(
    "[it | <noun>] [still] (keep | have | retain) [its | their] new <field>", "(under | with) its new <field>"
)
def _has_its_new_value(phrase: Phrase) -> None:
    draft, field = phrase.draft, phrase["field"]
    changes = [one for one in draft.calls if one.method in ("PATCH", "PUT") and one.span]
    if len(changes) != 1 or "restart" not in draft.text:
        raise Unclear
    if _is_of_the_subject(phrase):
        _read_the_subject(phrase)
    if phrase.answered() == changes:
        if field.name not in (changes[0].body or ()) and '"' not in draft.quote(changes[0]):
            new = another_value(draft, thing_of(draft, changes[0]), field.name)
            changes[0].body = {**(changes[0].body or {}), field.name: new}
        draft.group = [item_read(draft, changes[0])]
        draft.steps.append(draft.group[0])
    read, sent = phrase.answered()[-1], changes[0].body
    if read.method != "GET" or read.path != changes[0].path or field.name not in (sent or ()):
        raise Unclear
    if thing_of(draft, changes[0]).body.get(field.name, sent[field.name]) == sent[field.name]:
        raise Unclear  # It may not be new.
    assert_of(phrase, THING.member(field), [{"op": "equals", "value": sent[field.name]}])


@OUTCOME.rule("[<thing>] ((still be | be still) there [<later>] | survive [restart:restart [of <app>]])")
def _is_still_in_its_list(phrase: Phrase) -> None:
    """Where one such thing cannot be read alone, its list shows it."""
    draft, things = phrase.draft, things_so_far(phrase.draft)
    if draft.group or not things or "restart" not in draft.text or draft.calls[-1] is not things[-1]:
        raise Unclear
    thing = things[-1]
    if "GET" in item_routes(draft, thing.route) or not draft.world.operation("GET", thing.route):
        raise Unclear
    if phrase.get("noun", noun_of(thing.route) if _is_of_the_subject(phrase) else "") != noun_of(thing.route):
        raise Unclear
    check = listed(phrase, thing, name=key_of(draft.world, thing.route))
    draft.steps.append(read_of(draft, thing, thing.route, thing.path))
    draft.calls[-1].checks.append(guard(**check))
    restarts = [step for step in draft.steps if isinstance(step, Act)]
    if restarts:  # The list has to show it before the restart too.
        draft.before(restarts[0], draft.steps.pop())
    if "restart" in phrase:
        draft.steps.append(Act({"do": "control", "action": "restart"}, phrase.span))
    draft.group = [read_of(draft, thing, thing.route, thing.path)]
    draft.steps.append(draft.group[0])
    phrase.expect(check)


@PRECONDITION.rule("[then] renamed")
def _and_then_renamed(phrase: Phrase) -> None:
    draft = phrase.draft
    before, things = next_request(phrase), things_so_far(draft)
    if phrase.part != "given" or "and" not in phrase.joint or len(things) != 1 or before:
        raise Unclear
    _change(phrase, things[0], name_field(draft, things[0].route))


def _change(phrase: Phrase, thing: Call, name: str) -> None:
    change = with_fields({name: another_value(phrase.draft, thing, name)}, only=True)
    update(phrase, thing.route, None, change, thing.actor)


@OUTCOME.rule("be (readable | retrievable | returned) [<later>]")
def _can_be_read(phrase: Phrase) -> None:
    if not _is_of_the_subject(phrase) or not phrase.draft.words & stems("restart restarted created new"):
        raise Unclear
    is_still_there(phrase)


@ACTION.rule("[not] be (deletable | verb:(PARTICIPLE | returned)) [again] '(' <statuses> ')'")
def _can_be_done_to_the_subject(phrase: Phrase) -> None:
    """ "A retired kiln MUST NOT be retired again (409)" names the request by what it would do."""
    draft, word = phrase.draft, phrase["verb"].text if "verb" in phrase else "deleted"
    things = [one for one in things_so_far(draft) if "child" not in one.traits]
    action = action_for(draft, word, things[0].route) if _is_of_the_subject(phrase) and things else None
    statuses = phrase.all("status")
    if not action or not all_in_class(map(str, statuses), "4" if phrase.says("not") else "2"):
        raise Unclear
    begin(phrase, [Call(*action, phrase.span)])
    phrase.expect(status_check(statuses))


@ACTION.rule(
    "<outcome> ((on | to) [later | subsequent] method:METHOD | when [it be] (fetched | read | requested))"
)
def _shows_when_it_is_read(phrase: Phrase) -> None:
    if not _is_of_the_subject(phrase) or any(method_of(one) != "GET" for one in phrase.all("method")):
        raise Unclear
    _read_the_subject(phrase).span = phrase.span
    phrase.all("outcome")


@ACTION.rule("be (visible | returned) [(to | for) <who>] (at | in | from | by | via) method:METHOD path:PATH")
def _is_shown_at_a_route(phrase: Phrase) -> None:
    draft, things = phrase.draft, [one for one in things_so_far(phrase.draft) if "child" not in one.traits]
    call = call_to("GET", phrase["path"].text, phrase.span)
    if not _is_of_the_subject(phrase) or method_of(phrase["method"]) != "GET" or len(things) != 1:
        raise Unclear
    if (
        noun_about(call) != noun_of(things[0].route)
        or phrase.get("who") == UNNAMED_ROLE
        or "restart" in draft.text
    ):
        raise Unclear
    call.changes = [as_actor(phrase.get("who"))]
    begin(phrase, [call])
    if is_item(call):
        phrase.expect(status_check(["2xx"]), *holding(fields_sent(draft, things[0])))
    else:
        phrase.expect(listed(phrase, things[0], name=key_of(draft.world, things[0].route)))
