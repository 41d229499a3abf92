"""Turns of phrase, each with the plainer words that stand for it. `restating` applies them in order.

A pattern is in the grammar's notation, and sees articles and modals too. The run in `{braces}` is replaced,
`!(...)` must not come next, and `^` and `$` are the criterion's ends. In the plainer words, `$0` is the
run's first token and `$-1` its last. Whatever is dropped here is never checked, so only words that ask for
nothing belong.
"""

SHORTHANDS = {
    "I": "i | we | you | they | he | she",
    "MY": "my | our | your",
    "ME": "me | us | you | them | him | her",
    "A": "a | an",
    "MODAL": "must | should | shall | will",
    "NAME": "CODE | ID | DATA_ID | STRING",
    "ANY_ID": "ID | DATA_ID",
    "VALUE": "NAME | WORD",
    "TYPE": "string | integer | number | numeric | boolean | array",
    "SECONDS": "NUMBER (s | second | sec | minute)",
    "CALLED": "called | sent | requested | fetched | made | checked",
    "OPENING": "^ | then | and | but | ',' | ':' | ';'",
    "ENDING": "$ | ',' | '.' | ';' | ':' | ')' | and | but | then | when | MODAL",
    "VERB": "MODAL | be | have | equal | match | contain | include | become | return | get | receive",
    "COMPARED": "as | than | from | to | equal | match | exceed",
}

# Whoever looks at the response is no part of what is asked of it.
_THE_OBSERVER = {
    "then [I] expect ANY* (NAME | WORD) {to} [both] (be | have | contain | equal | include | return)": "must",
    "then {[I] expect} ANY* must": "",
    "MODAL {tell ME} that": "say",
    "^ {verify | confirm | ensure | assert} METHOD": "",
    "OPENING {[I [MODAL] [be able to]] (see | find | notice | verify | check | confirm | assert | ensure"
    " | expect) that}": "then",
    "(then | and) {I (verify | check | confirm | assert)} !(METHOD | PATH | WORD METHOD)": "then",
    "OPENING {I [MODAL] see} [the] NAME (become | be | equal | change | turn)": "then",
    "(then | and) {I count} NUMBER": "there are",
    "OPENING (I | it) [MODAL] [not] {be (given | served | handed | told)} (A | NUMBER | html"
    " | json)": "receive",
    "I [MODAL] [not] {find} (NAME | A)": "see",
    "I [MODAL] {have (MY | A | the) (answer | response | reply)} (within | in)": "get response",
    "(give | get | show | hand) {ME} (A | the | NUMBER | exactly | back)": "",
    "(redirect | send | take) {ME} [on] to": "it",
    "VALUE {[that] I (get | see | receive | read) [back] at} METHOD": "from",
    "VALUE {[that] I (get | see | receive | read) [back]} (VERB | from | in)": "",
    "then {MY WORD | the submission} [MODAL] be (refused | rejected | accepted)": "the request",
    "(OPENING | when | given) {MY} (WORD | NAME VERB | CODE header)": "the",
    "(OPENING | of | after) {MY} METHOD": "",
}

