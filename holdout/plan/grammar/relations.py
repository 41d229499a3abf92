"""Requests in which it is two fields together, or a field that is not named, that is at fault."""

from holdout.plan.grammar.assignments import with_a_new
from holdout.plan.grammar.bodies import need_body
from holdout.plan.grammar.draft import Call, Change, Draft, Unclear
from holdout.plan.grammar.fields import FIELD, Field
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import MODIFIER
from holdout.plan.grammar.routing import settable, typed_fields
from holdout.plan.grammar.sealing import can_make, fill_values, made
from holdout.plan.grammar.spoiling import ENDS, LEFT_OUT, STARTS, flaw_in
from holdout.plan.soundness.links import fields_for


def _the_request(phrase: Phrase) -> Call:
    calls = phrase.draft.group if phrase.draft.is_open else []
    if not calls or calls[0].method not in ("POST", "PUT", "PATCH"):
        raise Unclear
    return calls[0]


def _fields_named(phrase: Phrase) -> list[str]:
    call, names = _the_request(phrase), [one.name for one in phrase.all("field")]
    if not {*names} <= settable(phrase.draft, call.method, call.route).keys():
        raise Unclear
    return names


def _made_equal(name: str, other: str) -> Change:
    def change(draft: Draft, call: Call) -> None:
        valid = fill_values(draft, call, need_body(draft, call))
        if valid.get(name) == valid.get(other) or other not in valid:
            draft.faults.append(f"no valid `{name}` and `{other}` are known. Spell out the body")
        call.twin, call.body = {"json_body": valid}, valid | {name: valid.get(other)}

    return change


@MODIFIER.rule(
    "(whose | with | where) <field> ([be] (equal [to] | same [WORD] as | identical to) | match) [its]"
    " <field>",
    "(whose | with | where) <field> and <field> [be] (equal | identical | same [WORD])",
    "with same WORD (as | for | in) [both] <field> and <field>",
)
def _two_alike(phrase: Phrase) -> Change:
    one, other = _fields_named(phrase)
    return _made_equal(other, one) if phrase.says("and") else _made_equal(one, other)


@MODIFIER.rule(
    "(from | between) <noun> (to | and) itself", "(from | between) (and to | [one] and) same <noun>"
)
def _to_itself(phrase: Phrase) -> Change:
    call = _the_request(phrase)
    operation = phrase.draft.world.operation(call.method, call.route)
    names = fields_for(operation, phrase["noun"]) if operation else []
    if len(names) != 2:
        raise Unclear
    return _made_equal(*names[::-1])


@MODIFIER.rule("(without | missing | lack | omit | with no) [both] <field> (',' <field>)* and <field>")
def _without_them_all(phrase: Phrase) -> Change:
    names = _fields_named(phrase)

    def change(draft: Draft, call: Call) -> None:
        for name in names:
            flaw_in(name, lambda valid: LEFT_OUT, sure=True)(draft, call)

    return change


@MODIFIER.rule("(dated | for date | on date | with date) [in] (past | future)")
def _dated(phrase: Phrase) -> Change:
    call = _the_request(phrase)
    fields = typed_fields(phrase.draft, call.method, call.route)
    names = [name for name, schema in fields.items() if schema.get("format") == "date"]
    if len(names) != 1:
        raise Unclear
    value = f"${{date:{-30 if phrase.says('past') else 30}}}"
    return flaw_in(names[0], lambda valid: value, sure=True)


@MODIFIER.rule("(for | on | at | with) same (date | day | time | start time | night)")
def _at_the_same_time(phrase: Phrase) -> Change:
    """As the one before it of its kind."""
    call = _the_request(phrase)
    fields = typed_fields(phrase.draft, call.method, call.route)
    names = [name for name, schema in fields.items() if str(schema.get("format")).startswith("date")]
    earlier = [one for one in made(phrase.draft, call.route, call) if one.span]
    if not (names and earlier) or call.method != "POST" or (phrase.says("at") and not phrase.says("start")):
        raise Unclear
    values = {name: earlier[0].body[name] for name in names if name in earlier[0].body}
    return lambda draft, call: setattr(call, "body", need_body(draft, call) | values)


@MODIFIER.rule(
    "(at | of | in | for | from | with) (unknown | unsupported | invalid | unrecognised) <field>",
    "(at | of | in | for | from | with) <field> (that | which) not exist",
)
def _not_among_its_options(phrase: Phrase) -> Change:
    call, (name,) = _the_request(phrase), _fields_named(phrase)
    listed = phrase.draft.world.collection(name)  # As a fixed list of categories is.
    is_of_a_fixed_list = listed and not can_make(phrase.draft, listed)
    if not (is_of_a_fixed_list or "enum" in settable(phrase.draft, call.method, call.route)[name]):
        raise Unclear
    return flaw_in(name, lambda valid: "no-such-one", sure=True)


@MODIFIER.rule("with its end reversed")
def _ends_before_it_starts(phrase: Phrase) -> Change:
    """As "that ends before it starts" is restated."""
    call = _the_request(phrase)
    fields = typed_fields(phrase.draft, call.method, call.route)
    dates = [name for name, schema in fields.items() if str(schema.get("format")).startswith("date")]
    names = [name for end in (STARTS, ENDS) for name in dates if end.match(name)]
    if len(names) != 2:
        raise Unclear

    def change(draft: Draft, call: Call) -> None:
        valid = need_body(draft, call)
        call.twin, call.body = (
            {"json_body": valid},
            valid | dict(zip(names, map(valid.get, names[::-1]), strict=True)),
        )

    return change


@FIELD.rule("first:WORD of second:WORD")
def _field_in_three_words(phrase: Phrase) -> Field:
    """As "date of birth" is."""
    if not (name := phrase.draft.world.field(f"{phrase['first'].text} of {phrase['second'].text}")):
        raise Unclear
    return Field(name, sure=True)


@MODIFIER.rule(
    "<with> (only | just) (new | different) <field>",
    "<with> <bodyword> (that have | with) (new | different) <field>",
    "<with> new name:text",
)
def _with_only_a_new_value(phrase: Phrase) -> Change:
    call, name = _the_request(phrase), phrase["field"].name if "field" in phrase else "text"
    if name not in settable(phrase.draft, call.method, call.route) or (
        phrase.says("only just") and call.method != "PATCH"
    ):
        raise Unclear
    return with_a_new(name)
