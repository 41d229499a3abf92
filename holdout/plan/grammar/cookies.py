"""Phrases about the cookies that a response sets."""

import re

from holdout.plan.english import stem, stems
from holdout.plan.grammar.draft import Call, Change, Draft, Fields, Unclear
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.phrases import ACTION, FOLLOW_ON, MODIFIER, OUTCOME
from holdout.plan.grammar.sealing import SIGN_IN_ROUTE
from holdout.plan.grammar.sending import begin, call_to, method_meant
from holdout.plan.grammar.values import DESCRIPTIONS
from holdout.plan.grammar.verbs import negated
from holdout.plan.placeholders import literal
from holdout.plan.soundness.vocabulary import CLEARED_PATTERN
from holdout.plan.types import ANONYMOUS

_ATTRIBUTE = re.compile(r"(?i)httponly|secure|partitioned|(samesite|path|max-age|domain)(=[^\s;]+)?")

_STARTS_A_SESSION = re.compile(r"log-?in|sign-?(in|up)|session|register")
_ENDS_A_SESSION = re.compile(r"^DELETE|log-?out|sign-?out")

COOKIE = Category("cookie")
"""Its name; empty for any."""


@COOKIE.rule(
    "[that] cookie",
    "name:NAME cookie",
    "cookie name:NAME",
    "cookie named:(named | called | with name) name:NAME",
)
def _cookie(phrase: Phrase) -> str:
    name = phrase.get("name")
    if name and _ATTRIBUTE.fullmatch(name.text):
        raise Unclear
    if not name or (name.kind == "word" and name.text.lower() in ("session", "auth")):
        return ""
    if (
        name.kind == "word"
        and "named" not in phrase
        and not name.text.endswith("ID")
        and "_" not in name.text
    ):
        if phrase.part == "given" or any(token.key in ("not", "no") for token in phrase.tokens):
            raise Unclear
        phrase.expect(guard(of="cookie", at=name.text, op="present"))  # The word may only describe it.
    return str(name.said)


ATTRIBUTE = Category("cookie_attribute")


@ATTRIBUTE.rule("httponly | secure | TEXT | PAIR", "(NAME | HEADER) '=' (NAME | LITERAL | PATH | none)")
def _attribute(phrase: Phrase) -> Fields:
    text = "".join(token.text for token in phrase.own)
    if not _ATTRIBUTE.fullmatch(text):
        raise Unclear
    return {"op": "contains", "value": literal(text)}


@ATTRIBUTE.rule("name:(TEXT | HEADER | NAME) (of | set to | equal to) value:(LITERAL | PATH | NAME)")
def _attribute_in_words(phrase: Phrase) -> Fields:
    text = f"{phrase['name'].text}={phrase['value'].said}"
    if not _ATTRIBUTE.fullmatch(text):
        raise Unclear
    return {"op": "contains", "value": literal(text)}


@ATTRIBUTE.rule("value [of | be] value:(LITERAL | NAME)")
def _value(phrase: Phrase) -> Fields:
    value = phrase["value"]
    only_describes = value.after or value.key in DESCRIPTIONS or not phrase.own[0].after
    if value.kind == "word" and only_describes and not re.search(r"[\d_-]", value.text):
        raise Unclear
    return {"op": "equals", "value": literal(value.said)}


Category(
    "cookie_attributes",
    "[attribute | flag] <cookie_attribute> (<and> [have | be | with] <cookie_attribute>)* [flag"
    " | attribute] [set]",
)


def _expect(phrase: Phrase, name: str, *comparisons: Fields) -> None:
    checks = ({"op": "present"}, *comparisons, *phrase.all("cookie_attribute"))
    phrase.expect(*({"of": "cookie", "at": name, **check} for check in checks))
    attributes = [re.escape(one["value"]) for one in checks if one["op"] == "contains"]
    if not name and len(attributes) > 1:  # Each of them could hold of a different cookie.
        together = "(?i)^" + "".join(f"(?=.*;\\s*{one})" for one in attributes)
        phrase.expect(guard(of="cookie", op="matches", value=together))


def _last_named(phrase: Phrase) -> str | None:
    checks = phrase.answered()[-1].checks
    return next((check["at"] for check in checks[::-1] if check["of"] == "cookie"), None)


@OUTCOME.rule(
    "([<response> | we] (set | issue) | <carries>) (<cookie_attribute> [<and>])* <cookie>"
    " [(',' | whose | [that] be | with | marked [as] | that have | having | bearing"
    " | carrying) <cookie_attributes> | '(' <cookie_attributes> ')']",
    "[<response>] set name:TEXT as <cookie_attributes> cookie",
    "<cookie> be (set | issued) [with <cookie_attributes>]",
    "<cookie> (with | having) <cookie_attributes> be (set | issued)",
)
def _sets_cookie(phrase: Phrase) -> None:
    if phrase.own[-1].key == stem("cookie") and any(
        one.kind in ("code", "string") for one in phrase.following
    ):
        raise Unclear  # That is its name.
    _expect(phrase, phrase["name"].text if "name" in phrase else phrase["cookie"])


@OUTCOME.rule("<cookie> (be [marked [as]] | have | carry | include) <cookie_attributes>")
def _cookie_is(phrase: Phrase) -> None:
    _expect(phrase, phrase["cookie"] or _last_named(phrase) or "")