# Each of these ways to point at an earlier response comes down to one that the grammar has.
_EARLIER_RESPONSES = {
    "be {what it be} (at creation | before) ENDING": "the same as",
    "NAME {same as before} ENDING": "is unchanged",
    "as {the METHOD returned} ENDING": "the one $1 returned",
    "the ID {just (issued | returned)} ENDING": "returned earlier",
    "than {in the (creation | create) response} ENDING": "at creation",
    "than {it be when I (created | made) (it | the WORD) | it started with} ENDING": "at creation",
    "VALUE {[[that] I (got | received | saw) [back] | [that be] returned]"
    " when (I (created | made) (it | the WORD) | (it | the WORD) be created)} ENDING": "from the create"
    " response",
    "NAME {of the WORD ((created | made) (earlier | before | first) | so PARTICIPLE"
    " | [that] I (created | made | added | listed | registered | posted))} ENDING": "from create response",
    "VALUE {(originally | first | initially) (returned | received | seen)"
    " | [that] I (saw | got | received) (first | the first time)"
    " | [that] the first (call | request) returned} ENDING": "from first one",
    "VALUE {previously (obtained | seen | returned | read)} ENDING": "returned earlier",
    "VALUE {[that] I (be | have be) (given | handed | issued) | that be [just] returned"
    " | so obtained} ENDING": "returned",
    "NAME {reported | shown} (in | at) [the] ((first | second | last) response | creation)": "returned",
    "NAME {returned} in the (first | second | last) response": "",
    "COMPARED {that [returned]} (in | by | from) the first": "the one",
    "(COMPARED | NAME | one) {(in | on | by | from) the (first | former) [time]} ENDING": "in first one",
    "COMPARED {the (first | former) [time | read] | the initial one} ENDING": "in first one",
    "COMPARED {in the response (of | to | from) [the]} METHOD ENDING": "in",
    "equal {the body of} the (creation | create | first) response": "that in",
    "same VALUE {from} first one ENDING": "as in",
    "the {recorded} (value | one)": "noted",
    "the {former} (response | request | call)": "first",
    "the {latter} (response | request | call | VERB | yield | give)": "last",
    "(first | second | third | last) {invocation | deletion | submission | try | go"
    " | of (those | these | the) [two] (request | call)} (ENDING | VERB)": "call",
    "not (return | have | give) {the same} VALUE (both time | twice)": "an identical",
}

_SENT_VALUES = {
    "COMPARED {what (I sent | be sent) | those [that be] (sent | submitted) | [in] the (sent | request) body}"
    " ENDING": "the value that was sent",
    "COMPARED {what (I sent | be sent) originally | those originally (sent | submitted)} ENDING": "the value"
    " originally sent",
    "VALUE {[that] (it be given | it sent) | (in | on) MY request} ENDING": "that was sent",
    "(be | equal | match) {whatever (I sent | be sent)} ENDING": "the value that was sent",
    "(equal | match | as) {the request [body | payload]} ENDING": "the value that was sent",
    "(',' | and) VALUE {same as sent} ENDING": "is as sent",
    "(with | and | return | have) {the same NAME as I sent} ENDING": "$2 as sent",
    "(value | one) {submitted | provided | supplied} ENDING": "that was sent",
    "VALUE {sent in the first (step | request) | (in | on) the original request} ENDING": "originally sent",
    "the same {one | value} I sent": "as the one",
    "as {I (sent | wrote | typed | entered | gave) (it | them) | it be sent}": "sent",
    "in {its own} CODE header": "the",
}

# These say what a placeholder stands for, or that cookies are kept, as they would be anyway.
_GLOSSES = {
    "(METHOD | to | at | fetch | request) the same {address}": "url",
    "(PATH | JSON | NAME | CALLED) {([','] where | '(' | ',') PLACEHOLDER be [the] [returned | new] ANY_ID"
    " [(in | from | of) the [creation | create] (response [body] | body | reply)] [')']} (ENDING"
    " | with)": "",
    "(with | using | for) (that | its | the [returned]) {DATA_ID} (ENDING | from | returned)": "id",
    "(with | using) the {ID (returned | from the response)} ENDING": "returned id",
    "(JSON | PATH) {'(' keep ANY_ID ')' | and kept ANY_ID | ',' taking PLACEHOLDER from ANY_ID} (ENDING"
    " | and)": "",
    "^ {for the ANY_ID returned by} METHOD": "after",
    "(with | using) {(the | that) [new] WORD 's} ID ENDING": "its",
    "(cookie | ID) from the previous {step}": "response",
    "{[','] reusing [the | MY] cookie} ENDING": "with the same cookie",
    "cookie {from (logging | signing) in}": "returned",
    "(JSON | PATH) {and [I] (keep | kept) the cookie} ENDING": "",
    "{[','] keeping [the | their | MY] cookie [throughout] | with MY cookie"
    " | (on | in | with | using) the same (cookie jar | session)} ENDING": "with the stored cookie",
}

