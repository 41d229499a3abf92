"""Phrases about where the `Location` of a new thing leads."""

from holdout.plan.grammar.draft import Call, Unclear
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import ACTION, OUTCOME
from holdout.plan.grammar.readbacks import check_noun, fields_sent, holding
from holdout.plan.grammar.routing import collection_of
from holdout.plan.grammar.sealing import id_of, make
from holdout.plan.grammar.sending import begin
from holdout.plan.keys import key_of
from holdout.plan.routes import method_of, noun_of

Category("location", "location:(location | HEADER | TEXT) [header | url]")
Category(
    "leads_to", "(lead | resolve | point | take it) to ([my | their] <thing> | <noun> [that] be created)"
)


def _check_its_name(phrase: Phrase) -> None:
    if phrase["location"].text.lower() != "location":
        raise Unclear


def _go_to_it(phrase: Phrase, maker: Call) -> None:
    read = Call(
        "GET", phrase.draft.capture(maker, "location", "header:Location"), phrase.span, sent_like=maker
    )
    begin(phrase, [read])


@ACTION.rule(
    "[follow] <location> [returned] (for | of | from | on creating) ((new | newly created | created) <noun>"
    " | successful method:METHOD path:PATH)",
)
def _of_a_new_thing(phrase: Phrase) -> None:
    _check_its_name(phrase)
    noun = phrase["noun"] if "noun" in phrase else noun_of(phrase["path"].text)
    collection = collection_of(phrase.draft, noun)
    is_its_route = "path" not in phrase or (method_of(phrase["method"]), phrase["path"].text) == (
        "POST",
        collection,
    )
    if (
        phrase.draft.calls
        or not (collection and is_its_route)
        or not (phrase.says("follow") or _leads_on(phrase))
    ):
        raise Unclear
    _go_to_it(phrase, make(phrase.draft, collection, None, phrase.span))
    if "path" in phrase:
        phrase.draft.group[0].span = None  # The request that these words spell out is the POST.


def _leads_on(phrase: Phrase) -> bool:
    """Otherwise it is the header that is spoken of, and not what lies there."""
    return any(one.follows_a_modal and one.text in ("lead", "resolve", "point") for one in phrase.following)


@OUTCOME.rule("[[<carries> | its] <location> [that | which]] <leads_to>")
def _leads_to_the_thing(phrase: Phrase) -> None:
    draft, call = phrase.draft, phrase.answered()[-1]
    maker = call if "location" in phrase else next(iter(draft.earlier(call)), call)
    if maker.method != "POST" or maker.refused or len(draft.group) > 1:
        raise Unclear
    check_noun(phrase, maker)
    if "location" in phrase:
        _check_its_name(phrase)
        phrase.expect({"of": "header", "at": "Location", "op": "present"})
        _go_to_it(phrase, maker)
    elif not call.route.startswith("$"):
        raise Unclear
    name = key_of(draft.world, maker.route)
    phrase.expect(*holding({**fields_sent(draft, maker), name: id_of(draft, maker, name)}))
