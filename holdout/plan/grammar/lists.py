"""Phrases about a list: its length, its order and what is in it."""

from holdout.plan.english import root, singular
from holdout.plan.grammar.comparisons import assert_of
from holdout.plan.grammar.draft import Call, Fields, Unclear
from holdout.plan.grammar.fields import Field, is_a_count, is_a_status_and_a_code, names_the_listed
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.phrases import FOLLOW_ON, OUTCOME
from holdout.plan.grammar.sealing import can_make, id_of, made, make
from holdout.plan.grammar.subjects import JSON, LIST, Subject
from holdout.plan.grammar.verbs import negated
from holdout.plan.keys import key_of

Category("is_a", "<gives> | with | [<owner>] (be | <has>)")


@OUTCOME.rule(
    "<is_a> [<kind>] <listword> [of (<noun> | object)] [as [its] body | back]",
    "<is_a> <listword> (of | with | containing) <amount> <item>",
    "(<is_a> | [<owner>] list) <amount> <item> [(in | under) <array>]",
    "(<is_a> | [<owner>] list) <count> <item> <bound_after>",
    "[<speaker>] not (return | <has> | list) none:any <item> [in <array>]",
    "<kind> <listword> (be returned | come back)",
    "<is_a> <listword> of length <amount>",
    "<amount> [<item>] (be (returned | listed) | come back) [in <array>]",
    "(there be | <gives> just) <amount> [<item> [in <array>]]",
    "alone:<amount> <item>",
    "alone:<listword> of <amount> [<item>]",
    "(<is_a> | [<owner>] list) <amount> counted:<field> [<item>]",
    "[<speaker>] not:not (return | <has> | list | put) <amount> <item> [in <array>]",
    "[<speaker>] not:not (return | be) <kind> <listword>",
    "<is_a> <kind> <listword> (in | as) <array>",
)
@FOLLOW_ON.rule(
    "[<kind>] <listword> [of (<noun> | object)]",
    "<listword> of <amount>",
    "[<listword> (of | with)] <amount> <item> [in <array>]",
)
def _is_a_list(phrase: Phrase) -> None:
    comparisons = [*phrase.get("kind", []), *({**one, "length": True} for one in phrase.get("amount", []))]
    comparisons = negated(comparisons) if "not" in phrase else comparisons
    comparisons += [
        {"op": bound, "value": phrase["count"], "length": True} for bound in phrase.all("bound_after")
    ]
    comparisons += [{"op": "empty"}] * ("none" in phrase)
    are_certain_ones = phrase.says("only") and any("the" in one.after and one.number for one in phrase.own)
    is_narrowed = "none" in phrase and any(
        one.kind != "mark" and one.key != "and" for one in phrase.following
    )
    is_elsewhere = phrase.says("listed") and phrase.answered()[-1].method != "GET"
    is_the_body = phrase.says("single") and phrase.own[-1].key == "object"
    if (
        is_the_body
        or are_certain_ones
        or is_narrowed
        or is_elsewhere
        or ("alone" in phrase and "then" not in phrase.joint)
    ):
        raise Unclear
    array = _counted(phrase) if "counted" in phrase else phrase.get("array", LIST)
    subject = JSON if array == LIST and phrase.says("array") else array
    if phrase.says("array") or not comparisons:
        comparisons.insert(0, {"op": "type", "value": "array"})
    if "noun" in phrase and "amount" not in phrase and phrase.answered()[-1].method == "GET":
        _lists_what_was_made(phrase)
    assert_of(phrase, subject, comparisons)
    if (
        phrase.says("object")
        and phrase.get("amount", [{}])[0].get("value")
        and not phrase.says("not than most")
    ):
        phrase.expect(guard(of=subject.of, at=subject.at, items="each", op="type", value="object"))
    phrase.draft.subject = array


@OUTCOME.rule("<is_a> <listword> of <amount> <type>")
def _is_a_list_of_a_type(phrase: Phrase) -> None:
    _is_a_list(phrase)
    array = JSON if phrase.says("array") else LIST
    assert_of(phrase, Subject(array.of, array.at, items="each"), [{"op": "type", "value": phrase["type"]}])
    phrase.draft.subject = array


def _counted(phrase: Phrase) -> Subject:
    """The array of "2 errors" or "7 `daily` entries"."""
    field = phrase["field"]
    is_plural = field.name.endswith("s") or phrase.says("item entry element")
    if (
        not (field.sure and is_plural)
        or is_a_count(phrase, field)
        or is_a_status_and_a_code(phrase)
        or names_the_listed(phrase, field)
        or (phrase.says("no") and not phrase.says("than"))
    ):
        raise Unclear
    return JSON.member(field)