_REQUESTS = {
    "given I {have not} (signed | logged) in": "am not",
    "NUMBER {to anyone ',' signed in or not} ENDING": "without authentication",
    "{even with no} authorization header": "without",
    "METHOD PATH {MODAL answer JSON} with [A] NUMBER": "with $-1 must answer",
    "{(',' | with) no [api] (token | key | auth | authentication | login) (needed | required)}"
    " ENDING": "without authentication",
    "{METHOD JSON to PATH and then} JSON to PATH": "$0 $1 to $3 and then $0",
    "(PATH | JSON) {from which the CODE header be omitted}": "without $3 header",
    "{METHOD JSON to PATH and} JSON to PATH": "$0 $1 to $3 and $0",
    "(to | for) METHOD PATH {sent | called | requested} with": "",
    "when METHOD PATH {get} (the | A) [raw | json] (body | payload) ANY* then": "with",
    "be {thereafter} (PARTICIPLE | sent | made)": "",
    "(given | when | then | and) {':'}": "",
    "METHOD PATH {have accepted} JSON": "with",
    "PATH {',' (sending | passing | supplying)} (CODE | JSON)": "with",
    "(PATH | JSON) {(',' | from which the) authorization header [be] (omitted | missing | absent)}"
    " ENDING": "without authorization header",
    "(send | submit | post | be) the {byte | literal text | raw text} (CODE | STRING)": "text",
    "METHOD {the (address | url | link) in (the | its) CODE header"
    " | whatever (the | its) CODE header point (to | at)} ENDING": "url in location header",
    "(and | then) {(do | send) (it | that | the same) again} ENDING": "send it again",
    "(^ | ',') {doing} METHOD": "",
    "and {that} (A | the) WORD (have | request)": "",
    "(and | given) {that} A METHOD request": "",
    "(^ | ';' | '.' | ',') {(step NUMBER | expected [result | outcome]) ':'}": "then",
    "(PATH | JSON) {',' where} NAME MODAL": "then",
    "(PATH | JSON | NAME) [','] and {afterwards | next | after (this | that) [',']} (METHOD | I)": "then",
    "(pass | passed | elapse) {before} METHOD": "and",
    "^ {where} (A | the | METHOD)": "when",
    "^ {(upon | on) receipt of} [A] METHOD": "when it receives",
    "^ {upon} METHOD": "on",
    "be {then | subsequently | later | afterwards} (PARTICIPLE | sent)": "",
    # A set-up step has to succeed in any case.
    "(JSON | PATH) {[already | have] (went through | succeeded) | have [already] be CALLED} (',' | when)": "",
    "METHOD PATH {have succeeded} with JSON": "",
    "(JSON | PATH) {[have] returned A WORD ID} (',' | when)": "returned an id",
    "CALLED {once} (',' | when)": "",
    "{file | filed | log | logged | record | recorded | enter | entered} JSON (at | through"
    " | via) METHOD": "send",
    "(send JSON | text | body) {at | through | into} METHOD": "to",
    "be {read [back]} (with | from | via) METHOD": "fetched",
    "given {the} (CODE | STRING) [request] header be [set to] (NAME | LITERAL)": "i set the",
    "set the (CODE | STRING) [request] header {be [set to]} (NAME | LITERAL)": "to",
    "with (CODE | JSON) {on the request} ','": "",
    "(',' | NAME) {declared | labelled | sent} as CODE": "",
    "(PATH | WORD) {but forget} [the] (NAME | WORD) ENDING": "without",
    "(NAME | NUMBER | WORD) {(and | ',') (everything else | [the] rest | all else) [be] valid"
    " [',']} ENDING": "",
    "the {same valid} METHOD PATH ANY* twice": "identical",
    "{like} (NAME | JSON) sent to": "such as",
}

_REPEATS = {
    "PATH {MODAL return NUMBER on NUMBER consecutive (call | request)} ENDING": "$4 times must return $2",
    "NUMBER {followed by} A NUMBER ENDING": "and then",
    "{A dozen} (time | request | call)": "12",
    "(NUMBER | NAME) {for | to} the (first | second) [request | call | one] ENDING": "on",
    "I [MODAL] {do (so | that | this | the same)} (A second time | again | once more)": "send it",
    "(it | request | call | PATH | CALLED) {A second time | once more}": "again",
    "(PATH | JSON) [be CALLED] [','] [and] {then CALLED} again": "and it is sent",
    "be {reissued | refetched}": "sent again",
    "(replayed | repeated | resent | again) {unchanged | verbatim}": "",
    "NUMBER {when (repeated | it be repeated | sent again)} ENDING": "the second time",
    "NUMBER time {running}": "in row",
    "(twice | NUMBER time) {over}": "",
    "{in (all | every | both) case} ENDING": "every time",
    "(then | and) {(none of them | no (response | call)) MODAL} (return | be | get)": "all not",
    "{check | fetch | request | call} METHOD PATH repeatedly": "poll",
    "poll METHOD PATH {repeatedly}": "",
    "{be CALLED repeatedly}": "is polled",
}

