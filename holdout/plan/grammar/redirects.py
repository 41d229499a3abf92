"""Phrases about a redirect."""

from holdout.plan.grammar.comparisons import with_ids
from holdout.plan.grammar.draft import Unclear
from holdout.plan.grammar.earlier_values import sent
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import FOLLOW_ON, OUTCOME
from holdout.plan.grammar.statuses import status_check
from holdout.plan.placeholders import literal
from holdout.plan.statuses import all_in_class

LASTING = Category("lasting")
LASTING.means("permanent | permanently", [301, 308])
LASTING.means("temporary | temporarily", [302, 303, 307])


@OUTCOME.rule(
    "[<speaker> | consumer | browser | visitor] [still | then] [be] [<lasting>] (redirect"
    " | redirected) [user | client | visitor | browser | it"
    " | them] [<lasting>]"
    " ['(' <statuses> ')' | [','] with <status> [',']] (to | on address) target:(PATH | URL)",
    "[<speaker> | browser | visitor] be (redirected with <statuses> (to | on) target:PATH"
    " | sent on to target:PATH with <statuses>)",
    "[<speaker>] <status> [s] to target:(PATH | URL)",
    "(<app> | we) send it [on] to target:(PATH | URL) with <statuses>",
    "[<app>] send (people | user | visitor | client | them | browser) to target:(PATH | URL) with <statuses>",
    "(<gives> | [<response>] be | [<app>] (issue | make)) [<status>] [<lasting>] redirect ['(' <statuses>"
    " ')']"
    " [pointing] (to | at) target:(PATH"
    " | URL)",
    "(<speaker> | browser | visitor) be sent [on] to target:PATH [with <status>]",
    "<status> (take | send | redirect) it to target:PATH",
    "redirect (target | location) be target:(PATH | URL)",
)
@FOLLOW_ON.rule("([redirect] to | [that | which] (point (to | at) | lead to) | '→') target:(PATH | URL)")
def _redirects(phrase: Phrase) -> None:
    statuses = [*phrase.answered()[-1].statuses, *map(str, phrase.all("status"))]
    if not phrase.says("redirect redirected sent") and not all_in_class(statuses, "3"):
        raise Unclear
    target = with_ids(phrase, literal(phrase["target"].text))
    phrase.expect(
        *([status_check(phrase.all("status"))] if "status" in phrase else []),
        *map(status_check, phrase.all("lasting")),
        {"of": "redirect", "op": "equals", "value": target},
    )


@OUTCOME.rule(
    "[<speaker>] (redirect | be redirected) [<lasting>] [with <status>]",
    "(<gives> | <response> be | issue) [<status>] [<lasting>] redirect",
)
def _redirects_somewhere(phrase: Phrase) -> None:
    phrase.expect(*(status_check([one]) for one in phrase.all("status")))
    phrase.expect(status_check(phrase.get("lasting", ["3xx"])))


@OUTCOME.rule(
    "[<speaker>] (not redirect | <isnt> redirected)",
    "[<statusword> | <response>] <isnt> redirect",
    "(rather than | instead of | with no) redirect",
)
def _does_not_redirect(phrase: Phrase) -> None:
    phrase.expect(status_check(["3xx"], negated=True))


@OUTCOME.rule("[<speaker>] [still] (redirect | be redirected) to ([that] <noun> 's | its | same) <field>")
def _redirects_to_its_field(phrase: Phrase) -> None:
    """ "The link's `url`" is the one that it was made with."""
    target = sent(phrase, phrase["field"].name)
    if not str(target).startswith("http"):
        raise Unclear
    phrase.expect({"of": "redirect", "op": "equals", "value": target})


@OUTCOME.rule(
    "[<speaker>] (redirect | be redirected) to (path | url | location) [that] (start"
    " | begin) with target:PATH"
)
def _redirects_under(phrase: Phrase) -> None:
    phrase.expect({"of": "redirect", "op": "starts_with", "value": literal(phrase["target"].text)})
