"""Phrases about where a thing shows up: "it is listed", "returns the created kiln"."""

from holdout.plan.english import singular
from holdout.plan.grammar.comparisons import assert_of
from holdout.plan.grammar.draft import Fields, Unclear
from holdout.plan.grammar.fields import Field
from holdout.plan.grammar.holdings import assert_members
from holdout.plan.grammar.lists import listed
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import FOLLOW_ON, OUTCOME
from holdout.plan.grammar.readbacks import check_noun, fields_sent, holding, thing_of
from holdout.plan.grammar.reads import (
    is_item,
    read_of,
    without_its_action,
)
from holdout.plan.grammar.routing import nouns_in
from holdout.plan.grammar.sealing import envelopes_of, fill_values, seal
from holdout.plan.grammar.subjects import THING, Subject
from holdout.plan.grammar.things import things_so_far
from holdout.plan.keys import key_of
from holdout.plan.routes import is_path, noun_of, pattern_of, split_target

Category(
    "listing",
    "[later | subsequent | its | their | my | her | his] [<noun>] (list | collection) [of <noun>]",
    "[that] parent:WORD [WORD] 's (<noun> list | list of <noun>)",
    "(its | their) parent:WORD [WORD] ['s (<noun> | [WORD] list)]",
    "[subsequent | their [own] | my] method:METHOD path:PATH [list | result | response]",
    "path:PATH [list]",
    "known_as:WORD [known_as:WORD]",
    "<body> | response | result | them",
    "array:(CODE | STRING)",
)


@OUTCOME.rule(
    "[<thing>] [then | now | still] (be [then | now | still] (listed | included) | appear | show up)"
    " [(in | by | under | on) <listing>] [<later>]",
    "(<thing> be [still] | still be | be still | remain | stay) (in | among) <listing> [<later>]",
    "[<thing>] not:(<isnt> (listed | included | returned) | (not | no longer) (appear | show up))"
    " [(in | by | under | on) <listing>] [<later>]",
    "[<thing>] not:<isnt> (in | among) <listing>",
    "not:(disappear | vanish) from <listing>",
    "(<thing> | its id) not:(<isnt> in | (disappear | vanish | drop out | be (gone | absent | removed"
    " | missing))"
    " (from | of)) <listing>",
    "[<owner> | <listword> | array:(CODE | data | item | result)] [still] (include | contain | list | show)"
    " (<thing> ['s id] | that id) [in array:CODE]",
    "[<owner>] still return <thing>",
    "[<app>] not:(remove | drop) <thing> from <listing>",
    "(<speaker> | <same_sender>) [not:(not | no longer)] see <thing> [in <listing>]",
    "parent:WORD [WORD] 's (PLURAL | [WORD] list) (still | not:(not | no longer)) (include | contain | list"
    " | show)"
    " <thing>",
    "[<owner> | <listword>] not:(not | no longer) (include | contain | list | show | return) (<thing>"
    " | that id)",
)
def _is_listed(phrase: Phrase) -> None:
    draft, first = phrase.draft, phrase.own[0]
    if first.text == "neither" or (
        draft.answered and first.key in ("no", "not") and not (phrase.joint or first.follows_a_modal)
    ):
        raise Unclear  # Its subject was taken for the end of the phrase before.
    names_no_request = not any(map(is_path, phrase.tokens)) or (
        "path" in phrase and _is_the_only_request(phrase)
    )
    if not draft.group and (things := things_so_far(draft)) and names_no_request:
        draft.group = [read_of(draft, things[-1], things[-1].route, things[-1].path)]  # No request is named.
        draft.steps.append(draft.group[0])
    call = phrase.answered()[-1]
    about = without_its_action(call)
    check_noun(phrase, about)
    is_described = any(one.key == "whos" for one in phrase.following)
    if (
        _is_plural(phrase)
        or is_described
        or (phrase.says("see") and (call.method != "GET" or is_item(call)))
        or (phrase.says("deleted") and not any(one.method == "DELETE" for one in draft.calls))
    ):
        raise Unclear
    thing = thing_of(draft, call, about)
    if thing.repeat > 1:
        raise Unclear  # Only the last of them would be looked for.
    nickname = " ".join(one.text for one in phrase.all("known_as"))
    if nickname and draft.world.nicknames.get(nickname) != noun_of(thing.route):
        raise Unclear
    if "parent" in phrase and not any(
        phrase["parent"].text in noun for noun in nouns_in(thing.route)[:-1] if noun
    ):
        raise Unclear  # It may be a person's.
    route, query = split_target(phrase["path"].text) if "path" in phrase else (thing.route, ())
    route = route.rstrip("/")
    same_route = pattern_of(route) == pattern_of(thing.route)
    if (
        not (same_route or (noun_of(route) == noun_of(thing.route) and "{" not in route))
        or len(draft.group) > 1
    ):
        raise Unclear
    read = call
    is_another = "path" in phrase and (pattern_of(route), dict(query)) != (pattern_of(call.route), call.query)
    if call.method != "GET" or is_item(call) or is_another:
        if (
            "array" in phrase
            or not (
                phrase.says("list listed appear collection")
                or "path" in phrase
                or "parent" in phrase
                or nickname
            )
            or phrase.says("response body")
        ):
            raise Unclear
        read = read_of(draft, call, route, thing.path if same_route else route)
        draft.after(call, read)
        read.about = [thing]
        read.query = fill_values(draft, read, dict(query))
    check = listed(phrase, thing, "none" if "not" in phrase else "some", key_of(draft.world, thing.route))
    if "array" in phrase:
        check |= {"of": "json", "at": Field(phrase["array"].text, sure=True).path}
    phrase.expect(check, of=read)
    if "not" not in phrase and read is call and any(one.key == "with" for one in phrase.following):
        draft.subject = _element_of(check)


