"""More ways to give a list's order: "earliest departure first", "a new kiln MUST be listed first"."""

from holdout.plan.english import name_parts
from holdout.plan.grammar.draft import Unclear
from holdout.plan.grammar.mentions import things_made
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import OUTCOME
from holdout.plan.grammar.routing import settable
from holdout.plan.grammar.sealing import id_of, make
from holdout.plan.grammar.shuffling import a_second_before, seed_out_of_order
from holdout.plan.keys import key_of
from holdout.plan.routes import noun_of
from holdout.plan.soundness.hints import speaks_of


@OUTCOME.rule(
    "[with] (earliest | soonest | lowest | smallest | down:(latest | highest | largest)) by:NAME first",
)
def _by_this_field(phrase: Phrase) -> None:
    call, word = phrase.answered()[-1], phrase["by"].text
    fields = [name for name in settable(phrase.draft, "POST", call.route) if name_parts(name)[-1] != "id"]
    names = [name for name in fields if name == word] or [name for name in fields if speaks_of(word, name)]
    if call.method != "GET" or len(names) != 1:
        raise Unclear
    seed_out_of_order(phrase, call, names[0])
    phrase.expect(
        {
            "of": "list",
            "at": "",
            "item_at": f"$.{names[0]}",
            "op": "descending" if "down" in phrase else "ascending",
        }
    )


@OUTCOME.rule("be listed first | (come | appear) first | be first <item> | (be | appear) (at top | on top)")
def _the_new_one_is_first(phrase: Phrase) -> None:
    """Two more are made before it, whose names lie on both sides of any, so that it is no luck."""
    draft, call = phrase.draft, phrase.answered()[-1]
    things = things_made(draft, noun_of(call.route))
    if len(things) != 1 or call.method != "GET" or call.query or not phrase.own[0].follows_a_modal:
        raise Unclear
    for letter in "Az":
        older = make(draft, things[0].route, things[0], sent_like=things[0])
        for name in {"name", "title", "label"} & {*(older.body if isinstance(older.body, dict) else ())}:
            older.body = older.body | {name: f"{letter}{older.body[name]}"}
    a_second_before(draft, things[0])
    name = key_of(draft.world, things[0].route)
    phrase.expect(
        {"of": "list", "at": f"$[0].{name}", "op": "equals", "value": id_of(draft, things[0], name)}
    )