_TIMES = {
    "MODAL {have A response time [of] (below | under | less than)} NUMBER": "respond within",
    "(within | under | than) {half A second}": "500 ms",
    "{before | in | no later than} SECONDS (have (elapsed | passed) | be up | at the latest | thereafter"
    " | later"
    " | afterwards)": "within",
    "within SECONDS {have (elapsed | passed) | be up | at the latest | thereafter | afterwards} ENDING": "",
    "the {time taken to (answer | serve | respond to)} METHOD": "response time of",
    "(for | at) {A maximum of} NUMBER": "up to",
}

# Words for emphasis, and nouns that only say what sort of thing the next word names.
_FILLERS = {
    "header {in the (reply | response)} ',' then": "",
    "NUMBER {as well} ENDING": "",
    "no {extra | additional | further} (field | property | key)": "other",
    "A TYPE {','} (non-negative | positive | non-empty) NAME": "",
    "(boolean | integer | number | array) {'(' not A string ')' | ',' not A string} ENDING": "",
    "(include | contain | have | return) {all NUMBER of} NAME ','": "",
    "then A {single} NUMBER": "",
    "{whilst}": "while",
    "^ the {output | text | content} of METHOD": "body",
    "(be | I MODAL | body | it) {just | simply} (A | the text | be | say | get | receive) !(one"
    " | single)": "",
    "with {just} the (text | body)": "exactly",
    "(back | be | NAME) {just} as": "",
    "the {exact | very} same": "",
    "the {whole | entire | full | complete} (response | body) (VERB | take | of)": "",
    "be A {real | proper} TYPE": "",
    "(return | get | be | with) {some [(kind | sort) of] | any} NUMBER": "a",
    "the (NAME [field | value] | reply | response | page | array | list) {returned} VERB": "",
    "(type | status | code | body) {of the (response | METHOD)} VERB": "",
    "(OPENING | PATH) [the] {array | list | field | value} CODE (in | from | of) METHOD": "",
    "(start | begin) with {the prefix} NAME": "",
    "under {the prefix} PATH": "",
    "status [code] [MODAL] be {of class}": "",
    "NAME {figure} (in | from | VERB)": "",
    "NUMBER (item | thing) {in it} ENDING": "",
}

