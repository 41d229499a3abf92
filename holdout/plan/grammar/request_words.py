"""The words around a method and a path: who sends it, with what verb, and how often."""

from holdout.plan.grammar.matcher import Category

Category("tries", "try to | attempt to | can | [not] be able to")
Category(
    "send",
    "[<tries>] (send | make | issue | perform | call | request | submit | hit | land on | execute"
    " | invoke"
    " | do | done | fire | run | try | attempt | use | receive | poll | sent | called | made | issued"
    " | ask [for]"
    " | upload | transmit | refresh | probe | scrape | check | refetch | reload | ping | fetched"
    " | requested | hit"
    " | fetch | reach | open | visit | (search | query) [with | via] | browse | look up | download | load)",
    "[not] be able to | try to | attempt to | it be used to call",
    "example:(as in | such as)",
    "leads:(on | for | from | in | of | out of | across)",
    "leads:(in (response | reply | [response] body | document) [returned] (to | of | from | by | for))",
    "[<tries>] (repeat | resend | retry | query | list [with] | read | retrieve)",
)
Category(
    "sent",
    "[have] [be | get] [then] (sent | made | called | requested | issued | performed | received | submitted"
    " | invoked | executed | fetched | polled | attempted | hit | opened | repeated | scraped | retried"
    " | downloaded | loaded | queried | probed | looked up | done)"
    " [to <app>]",
    "be applied to it | be (issued | sent) for it",
    "arrive | come in",
)
Category(
    "subject",
    "(<who> | <app> | it) [then | have [already | just] | already | first | who | that]",
    "two racers:PLURAL",
)
Category(
    "sort_of",
    "subsequent | following | follow-up | later | plain | simple | http | single | any | every | each [of]"
    " | both | immediate | valid | well-formed | json | preflight | cors | endpoint | next | legacy | old"
    " | unfiltered | retired | deprecated | fresh | prior | previous | earlier | conditional | followed by"
    " | successful | further",
    "anonymous:(unauthenticated | anonymous)",
    "<count> [time] | again | one more | form | place:ORDINAL | identical | consecutive | successive"
    " | sequential | another | separate"
    " | together:(concurrent | simultaneous | parallel)",
    "signed:(authenticated | authorized | authorised)",
)
Category(
    "again", "(again | second time | once more) [immediately] | afterwards | straight away | immediately"
)
Category("methods", "method:METHOD ((<or> | <and>) method:METHOD)*")
Category(
    "paths", "[endpoint | path | url | route] path:PATH [endpoint | route | url] ((<or> | <and>) path:PATH)*"
)
Category("to", "(to | on | at | for | against | of | from) [each of]")
Category(
    "payload",
    "[json | body | payload | json body | document] payload:(JSON | BLOCK)",
    "carried:<modifier> [[and] <modifier>]",
    "[another | new] [valid] <noun> [for it]",
)
