"""Phrases about what a request did, which only a further request can show."""

import re
from typing import Any

from holdout.plan.grammar.draft import Act, Call, Draft, Fields, Unclear
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.phrases import OUTCOME
from holdout.plan.grammar.reads import (
    CAN_LOOK,
    collection_about,
    is_an_action,
    is_item,
    item_read,
    last_change,
    latest_about,
    names_several,
    noun_about,
    read_of,
    without_its_action,
)
from holdout.plan.grammar.sealing import can_make, made, make
from holdout.plan.grammar.subjects import JSON
from holdout.plan.routes import method_of, noun_of, pattern_of

_A_MOMENT = re.compile(r"\d{4}-\d\d-\d\dT|\$\{datetime")
_SECRET = re.compile(r"password|secret", re.IGNORECASE)

Category(
    "thing",
    "it",
    "[that | this | new | created | newly created | deleted | same | stored] <noun>",
    "<noun> [that] [i | we | be] [just] (created | made | added)",
)
Category("later", "afterwards | afterward | after it | anymore | any more | any longer | later")


def check_noun(phrase: Phrase, call: Call) -> None:
    """ "The firing is gone" after a request about a kiln speaks of something else."""
    if any(noun not in ("", noun_of(collection_about(call))) for noun in phrase.all("noun")):
        raise Unclear


def check_it_is_one(phrase: Phrase, call: Call) -> None:
    """One read shows one thing, and not how many a repeated POST has made."""
    check_noun(phrase, call)
    if names_several(phrase, noun_about(call)) or (call.method == "POST" and call.repeat > 1):
        raise Unclear


def fields_sent(draft: Draft, call: Call) -> dict[str, Any]:
    """The fields that should come back: not secrets, nor those that no documented response has."""
    if not isinstance(call.body, dict) or call.form:
        raise Unclear
    operation = draft.world.operation(call.method, call.route)
    answers = (
        [schema for status, schema in operation.responses.items() if status[0] == "2"] if operation else []
    )
    documented = str(answers) if any(answers) else None
    fields = {
        name: value
        for name, value in call.body.items()
        if not _SECRET.search(name) and (documented is None or f"'{name}'" in documented)
    }
    if not fields:
        raise Unclear
    return fields


def holding(fields: dict[str, Any]) -> list[Fields]:
    """A time may come back in another notation, and then a human decides."""
    holds = {"of": "json", "at": "$", "loose": True, "envelopes": None, "op": "contains"}
    plain = {name: value for name, value in fields.items() if not _A_MOMENT.match(str(value))}
    if plain == fields:
        return [holds | {"value": fields}]
    return [holds | {"value": plain}] * bool(plain) + [
        guard(**holds, value=fields),
        holds | {"value": fields},
    ]


def thing_of(draft: Draft, call: Call, about: Call | None = None) -> Call:
    """The request that made what this one is about."""
    about = about or call
    if about.method == "POST":
        return call
    things = made(draft, collection_about(about), call)
    if not things and call.method == "GET" and not is_item(call) and can_make(draft, call.route):
        things = [make(draft, call.route, call)]
    if not things:
        raise Unclear
    return things[0]


@OUTCOME.rule(
    "<thing> (be [then] (gone | deleted | removed) | no longer exist"
    " | (not | can no longer) be (fetched | retrieved | found)) [<later>]",
    "<thing> <isnt> (retrievable | available | there | readable) [<later>]",
    "[<app> | it] (delete | remove) <thing>",
)
def _is_gone(phrase: Phrase) -> None:
    for call in phrase.answered():
        check_it_is_one(phrase, call)
        read = item_read(phrase.draft, call)
        phrase.draft.after(call, read)
        phrase.expect(CAN_LOOK, {"of": "status", "op": "one_of", "value": [404, 410]}, of=read)
        if not phrase.says("fetched retrieved found retrievable"):
            _expect_unlisted(phrase, call, read)


def _expect_unlisted(phrase: Phrase, call: Call, read: Call) -> None:
    """What is gone is not in its list either, where there is one that the reader can ask for."""
    draft, collection, its_id = phrase.draft, collection_about(call), read.path.rpartition("/")[2]
    thing = next((one for one in made(draft, collection, call) if its_id[2:-1] in one.capture), None)
    if not thing:
        return
    has_its_own = draft.world.operation("GET", thing.route) or "{" in collection
    route, path = (thing.route, thing.path) if has_its_own else (collection, collection)
    listing = draft.world.operation("GET", route)
    if not listing or listing.query or draft.world.actor_for("GET", route) not in (None, read.actor):
        return
    look = read_of(draft, call, route, path)
    look.sent_like = read
    draft.after(read, look)
    # The list may spell the id in any of the ways that the thing's own answer may.
    spellings = list(dict.fromkeys(one.rpartition(".")[2] for one in thing.capture[its_id[2:-1]]))
    phrase.expect(
        {"of": "list", "items": "none", "item_at": f"${spellings}", "op": "equals", "value": its_id}, of=look
    )


@OUTCOME.rule("not (come back | reappear)")
def _stays_gone(phrase: Phrase) -> None:
    if phrase.draft.group or not any(call.method == "DELETE" for call in phrase.draft.calls):
        raise Unclear
    phrase.expect(CAN_LOOK, {"of": "status", "op": "one_of", "value": [404, 410]})


