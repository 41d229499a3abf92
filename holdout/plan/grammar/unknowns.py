"""Phrases about a thing that does not exist."""

from holdout.plan.english import name_parts, same_name
from holdout.plan.grammar.bodies import QUERY_METHODS, need_body
from holdout.plan.grammar.draft import Call, Change, Draft, Unclear
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import MODIFIER
from holdout.plan.grammar.routing import settable
from holdout.plan.grammar.sealing import can_make, fill_values
from holdout.plan.routes import noun_of

Category(
    "unknown", "unknown | nonexistent | non-existent | non-existing | missing | made-up | unused | random"
)
Category(
    "not_there",
    "not exist | <isnt> there",
    "be (unknown | not found | not known)",
    "(match | refer to | belong to) no <noun>",
    "not (match | refer to | belong to) (any | existing) <noun>",
    "be not (created | issued)",
)


@MODIFIER.rule(
    "[with | for | on | of | using | to | in | by | against] <unknown> (<noun> [id] | id | identifier | uuid"
    " | parameter:(PLACEHOLDER | NAME))",
    "there be no such <noun>",
    "[with | for | on | of | in | using | to | where] [that | parent | well-formed | valid] (<noun> [id]"
    " | id | uuid"
    " | identifier | parameter:(PLACEHOLDER"
    " | NAME))"
    " [that | which]"
    " <not_there>",
    "no (such <noun> [exist] | <noun> (exist [with (that | this) id] | have (that | this | requested"
    " | given) id))",
    "that refer to <unknown> parameter:NAME",
    "that refer to (<unknown> <noun> | <noun> (that | who | which) <not_there>)",
)
def _unknown_id(phrase: Phrase) -> Change:
    noun, parameter = (
        phrase.get("noun", ""),
        phrase["parameter"].text.strip("{}:") if "parameter" in phrase else "",
    )
    if noun and phrase.says("unused random") and not phrase.says("id"):
        raise Unclear  # "An unused glaze" is there, and nothing uses it.
    calls = phrase.draft.group if phrase.draft.is_open or phrase.draft.answered else []
    if parameter and not any(f"{{{parameter}}}" in call.route for call in calls):
        *words, last = name_parts(parameter)
        noun = " ".join(words)
        if last != "id" or not phrase.draft.world.collection(noun):
            raise Unclear
    if noun and any(noun in settable(phrase.draft, one.method, one.route) for one in calls):
        collection = phrase.draft.world.collection(noun)
        if collection and not can_make(phrase.draft, collection):
            raise Unclear  # It is one of a fixed list, and goes by its name.
    if phrase.part == "given" and phrase.says("no") and not phrase.says("such id"):
        raise Unclear

    def change(draft: Draft, call: Call) -> None:
        has_its_id = noun in (noun_of(one.rpartition("/")[2]) for one in call.route.split("/{")[:-1])
        if "{" in call.route and (noun in ("", "id") or has_its_id or call.method in QUERY_METHODS):
            call.unknown = noun
        elif noun and call.method not in QUERY_METHODS:
            _unknown_reference(draft, call, noun)
        elif not draft.world.ends_in_an_id(call.method, call.route):
            draft.faults.append(f"{call.route} has no place for an unknown id")

    return change


def _unknown_reference(draft: Draft, call: Call, noun: str) -> None:
    body = need_body(draft, call)
    optional = (name for name in settable(draft, call.method, call.route) if same_name(name, f"{noun} id"))
    body = {name: f"{{{name}}}" for name in optional} | body
    names = [name for name in body if same_name(name, f"{noun} id") or name == noun]
    if not names or body[names[0]] != f"{{{names[0]}}}":
        draft.faults.append(f"no field of the body is known to refer to a {noun}")
        return
    real = fill_values(draft, call, body)
    call.twin = {"json_body": real}
    call.body = {**real, names[0]: real[names[0]].replace("${", "${unknown:")}