def _is_the_only_request(phrase: Phrase) -> bool:
    """As in "it MUST remain in GET /kilns", where no other reading would send the request."""
    is_bare = not phrase.says("listed included returned appear show")
    return sum(map(is_path, phrase.tokens)) == 1 and (is_bare or phrase.part == "then")


def _element_of(check: Fields) -> Subject:
    return Subject(check["of"], f"{check.get('at', '$')}[?@{check['item_at'][1:]} == {check['value']}]")


@FOLLOW_ON.rule("(with | under) (same | its original) <field> (<and> <field>)*", "with <members>")
def _is_listed_with(phrase: Phrase) -> None:
    """After "it is listed", what it is listed with belongs to its element and not to the list."""
    draft = phrase.draft
    read = draft.calls[-1] if draft.answered else None
    found = [one for one in (read.checks[-1:] if read else ()) if one.get("items") == "some" and one["quote"]]
    makers = [one for one in draft.calls for check in found if str(check["value"])[2:-1] in one.capture]
    if not (read and makers) or phrase.joint - {","}:
        raise Unclear
    draft.group, draft.focus, element = [read], [], _element_of(found[0])
    if not phrase.says("same original"):
        assert_members(phrase, element)
        return
    changes = (one for one in draft.calls[draft.calls.index(makers[0]) + 1 :] if one.method != "GET")
    if not all(one.refused for one in changes):
        raise Unclear  # It may be the same as after the change.
    for field in phrase.all("field"):
        wrapped = (f"$.{name}{field.path[1:]}" for name in envelopes_of(draft, makers[0]))
        value = draft.capture(makers[0], field.last, field.path, *wrapped)
        assert_of(phrase, element.member(field), [{"op": "equals", "value": value}])


@OUTCOME.rule(
    "(it | <noun>) [still] have no <noun>",
    "(its | <noun> 's) (<noun> list | list of <noun>) (be [still] | stay | remain) empty",
)
def _has_no_children(phrase: Phrase) -> None:
    draft, call = phrase.draft, phrase.answered()[-1]
    *parent, child = phrase.all("noun")
    children = draft.world.collection(child, parent[0] if parent else None) or ""
    if "{" not in children or not draft.world.operation("GET", children) or call.method == "GET":
        raise Unclear
    read = read_of(draft, call, children, "")
    draft.after(call, read)
    seal(draft, read)
    phrase.expect({"of": "list", "op": "empty"}, of=read)


def _is_plural(phrase: Phrase) -> bool:
    """Whether the first noun speaks of several things, not of the one that the criterion made."""
    nouns = [token.text.lower() for token in phrase.own if singular(token.text) in phrase.all("noun")]
    return bool(nouns) and nouns[0] != singular(nouns[0]) and not phrase.says("it")


Category(
    "which",
    "created | new | newly created | updated | saved | stored | [that] same | that | requested | matching",
)


@OUTCOME.rule(
    "(<carries> | [<owner>] be) [<which>] <noun> [in body | ['s] (detail | data)]",
    "[<which>] <noun> be returned",
    "<gives> (it | what <was_sent> | <noun> [that] [i | we | be] [just] (created | made | added))",
    "([<owner>] echo [back] | <carries>) ([every | all] (sent | submitted) (field | value | data)"
    " | (field | value"
    " | data) <was_sent>)",
)
@FOLLOW_ON.rule("<which> <noun>")
def _returns_the_thing(phrase: Phrase) -> None:
    draft = phrase.draft
    is_just_some = any("a" in one.after for one in phrase.own) and any(
        one.key == "whos" for one in phrase.following
    )
    if _is_plural(phrase):
        raise Unclear
    for call in phrase.answered():
        check_noun(phrase, draft.earlier(call)[0] if call.route.startswith("$") else call)
        if is_just_some and call.method != "GET":
            continue  # "A kiln whose `state` is ..." says itself what must come back.
        if call.method == "POST":
            phrase.expect(*holding(fields_sent(draft, call)), of=call)
        elif call.route.startswith("$") and (
            posts := [one for one in draft.earlier(call) if one.method == "POST"]
        ):
            phrase.expect(*holding(fields_sent(draft, posts[0])), of=call)  # At its Location.
        elif is_item(call) and call.path.endswith("}"):
            thing = thing_of(draft, call)
            changed = [
                one
                for one in (call, *draft.earlier(call))
                if one.path == call.path and one.body and not one.refused
            ]
            name = key_of(draft.world, thing.route)
            fields = fields_sent(draft, changed[0] if changed else thing)
            phrase.expect(*holding({**fields, name: call.path.rpartition("/")[2]}), of=call)
        else:
            raise Unclear
    draft.subject = THING