@OUTCOME.rule(
    "(<thing> | change | update | new value) (be [then] (saved | stored | created | updated | applied"
    " | retrievable) | stick"
    " | can [then] be (fetched | retrieved | read back) | <later> be retrievable) [by [its] <field>]"
    " [<later>]",
    "[<app> | it] (save | store | create | update) (<thing> | change)",
    "[<same_sender>] can [then] read <thing> back [(from | at | via | with) method:METHOD path:PATH]",
)
def _is_saved(phrase: Phrase) -> None:
    for call in phrase.answered():
        check_it_is_one(phrase, call)
        read = item_read(phrase.draft, call)
        if "path" in phrase:
            if (method_of(phrase["method"]), pattern_of(phrase["path"].text)) != (
                "GET",
                pattern_of(read.route),
            ):
                raise Unclear
            read.span = phrase.span
        phrase.draft.after(call, read)
        _expect_there(phrase, read, fields_sent(phrase.draft, call))


def _expect_there(phrase: Phrase, read: Call, fields: dict[str, Any]) -> None:
    may_be_barred = [] if phrase.get("who") else [CAN_LOOK]  # Unless the words say who can look.
    phrase.expect(*may_be_barred, {"of": "status", "op": "equals", "value": "2xx"}, *holding(fields), of=read)


@OUTCOME.rule(
    "<thing> (be still there | still be there | still exist | remain | <isnt> (deleted | removed)"
    " | (be still | still be) available | can still be (fetched | retrieved | read) | (be still | still be"
    " | remain) (retrievable | readable) [by [its | their] (id | CODE)]) [<later>]"
    " [with same (detail | data | value)]",
    "<thing> still there",
    "[<who>] (can still | still be able to) (fetch | read | retrieve | see | get) <thing>",
    "[<thing>] survive [[<app>] restart:restart [of <app>]]",
    "[<app>] (keep <thing> | leave <thing> in place)",
    "(be still | still be | remain) (there | retrievable | available | readable | returned | served"
    " | fetched)"
    " [by [its | their] (id | CODE)] [<later>]",
)
def is_still_there(phrase: Phrase) -> None:
    draft = phrase.draft
    is_a_field = phrase.says("available") and draft.world.field("available")
    if not draft.calls or is_a_field or names_several(phrase, phrase.get("noun", "")):
        raise Unclear
    if draft.group:
        phrase.answered()
    draft.answered, call = True, latest_about(draft, phrase.get("noun", ""))
    named = call if call.method == "GET" and call.is_worded and not call.checks else None
    if named:  # The words name the read, so it is the request before it that left the thing as it is.
        call = latest_about(draft, phrase.get("noun", ""), before=named)
        if noun_about(call) != noun_about(named):
            raise Unclear
    read = named or item_read(draft, without_its_action(call))
    if (
        phrase.says("can able")
        and not named
        and not phrase.says("fetched retrieved")
        and phrase.own[-1].key != "read"
    ):
        read.actor = phrase.get("who") or (call.actor if call.is_worded else read.actor)
    if is_an_action(call) and not call.refused and "restart" in draft.words:
        # What the action did has to last too, and the words do not say where it shows.
        before = item_read(draft, without_its_action(call))
        draft.after(call, before)
        read.checks.append(guard(**JSON.check(op="equals", value=draft.capture(before, "before", "$"))))
    if "restart" in phrase:
        draft.steps.append(Act({"do": "control", "action": "restart"}, phrase.span))
    for other in _made_with(draft, call) if not named else ():
        draft.steps.append(its_read := item_read(draft, other))
        _expect_there(phrase, its_read, fields_sent(draft, other))
    draft.steps = [*(step for step in draft.steps if step is not read), read]
    if "restart" in draft.words:
        draft.group, draft.focus = [read], []  # What is said next is said of it as it is now.
    _expect_there(
        phrase,
        read,
        fields_sent(
            draft,
            call if call.body and not call.refused else thing_of(draft, call, without_its_action(call)),
        ),
    )


def _made_with(draft: Draft, thing: Call) -> list[Call]:
    """The others of "active kilns MUST survive a restart"."""
    if "setup" not in thing.traits or thing.method != "POST" or is_an_action(thing) or not thing.span:
        return []
    return [one for one in draft.earlier(thing) if (one.span, one.route) == (thing.span, thing.route)]


@OUTCOME.rule(
    "(<thing> | nothing) (be [left] | remain | stay) (unchanged | untouched | unmodified | as it be)",
    "change nothing | nothing change",
    "<thing> <isnt> (changed | modified | updated)",
    "not change <thing>",
    "[<app>] leave <thing> unchanged",
)
def _is_unchanged(phrase: Phrase) -> None:
    for call in phrase.answered():
        about = without_its_action(call)
        if phrase.get("noun", "") not in ("", noun_about(call)):
            about = latest_about(phrase.draft, phrase["noun"])  # Its parent.
        elif not is_item(about):
            raise Unclear
        before, after = item_read(phrase.draft, about), item_read(phrase.draft, about)
        before.actor = after.actor = read_of(phrase.draft, call, "", "").actor
        # A read changes nothing, so what it is held against comes from before the change or the restart.
        change = last_change(phrase.draft, call) if call.method == "GET" else call
        if not change:
            raise Unclear
        phrase.draft.before(change, before)
        phrase.draft.after(call, after)
        phrase.expect(JSON.check(op="equals", value=phrase.draft.capture(before, "before", "$")), of=after)
