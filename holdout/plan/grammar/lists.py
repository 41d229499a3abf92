"""Phrases about a list: its length, its order and what is in it."""

from holdout.plan.grammar.comparisons import assert_of
from holdout.plan.grammar.draft import Call, Fields, Unclear
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.phrases import FOLLOW_ON, OUTCOME
from holdout.plan.grammar.sealing import can_make, id_of, made, make
from holdout.plan.grammar.subjects import JSON, LIST, Subject
from holdout.plan.grammar.terms import Field

Category("is_a", "<gives> | with | [<owner>] (be | <has>)")


@OUTCOME.rule(
    "<is_a> [<kind>] <listword> [of (<noun> | object)]",
    "<is_a> <listword> (of | with | containing) <amount> <item>",
    "(<is_a> | [<owner>] list) <amount> <item> [in <array>]",
    "<amount> <item> (be (returned | listed) | come back)",
)
@FOLLOW_ON.rule("[<kind>] <listword> [of (<noun> | object)]", "[<listword> (of | with)] <amount> <item>")
def _is_a_list(phrase: Phrase) -> None:
    comparisons = [*phrase.get("kind", []), *({**one, "length": True} for one in phrase.get("amount", []))]
    subject = phrase.get("array") or (JSON if phrase.says("array") else LIST)
    if phrase.says("array") or not comparisons:
        comparisons.insert(0, {"op": "type", "value": "array"})
    if "noun" in phrase and "amount" not in phrase and phrase.answered()[-1].method == "GET":
        _lists_what_was_made(phrase)
    assert_of(phrase, subject, comparisons)
    phrase.draft.subject = phrase.get("array", LIST)


def _lists_what_was_made(phrase: Phrase) -> None:
    """ "A list of kilns" would hold on an empty list, so one is looked for where one can be made."""
    call = phrase.answered()[-1]
    if can_make(phrase.draft, call.route) and not call.query and not phrase.says("empty"):
        things = made(phrase.draft, call.route, call) or [make(phrase.draft, call.route, call)]
        for thing in things:  # One that only we made may lie past the first page.
            phrase.expect(listed(phrase, thing) if thing.span else guard(**listed(phrase, thing)))


def listed(phrase: Phrase, thing: Call, items: str = "some", name: str = "id") -> Fields:
    value = id_of(phrase.draft, thing, name)
    return {
        "of": "list",
        "items": items,
        "item_at": Field(name, sure=True).path,
        "op": "equals",
        "value": value,
    }


@OUTCOME.rule(
    "(<is_a> | [<owner>] list) (all [of] [<count>] | both [of] | those | these) [created] (<noun> | them)",
    "(all [of] [<count>] | both [of]) [<noun> | them] (be (returned | listed | included) | appear | come back"
    " | be) [in <array>]",
)
def _lists_them_all(phrase: Phrase) -> None:
    call = phrase.answered()[-1]
    things = made(phrase.draft, call.route, call)
    if not things and can_make(phrase.draft, call.route) and not call.query and "count" not in phrase:
        things = [make(phrase.draft, call.route, call) for _ in range(2)]
    if call.method != "GET" or len(things) != phrase.get("count", len(things) or -1):
        raise Unclear
    phrase.expect(*(listed(phrase, thing) for thing in things))


@OUTCOME.rule(
    "(<is_a> | [<owner>] list) only <item> (whose | where | with | having | that have) <field>"
    " (<predicate> | [<said>] <state>)",
    "only <item> (whose | where | with) <field> (<predicate> | [<said>] <state>) be (returned | listed)",
)
@FOLLOW_ON.rule("only <item> (whose | where | with) <field> (<predicate> | [<said>] <state>)")
def _only_such(phrase: Phrase) -> None:
    subject = Subject("list", items="each").member(phrase["field"])
    assert_of(phrase, subject, phrase.get("predicate") or phrase["state"])


@OUTCOME.rule(
    "(<is_a> | [<owner>] list) only word:(WORD | TEXT) <noun>",
    "only <answers> word:(WORD | TEXT) <noun>",
    "word:WORD <noun> be returned and no other",
    "only word:(WORD | TEXT) <noun> be (returned | listed)",
)
def _only_filtered(phrase: Phrase) -> None:
    """ "Only cold kilns" takes its field from the filter that asked for them."""
    word = phrase["word"].text
    filters = [
        (name, word if value == word else True)
        for name, value in phrase.answered()[-1].query.items()
        if value == word or (name, value) == (word, "true")
    ]
    if len(filters) != 1:
        raise Unclear
    name, value = filters[0]
    assert_of(
        phrase,
        Subject("list", items="each").member(Field(name, sure=False)),
        [{"op": "equals", "value": value}],
    )


@OUTCOME.rule(
    "([<owner> | <array> | <is_a> <listword> [that]] (<has> | list) | <gives> | with) [not:no | at least one]"
    " <item>"
    " (whose | where | with) (<field> (<predicate> | [<said>] <state>) | <value>)"
)
def _has_such_an_item(phrase: Phrase) -> None:
    array, call = phrase.get("array", LIST), phrase.answered()[-1]
    in_a_collection = (
        call.method == "GET" and call.route.endswith("s") and phrase.says("contain include least no")
    )
    if not (array != LIST or phrase.says("list array") or in_a_collection) or not _is_indefinite(phrase):
        raise Unclear
    elements = Subject(array.of, array.at, items="none" if "not" in phrase else "some")
    if "value" in phrase:
        if not callable(phrase["value"]) or (not phrase.says("id") and "`id`" not in phrase.quote):
            raise Unclear
        key = Field("id", sure=True)
        assert_of(
            phrase, elements.member(key), [{"op": "equals", "value": phrase["value"](JSON.member(key))}]
        )
    else:
        assert_of(phrase, elements.member(phrase["field"]), phrase.get("predicate") or phrase["state"])
    phrase.draft.subject = None


def _is_indefinite(phrase: Phrase) -> bool:
    """ "A kiln whose" speaks of one of them; "kilns whose" of them all."""
    tokens = phrase.own
    noun = next(
        tokens[at - 1] for at, token in enumerate(tokens) if at and token.key in ("whos", "wher", "with")
    )
    return "not" in phrase or phrase.says("least") or bool({"a", "an"} & set(noun.after))