def _lists_what_was_made(phrase: Phrase) -> None:
    """ "A list of kilns" would hold on an empty list, so one is looked for where one can be made."""
    call = phrase.answered()[-1]
    if can_make(phrase.draft, call.route) and not call.query and not phrase.says("empty"):
        things = made(phrase.draft, call.route, call) or [make(phrase.draft, call.route, call)]
        for thing in things:  # One that only we made may lie past the first page.
            phrase.expect(listed(phrase, thing) if thing.span else guard(**listed(phrase, thing)))


def listed(phrase: Phrase, thing: Call, items: str = "some", name: str = "id") -> Fields:
    name = key_of(phrase.draft.world, thing.route) if name == "id" else name
    value = id_of(phrase.draft, thing, name)
    return {
        "of": "list",
        "items": items,
        "item_at": Field(name, sure=True).path,
        "loose": True,
        "op": "equals",
        "value": value,
    }


@OUTCOME.rule(
    "(<is_a> | [<owner>] [still] list | <array> <has>) ((all [of] [<count>] | both [of] | (those | these)"
    " [<count>]) [created] (<noun>"
    " | them) | both)",
    "(all [of] [<count>] | both [of]) [<noun> | them] (<is> (returned | listed | included) | appear"
    " | come back"
    " | be) [in <array>]",
)
def _lists_them_all(phrase: Phrase) -> None:
    call = phrase.answered()[-1]
    things = made(phrase.draft, call.route, call)
    if not things and can_make(phrase.draft, call.route) and not call.query and "count" not in phrase:
        things = [make(phrase.draft, call.route, call) for _ in range(2)]
    if any(one.repeat > 1 for one in (call, *things)):
        raise Unclear  # Only the last of them would be looked for, or "all" are the responses.
    if call.method != "GET" or len(things) != phrase.get("count", len(things) or -1):
        raise Unclear
    phrase.expect(*(listed(phrase, thing) for thing in things))


@OUTCOME.rule(
    "((<is_a> | [<owner>] list | <array> <has>) only | [<owner>] only (<answers> | <has>"
    " | list)) [those] <item> (whose | where | with | having"
    " | that have) <field>"
    " (<predicate> | [<said>] <state>)",
    "only <item> (whose | where | with) <field> (<predicate> | [<said>] <state>) (be (returned | listed)"
    " | come back)",
    "([<owner>] only (<answers> | <has> | list) | (<is_a> | [<owner>] list) only) <array> [<item>] (whose"
    " | where | with) <field> (<predicate> | [<said>] <state>)",
)
@FOLLOW_ON.rule("only <item> (whose | where | with) <field> (<predicate> | [<said>] <state>)")
@OUTCOME.rule("<gives> filtered:<item> (whose | where) <field> <predicate>")
def _only_such(phrase: Phrase) -> None:
    if "filtered" in phrase:  # "Returns orders whose ..." is of them all, where a query has picked them.
        word = phrase.tokens[phrase.node.named["filtered"][0].start]
        if word.after or singular(word.text) == word.text or not phrase.answered()[-1].query:
            raise Unclear
    array = phrase.get("array", LIST)
    subject = Subject(array.of, array.at, items="each").member(phrase["field"])
    assert_of(phrase, subject, phrase.get("predicate") or phrase["state"])


@OUTCOME.rule(
    "(<is_a> | [<owner>] list) only word:(WORD | TEXT) <noun>",
    "only <answers> word:(WORD | TEXT) <noun>",
    "word:WORD <noun> be returned and no other",
    "only word:(WORD | TEXT) <noun> (be (returned | listed) | come back)",
)
def _only_filtered(phrase: Phrase) -> None:
    """ "Only cold kilns" takes its field from the filter that asked for them."""
    word = phrase["word"].text
    if "the" in phrase["word"].after and not any(
        singular(one.text) == phrase["noun"] != one.text for one in phrase.own
    ):
        raise Unclear  # "The open ticket" is a certain one, which has to be there.
    filters = [
        (name, word if value == word else True)
        for name, value in phrase.answered()[-1].query.items()
        if value == word or (name, value) == (word, "true")
    ]
    if len(filters) != 1:
        raise Unclear
    name, value = filters[0]
    things = made(phrase.draft, phrase.answered()[-1].route, phrase.answered()[-1])
    if any(root(word) in thing.labels and name not in thing.body for thing in things):
        raise Unclear  # The filter is not named after a field.
    sure = bool(phrase.draft.world.type_of_field("GET", phrase.answered()[-1].route, name))
    assert_of(
        phrase,
        Subject("list", items="each").member(Field(name, sure)),
        [{"op": "equals", "value": value}],
    )