@FOLLOW_ON.rule("[it | which | that] [not:not] (be [marked] | have) <cookie_attributes>")
def _that_cookie_is(phrase: Phrase) -> None:
    name, attributes = _last_named(phrase), phrase.all("cookie_attribute")
    if name is None or ("not" in phrase and (not name or len(attributes) > 1)):
        raise Unclear
    if "not" in phrase:
        phrase.expect({"of": "cookie", "at": name, **negated(attributes)[0]})
    else:
        _expect(phrase, name)


@OUTCOME.rule(
    "[<response>] (clear | expire) <cookie> [(with | by setting | via) <cookie_attributes>"
    " | '(' <cookie_attributes> ')']",
    "<cookie> be (cleared | expired)",
)
def _clears_cookie(phrase: Phrase) -> None:
    """A date that is only just past clears it too, and then a human decides."""
    cleared = {"op": "matches", "value": CLEARED_PATTERN}
    _expect(phrase, phrase["cookie"], *([] if "cookie_attribute" in phrase else [guard(**cleared)]), cleared)


@OUTCOME.rule(
    "[<speaker>] (not (set | create | issue | get | receive) [any] | set no) <cookie>", "no <cookie> be set"
)
def _sets_no_cookie(phrase: Phrase) -> None:
    if "session" in phrase.quote and not phrase["cookie"]:
        raise Unclear  # It may set others.
    phrase.expect({"of": "cookie", "at": phrase["cookie"], "op": "absent"})


@ACTION.rule("<cookie> (issued | set | returned | obtained) (by | from) method:METHOD path:PATH")
def _cookie_from_a_request(phrase: Phrase) -> None:
    if phrase.part != "given":
        raise Unclear
    call = call_to(method_meant(phrase["method"]), phrase["path"].text, phrase.span)
    call.checks.append(guard(of="cookie", at=phrase["cookie"], op="present"))
    begin(phrase, [call])


@OUTCOME.rule(
    "([<response> | we] set <cookie> | <cookie> be set | <carries> <cookie> set) (to [value]"
    " | on value) value:(LITERAL"
    " | NAME) [with <cookie_attributes>]"
)
def _sets_cookie_to(phrase: Phrase) -> None:
    _expect(phrase, phrase["cookie"], {"op": "equals", "value": literal(phrase["value"].said)})


@OUTCOME.rule(
    "([<response> | we] (set | issue) | <carries>) (cookie pair:PAIR | pair:PAIR cookie"
    " | cookie pair:NAME pair:'=' pair:(NAME | LITERAL))"
)
def _sets_cookie_pair(phrase: Phrase) -> None:
    name, _, value = "".join(one.text for one in phrase.all("pair")).partition("=")
    if not re.fullmatch(r"[\w.-]+", value) or _ATTRIBUTE.fullmatch(name):
        raise Unclear
    _expect(phrase, name, {"op": "equals", "value": value})


@MODIFIER.rule("(without | with no) NAME cookie")
def _without_a_cookie(phrase: Phrase) -> Change:
    if phrase.draft.answered or len(phrase.draft.calls) != 1 or phrase.draft.world.actors:
        raise Unclear  # An earlier request may set it.
    return lambda draft, call: None


@MODIFIER.rule(
    "(<with> | [that] present | [that] send [back]) [only | just] [same | stored | that | those | returned"
    " | received"
    " | its | old"
    " | original] [session] cookie"
    " [alone | [it | they | i | we | you | he | she] received | returned | from (<earlier_response>"
    " | that response | login | sign-in)]",
    "<with> [only | just] [that | returned | same] name:NAME cookie [it received | returned"
    " | from that response]",
)
def _with_the_cookie(phrase: Phrase) -> Change:
    """Cookies are kept anyway. But where one is to sign the caller in, no other credential may."""
    draft = phrase.draft
    if draft.answered and not phrase.says("only just alone that returned same received"):
        raise Unclear  # "200 with a `sid` cookie" is an outcome.
    signs_in = draft.words & stems("credential authorization") or any(
        _STARTS_A_SESSION.search(call.route) for call in draft.calls if call.method == "POST"
    )
    is_the_credential = signs_in or phrase.says("only just alone session old original")

    # A browser would have dropped the cookie that signing out cleared.
    is_from_the_jar = phrase.says("stored") and any(
        _ENDS_A_SESSION.search(one.method + one.route) for one in draft.calls
    )
    if is_from_the_jar and draft.world.actors:
        raise Unclear

    def change(draft: Draft, call: Call) -> None:
        givers = [
            one
            for one in draft.earlier(call)
            if one.span and not _ENDS_A_SESSION.search(one.method + one.route)
        ]
        giver = next((one for one in givers if SIGN_IN_ROUTE.search(one.route)), next(iter(givers), None))
        if not giver:
            draft.faults.append("no earlier request gives the cookie")
            return
        if "name" in phrase and phrase["name"].kind != "word":
            giver.checks.append(guard(of="cookie", at=phrase["name"].text, op="present"))
        cookies = draft.capture(giver, "cookie", "cookies")  # Where none was set, a human decides.
        if is_the_credential and not is_from_the_jar:
            call.actor, call.headers["Cookie"] = ANONYMOUS, cookies

    return change


@OUTCOME.rule("<carries> name:HEADER [header] with <cookie_attributes>")
def _has_a_cookie_line(phrase: Phrase) -> None:
    if phrase["name"].text.lower() != "set-cookie":
        raise Unclear
    _expect(phrase, "")
