"""The ways to say who answers and with what: "the API returns", "they get", "the body has"."""

from holdout.plan.grammar.actors import UNNAMED_ROLE, as_actor
from holdout.plan.grammar.alternatives import modify
from holdout.plan.grammar.draft import Lasting, Unclear
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase

Category(
    "answers",
    "[still | always | again | eventually] (return | respond [with] | answer [with] | reply [with]"
    " | give [back] | yield | produce"
    " | result in | get [back] | receive | come back [with | as] | send back | serve | see | show | expect"
    " | render | print | report | hand back | deliver | obtain | trigger | lead to | emit | say | cause)"
    " [still | all | both]",
    "[still] give (them | him | her | (that | this) (<person> | WORD))",
    "answer (all of them | each [of them] | them | it) with",
    "(all | both | each) (return | respond [with] | answer [with] | give)",
    "(complete | finish) with | be answered [with] | [have] (returned | responded [with])",
    "'→'",
)


Category(
    "speaker",
    "<response> | [that | this] (request | call | attempt | change) | i | we | you | they | he | she"
    " | client | caller"
    " | user",
)


SAME_SENDER = Category("same_sender")


@SAME_SENDER.rule("<who>")
def _same_sender(phrase: Phrase) -> None:
    who, calls = phrase["who"], phrase.draft.group
    if who == UNNAMED_ROLE:
        raise Unclear
    if who and phrase.draft.is_open and not any(isinstance(one, Lasting) for one in calls[0].changes):
        modify(phrase, [as_actor(who)])  # "From GET /kilns, a guest gets 401".
    if who != phrase.answered()[-1].actor:
        raise Unclear


Category("gives", "[<speaker>] <answers>", "<same_sender> (get [back] | receive | see)", "ELIDED")


Category(
    "has",
    "[then | still | eventually] (have | contain | include | carry | bear | show | hold | expose | provide"
    " | report | reflect | advertise | supply | indicate"
    " | come with"
    " | echo [back])",
)
Category("owner", "<body> | <response> | [html] page")
Category(
    "carries",
    "[<owner>] <has>",
    "<gives>",
    "[along | be (served | returned | sent)] with",
    "[<owner>] <has> in (<response> | <body>)",
    "[<app>] (send | state | challenge with)",
    "[it] reach",
    "[<owner>] (default to | start [out] with | preserve | assign)",
    "carrying",
    "there be",
    "<gives> response with",
    "[with | whose] <body> (with | <has> | that <has>)",
)