_OUTCOMES = {
    "(start | begin) with the {line} CODE": "header row",
    "MODAL {draw} A NUMBER": "return",
    "(return | see | give) {(STRING | NUMBER) (in | for) the [json] field NAME} ENDING": "$-1 equal to $0",
    "not {give} A NAME of": "return",
    "MODAL {return (anything | any status [code]) but} [A] NUMBER": "not return",
    "not {(return | have) A [json] body (with | containing)} A NAME field": "include",
    "twice ANY* (return | get | give | yield | produce) {NUMBER} (different | distinct)": "",
    "header {have (STRING | CODE) in it}": "contains $1",
    "{look like} A (uuid | timestamp | date | url)": "is",
    "MODAL [not] {turn up} STRING": "contain",
    "be {NUMBER (ms | s | second) or less}": "at most $0 $1",
    "PATH {NUMBER s} (ENDING | afterwards)": "returns $0",
    "(first | second | third | last | status | response) {'s} A NUMBER": "is",
    "and [MODAL] {share} the same": "have",
    "MODAL [still] {charge | quote | compute | calculate | work out} A CODE of NUMBER": "have",
    "body of METHOD PATH MODAL {give} NAME as": "have",
    "NAME {among} the NAME (of | in | from)": "in",
    "not {(hand | give | send) back}": "return",
    "(header | with NAME) {set} ENDING": "present",
    "(header | NAME) {returned for} A METHOD request": "from",
    "',' {the NAME of which}": "whose $1",
    "{take no (longer | more) than} (NUMBER | half)": "respond within",
    "be {stopped | blocked} with A NUMBER": "rejected",
    "(then | and) the {outcome} be [A] NUMBER": "response",
    "^ [A | the] {record | resource | object | document | feed} at METHOD": "response",
    "NUMBER {error} with": "response",
    "NUMBER [WORD] (response | reply) {that | which} (include | contain | have | carry)": "and it",
    "A NUMBER {(that | which) [still]} (include | contain | have | carry) !(NAME in)": "and it",
    "(have | with | return | give) {(CODE | STRING) as (its | their | the) NAME} ENDING": "$-1 equal to $0",
    "{len '(' VALUE ')'}": "length of $2",
    "(rather than | instead of) A {crash}": "5xx",
    "(OPENING | that) {something} in NAME (have | be)": "some item",
    "OPENING {nothing} in NAME have": "no item",
    "(MODAL | then) [not] {bounce} with": "fail",
    "MODAL {open} with CODE": "start",
    "NAME [MODAL] {work out (as | to | at) | be rounded (up | down) to} (NUMBER | NAME | LITERAL)": "is",
    "(with | and | have) {some text in} NAME": "non-empty string",
    "(and | return | have) A {empty-string} NAME": "empty string",
    "have exactly NUMBER {in it} ENDING": "items",
    "(return | respond | answer | get | receive | yield | give) [with] [A] NUMBER {plus"
    " | as well as} A": "and",
    "{(we | the server | the api) turn it down}": "it is rejected",
    "VALUE {that | which} METHOD PATH (return | set) (ENDING | for the)": "from",
    "VALUE from METHOD PATH {return | set} (ENDING | for the)": "",
    "MODAL [not] {elicit | bring back | (end | finish) (in | with)} [A] (NUMBER | code | status"
    " | success)": "return",
    "MODAL {be (retrievable | readable) | read back} (at | via | from | by) METHOD PATH with": "come back",
    "MODAL {come to} A NAME of": "have",
    "MODAL {be delivered} (as | with)": "be served",
    "MODAL {leave} NAME (as | at) (NAME | NUMBER | 'null')": "have",
    "cookie ANY* MODAL {specify} CODE": "have",
    "MODAL {each} (be | equal)": "both",
    "MODAL {consist (solely | only) of} the (text | string)": "be exactly",
    "(cookie | header | MODAL) {get} (set | returned)": "be",
    "(cookie | header) MODAL be {supplied | provided}": "present",
    "response {repeat} the VALUE": "echoes",
    "echo NAME {back} as": "",
    "(with | and) A {blank} body": "empty",
    "I [MODAL] {only (see | get)} (NAME | WORD) WORD ENDING": "see only",
    "NAME be {shown as} (NAME | NUMBER) ENDING": "",
    "I {just | simply} (get | receive) A NUMBER": "",
    "(that | which) be {currently}": "",
    "be able to ANY* {',' with} [A] [status] NUMBER $": ", and gets",
    "(recent | newer | older) WORD [MODAL] {precede}": "come before",
    "NUMBER {thing} ENDING": "items",
    "NUMBER {capital} letter": "uppercase",
    "match the {expression} NAME": "pattern",
    "be {of} TYPE type ENDING": "a",
    "be A TYPE {type | value} ENDING": "",
    "(sorted | ordered) by NAME {with the} WORD first": ",",
    "NAME [of] {either} (NAME | NUMBER) or": "of",
    "(integer | number | in | take) {not} (less | lower | smaller | greater | more | larger"
    " | longer) than": "no",
}

# As writers whose first language is not English often have it.
_SLIPS = {
    "when {be sent} METHOD": "i send",
    "then {be returned | come} (status | code | NUMBER | redirect)": "returns",
    "MODAL {to} (return | be | have | contain)": "",
    "(match | fit) {to} [the] (regex | pattern | regular)": "",
    "be {equal} (NUMBER | STRING)": "",
    "(field | parameter | param) NAME {equal} (NUMBER | STRING)": "of",
    "(greater | higher | less | smaller | lower) {from} NUMBER": "than",
    "(start | begin) {from} STRING": "with",
}

RESTATEMENTS = {
    **_THE_OBSERVER,
    **_EARLIER_RESPONSES,
    **_SENT_VALUES,
    **_GLOSSES,
    **_REQUESTS,
    **_REPEATS,
    **_TIMES,
    **_FILLERS,
    **_OUTCOMES,
    **_SLIPS,
}
