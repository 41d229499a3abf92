"""Turns of phrase, each with the plainer words that stand for it. `restating` applies them in order.

A pattern is in the grammar's notation, and sees articles and modals too. The run in `{braces}` is replaced,
`!(...)` must not come next, and `^` and `$` are the criterion's ends. In the plainer words, `$0` is the
run's first token, `$-1` its last and `$x` its part `(x: ...)`; backticks make a name of it. Whatever is
dropped here is never checked, so only words that ask for nothing belong.
"""

SHORTHANDS = {
    "I": "i | we | you | they | he | she",
    "MY": "my | our | your",
    "ME": "me | us | you | them | him | her",
    "A": "a | an",
    "MODAL": "must | should | shall | will",
    "CODE": "TICKED | HEADER | MEDIA",
    "LITERAL": "BARE | MEDIA",
    "NAME": "CODE | ID | DATA_ID | STRING",
    "ANY_ID": "ID | DATA_ID",
    "VALUE": "NAME | WORD",
    "TYPE": "string | integer | number | numeric | boolean | array",
    "SECONDS": "NUMBER (ms | millisecond | s | second | sec | minute)",
    "CALLED": "called | sent | requested | fetched | made | checked | queried | issued | executed",
    "OPENING": "^ | then | and | but | ',' | ':' | ';'",
    "ENDING": "$ | ',' | '.' | ';' | ':' | ')' | and | but | then | when | MODAL",
    "VERB": "MODAL | be | have | equal | match | contain | include | become | return | get | receive",
    "LIST": "array | list",
    "ANSWERS": "return | respond [with] | answer [with] | reply [with] | give | yield | get | receive",
    "HAS": "have | contain | include | carry",
    "BOOLEAN": "true | false | null",
    "FIELD": "TICKED | ID | DATA_ID",
    "ELSEWHERE": "webhook | callback | hook | upstream | downstream | provider | receiver | subscriber"
    " | database"
    " | cache | worker | proxy | replica | both | each | all | neither | none | first | second | third | last"
    " | other | rest | one | retry | repeat | replay | they | nobody | nothing",
    "TEXT": "STRING | TICKED | BARE",
    "SCALAR": "STRING | NUMBER | BOOLEAN",
    "STATUS": "[A] [http] [status] [code] NUMBER",
    "ITEM": "item | entry | element | result | record | object | row",
    "SOMEONE": "[the | A | MY | his | her | their] !(ELSEWHERE | be | there) WORD",
    "DEED": "!(NO_DEED) WORD [up | in | out | off]",
    "NO_DEED": "be | have | not | no | and | or | with | without | of | as | like | than | the | A | json"
    " | body"
    " | payload | form | text | header | again | only | then | when | given | return | returned | get"
    " | got | expect | equal | contain | match | omit | forget | resend | resubmit | replay | repeat"
    " | retry | encrypt | encrypted | compress | compressed | gzip | gzipped | sign | signed |"
    " corrupt | truncate | truncated | stream | streamed | flood | spam | both | array | object |"
    " data | document | valid | invalid | malformed | same | in | to | at | by | for | on | from |"
    " via | use | but | after | before",
    "BY": "to | at | via | with | through | using | on | by",
    "DRAWS": "earn | bring | incur | attract | provoke | prompt | throw | raise | meet with | end in | be"
    " (granted | shown | told off with | answered by | answered with)",
    "ANSWERS_WITH": "acknowledge | confirm | complain | refuse | decline | bounce"
    " | load [successfully ','] | object"
    " | error | [still] succeed",
    "WORDS": "the (word | text | phrase | sentence | heading | markup | string | message)",
    "COMPARED": "as | than | from | to | equal | match | exceed",
}

# These come first, so that the later tables need only the plain verbs.
_VERBS = {
    "^ {(kindly | please) (note | ensure) [that] | note that}": "",
    "then {I (want | would like) [to see]} ANY* (be | come | have | equal)": "I expect",
    "(when | given | and | ',') (I | SOMEONE) {[have] DEED (b: JSON) BY [the] (r: METHOD PATH)"
    " [endpoint]}": "sends $r with $b",
    "(when | given | and) {(b: JSON) ([have] be DEED | go | have gone) (to | at | via | through) (r:"
    " METHOD PATH)}": "$r with $b",
    "^ {(report | submit | file | log | add | create | register | save) (b: JSON) (to | at | via |"
    " through) (r: METHOD PATH)}": "$r with $b",
    "(when | given | and) METHOD PATH {carry | store | stored | send | save | saved | create | created |"
    " set} [the WORD] JSON": "with",
    "json {document} JSON": "body",
    "PATH [have] be {filed | tried | consulted | lodged | placed | run | triggered | viewed | accessed |"
    " visited | loaded} (ENDING | with | twice | again)": "sent",
    "(when | given | and) METHOD PATH {run} (twice | NUMBER time)": "is sent",
    "(both | NUMBER | each | every | all) {invocation | reply | answer} (VERB | ENDING | report)": "response",
    "(I | WORD) {be (v: send | call | hit | request)} METHOD": "$v",
    "MODAL {be (v: return | show | give | get | have)} (NAME | NUMBER | A)": "$v",
    "{(open | fetch | request | load) (p: PATH) with [A] [plain] (m: METHOD)} ENDING": "sends $m $p",
    "{(p: PATH) have be (fetched | requested) [once] with (m: METHOD)} ENDING": "$m $p",
    "^ {on (hitting | calling | sending | requesting)} METHOD": "for",
    "WORD {made} [A] METHOD [request] (on | to) PATH": "sends",
    "PATH {',' made} (with | without)": "",
    "{(sending | with) no (sign-in | login) detail [at all]}": "without credentials",
    "(given | and) A WORD {begun | started | opened | raised | set up} (with | via | by | through)"
    " METHOD": "created",
    "(then | and | ';') {SOMEONE (m: [MODAL]) ANSWERS_WITH with} STATUS !(WORD WORD)": "it $m returns",
    "(then (I | it) [MODAL] | MODAL) {DRAWS | get told off with} STATUS": "gets",
    "MODAL {be given} (status | http) NUMBER": "get",
    "(then | and | ';') {the !(ELSEWHERE | status | code | body | page | response | reply | answer |"
    " result | request | call | error | message | total | count | METHOD) WORD} [MODAL] (return | get |"
    " receive | see) (A NUMBER | status | http | NUMBER (ENDING | with | no content | ok |"
    " created))": "it",
    "^ {A (s: NUMBER) (m: MODAL [not]) be returned (for | by | from | on) (r: METHOD PATH)}"
    " $": "$r $m return $s",
    "^ {the !(ELSEWHERE) WORD} MODAL [not] (answer | reject | refuse | respond to | reply to | serve)"
    " METHOD": "the service",
    "^ the {(page | answer | reply | html | output) (served | returned | given) | answer} (for | by |"
    " from) METHOD": "response",
    "^ the response {for} METHOD": "to",
    "(then | and) the {!(ELSEWHERE | request | response | status) WORD be (created | accepted | refused |"
    " rejected) '(' (s: NUMBER) ')'}": "status is $s",
    "(then | and) {MY | his | her | their} (first | second | third) (attempt | request | call)": "the",
    "(be | METHOD) {rejected as (A bad request | invalid) '(' (s: NUMBER) ')'}": "rejected with $s",
    "MODAL [not] {give away | hand out | hand over | divulge} (A | the)": "return",
    "MODAL not {be (delivered | served | sent | returned) with} (A | the) HEADER": "return",
    "MODAL not {share} the same": "return",
    "^ {A (h: HEADER header) (m: MODAL [not]) (accompany | be (present | set | sent) (on | in)) the"
    " response (to | of | for) (r: METHOD PATH)} $": "$r $m return $h",
    "^ {(the WORD | it | we) (m: MODAL [not]) (o: (include | send | set | return) ANY*) when (responding"
    " | replying | answering) [to] (r: METHOD PATH)} $": "$r $m $o",
    "^ {(the WORD | it | we) (m: MODAL) serve (r: METHOD PATH) with} A": "$r $m return",
    "^ {(the WORD | it | we) (m: MODAL not) (respond | reply) to (r: METHOD PATH) with} A": "$r $m return",
    "(contain | include | show | say | mention | render | display) {the (phrase | sentence | heading |"
    " markup | word) } (STRING | TICKED) !(header | field)": "the text",
    "NAME {be not what it be when the WORD be created}"
    " ENDING": "differs from the one in the creation response",
}

# Whoever looks at the response is no part of what is asked of it.
_THE_OBSERVER = {
    "then [I] expect ANY* (NAME | WORD) {to} [both] (be | have | contain | equal | include | return)": "must",
    "then {[I] expect} ANY* must": "",
    "MODAL {tell ME} that": "say",
    "^ {verify | confirm | ensure | assert} METHOD": "",
    "OPENING {[I [MODAL] [be able to]] (see | find | notice | verify | check | confirm | assert | ensure"
    " | expect) that}": "then",
    "(then | and) {I check | [I] (verify | confirm | assert | ensure)} !(METHOD | PATH"
    " | WORD METHOD)": "then",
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
    "{'→'} then": "",
    "^ {it MODAL be (verified | confirmed | checked | shown | possible to verify) that}": "",
    "{be (observed | seen | found | expected) to} (be | have | contain | equal | possess | include)": "",
    "NUMBER {be (observed | delivered | expected | seen)} ENDING": "is returned",
    "OPENING the {expected} (status | response | body | code)": "",
    "OPENING {expected} (status | response | body | code)": "",
    "^ {what (come back | be returned)} from METHOD": "the response",
    "then the {page} [MODAL] come back with (status | A NUMBER | NUMBER)": "response",
    "MODAL {exit | load} with (status | A NUMBER | NUMBER)": "respond",
    "(then | ^) {[the] !(ELSEWHERE) WORD} [MODAL] (respond | reply | answer) [with] [A] [status | http]"
    " [code] NUMBER": "it",
    "and {that} (NAME | the | there | it | WORD) VERB": "",
    "(then | and) the {!(ELSEWHERE | request | response | status) WORD} [MODAL] be (accepted | rejected |"
    " refused | declined) with STATUS": "request",
    "then the (first | second | third) {!(ITEM | one | call | request | response | time | attempt | value"
    " | METHOD) WORD} [MODAL] (get | receive | be (rejected | refused | accepted) with) A"
    " NUMBER": "request",
}

# Each of these ways to point at an earlier response comes down to one that the grammar has.
_EARLIER_RESPONSES = {
    "be {what it be} (at creation | before) ENDING": "the same as",
    "NAME {same as before} ENDING": "is unchanged",
    "as {the METHOD returned} ENDING": "the one $1 returned",
    "the ID {just (issued | returned)} ENDING": "returned earlier",
    "than {in the (creation | create) response} ENDING": "at creation",
    "than {it be when (I (created | made) (it | the WORD) | (it | the WORD) be (created | issued | made"
    " | added)) | it started with}"
    " ENDING": "at creation",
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
    "(first | second | last) {answer | reply | upload} (VERB | ENDING | differ)": "response",
    "(from | as | than) the (NAME | one) {of the first} ENDING": "in first one",
    "(first | second) one {'s} NUMBER": "is",
    "and the second {with} [A] NUMBER": "gets",
    "NUMBER {the first time and (s: NUMBER) the next [time]} ENDING": "and then $s",
    "the ANY_ID {returned for the (w: WORD)} ENDING": "of the $w",
    "same as {originally (quoted | given | reported)} ENDING": "in the first response",
    "identical to {the body of} the (creation | create | first) response": "that in",
    "(than | as | from) the one {I (noted | saved | recorded)} ENDING": "noted earlier",
    "(than | as | from) the {earlier one} ENDING": "one in the first response",
    "the {latter 's (f: NAME) (c: be WORD than) the former 's}": "second $f $c the first",
    "the {WORD 's (f: ID) (c: differ from | be different from) the original 's}": "$f $c the original $f",
    "twice ANY* (identical | same) in {the NUMBER} response": "both",
}

_SENT_VALUES = {
    "PATH with {the (f: NAME) it be (given | handed)} ENDING": "the returned $f",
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
    "FIELD {round-trip [exactly] as} (sent | it be sent)": "is as",
    "VALUE {I (asked about | asked for) | it be asked (about | for)} ENDING": "that was sent",
    "(and | ',' | with) {every field I sent [back] unchanged} ENDING": "it echoes the sent fields",
    "HEADER [response] header [MODAL] {(HAS) the (same | identical) value} ENDING": "is as sent",
    "NAME {unchanged from the request} ENDING": "as sent",
    "be {the same (number | value | text | string) [that] I (sent | posted | submitted) | the same as (in"
    " the request | what be posted) | returned exactly as sent} ENDING": "as sent",
}

# These say what a placeholder stands for, or that cookies are kept, as they would be anyway.
_GLOSSES = {
    "(METHOD | to | at | fetch | request) the same {address}": "url",
    "(PATH | JSON | NAME | CALLED) {([','] where | '(' | ',') PLACEHOLDER be [the] [returned | new] ANY_ID"
    " [(in | from | of) the [creation | create] (response [body] | body | reply)] [')']} (ENDING"
    " | with)": "",
    "(with | using | for) (that | its | the [returned]) {DATA_ID} (ENDING | from | returned)": "id",
    "(with | using) the {ID (returned | from the response)} ENDING": "returned id",
    "(JSON | PATH) {'(' keep ANY_ID ')' | and (kept | get) ANY_ID | ',' taking PLACEHOLDER from ANY_ID}"
    " (ENDING"
    " | and)": "",
    "^ {for the ANY_ID returned by} METHOD": "after",
    "(with | using) {(the | that) [new] WORD 's} ID ENDING": "its",
    "(cookie | ID) from the previous {step}": "response",
    "{[','] reusing [the | MY] cookie} ENDING": "with the same cookie",
    "cookie {from (logging | signing) in}": "returned",
    "(JSON | PATH) {and [I] (keep | kept) the cookie} ENDING": "",
    "{[','] keeping [the | their | MY] cookie [throughout] | with MY cookie"
    " | (on | in | with | using) the same (cookie jar | [cookie | browser] session"
    " | browser)} ENDING": "with the stored cookie",
    "PATH {['('] (using | with) [the] ANY_ID from (that response | the creation) [')']} (ENDING | with)": "",
    "(PATH | JSON) {[','] where PLACEHOLDER be the (ANY_ID | STRING) (member | field) (of | in | from)"
    " the (preceding | previous | first | creation) response} ENDING": "",
    "JSON {[','] whose ANY_ID be PLACEHOLDER} ENDING": "",
    "PATH {with its ANY_ID and} (body | JSON)": "with",
    "cookie {that be set | that (it | I) (got | received)} ENDING": "returned",
    "(JSON | PATH) {'(' call its ID TICKED ')'}": "",
    "(JSON | PATH) {(gave | give | handed) ME} (A | the) NAME": "returned",
    "{[','] keeping cookie between (request | call)} ENDING": "with the stored cookie",
    "(JSON | PATH) {(handed | gave | sent) back | [','] (that | which) (returned | return | gave)} (A |"
    " the) NAME": "returned",
    "(JSON | PATH | STRING) {[','] and (f: A NAME) came back} ENDING": "returned $f",
    "^ {given A cookie jar [that be] shared (between | across) [all] request [',']} when": "",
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
    "I {(upload | uploaded) [the text] (t: TICKED | STRING) [as text] to (r: METHOD"
    " PATH)}": "send $r with text $t",
    "given {the text (t: TICKED | STRING) [have] be (stored | uploaded | saved) (with | via | by | using)"
    " (r: METHOD PATH)}": "$r with text $t",
    "METHOD PATH {[have] [already] be (already CALLED [once] | CALLED once)} with": "",
    "(when | given | and) {A WORD [of]} JSON be (METHOD | sent | posted)": "",
    "PATH {'(' (json | body | payload) [':'] (b: JSON) ')'}": "with $b",
    "{(a: JSON) [have] be posted to (p: PATH) and [then] (b: JSON) to (q:"
    " PATH)}": "$a is posted to $p and then $b is posted to $q",
    "{(a: JSON) and [then] (b: JSON) [have] be posted to (p:"
    " PATH)}": "$a is posted to $p and then $b is posted to $p",
    "METHOD PATH with JSON {and then} with JSON": "and again",
    "{(m: METHOD) (p: PATH) and then (q: PATH)} ENDING": "$m $p and then $m $q",
    "{(a: METHOD PATH) and then (b: METHOD PATH) ',' both with (c: JSON)}": "$a with $c and then $b with $c",
    "(the | that) {exact} (request | call)": "same",
    "(with | PATH) {nothing in the body} [','] then": "an empty body",
    "I {submit the same form to (r: METHOD PATH)}": "send $r with the same form",
    "(given | when | and) {just} METHOD": "",
    "PATH be {read} (ENDING | afterwards)": "fetched",
    "(follow | following) {any | all} redirect": "",
    "{end up (on | at) A (s: NUMBER) page}": "get $s",
    "(METHOD | request | fetch | to | on | follow) the (url | address) {[given] in (that response 's |"
    " its | the response 's)} HEADER": "in the",
    "be {requested} (using | via | with | by | through) METHOD PATH (with | JSON)": "created",
    "WORD {does | did} [A] METHOD": "sends",
    "(when | given) A {member of the public}": "visitor",
    "(I | WORD) {(add | added | create | created | submit | submitted | register | registered | save |"
    " saved | store | stored) (b: JSON) (with | via | using | through | by) (r: METHOD"
    " PATH)}": "sends $r with $b",
    "send JSON {in A} METHOD to": "via",
    "PATH (receive | with) {(A | the) (notification | message | event | command | record | order"
    " | batch)} JSON": "",
    "^ {given no [prior | special | particular] (setup | set-up | precondition) [',']} when": "",
    "PATH {'(' header ':' (h: CODE) ',' body ':' (b: JSON) ')'}": "with $h and $b",
    "given A WORD {exist '(' (c: created (via | with | by) METHOD PATH with JSON) ')'}": "$c",
    "given {(w: WORD) (entered | filed | listed | recorded | booked | opened) (by | via | with |"
    " through)} METHOD PATH (with | JSON)": "a thing created via",
    "(JSON | PATH) {(that | which) be} PARTICIPLE (with | via | through | by | using) METHOD": "and",
    "JSON {(p: PARTICIPLE)} (with | via | through | by | using) METHOD PATH": "and $p",
    "METHOD PATH {once} (',' | when)": "",
    "{(a: METHOD PATH) and then (b: METHOD PATH) be both sent with (c: CODE |"
    " JSON)}": "$a with $c and then $b with $c",
    "{[','] (bearing | sending | carrying | supplying | presenting | providing) no [',']} (credential |"
    " token | authorization)": "without",
    "^ {it MODAL be possible to (r: METHOD PATH) and (receive | get)}": "$r must return",
    "^ [the] (status [code] | [error | response] body | response | reply | answer) {for} [A] METHOD": "of",
    "^ the {error body | confirmation} of METHOD": "body",
    "^ [the] {WORD [WORD] [WORD]} at METHOD PATH MODAL [not] (be (served | returned | delivered) |"
    " display | return | respond | answer | redirect | load | show the text)": "response",
    "with {(b: TICKED | BARE) (form-encoded | url-encoded | urlencoded)} ENDING": "form $b",
    "basic auth {user | username} (CODE | STRING) and password": "username",
    "^ A {new} WORD (from | (created | made) (by | via | with)) METHOD": "",
    "^ {(the WORD | it | we) (m: MODAL) answer (r: METHOD PATH with JSON)} (in | within)"
    " NUMBER": "$r $m respond",
    "PATH {'(' (no | omitting | without) (f: NAME | query string | query) ')'}": "without $f",
    "PATH {with no header} ENDING": "without credentials",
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
    "{(r: METHOD PATH) (o: MODAL ANY*) (on | for) each of (n: NUMBER) [consecutive | sequential |"
    " successive] (call | request)} ENDING": "$r $n times $o every time",
    "PATH be {retried | repeated} for (up to | at most)": "polled",
    "the same body be posted to PATH {again}": "",
    "(',' | then | and) A {(third | fourth | fifth | sixth | seventh | eighth | ninth | tenth | eleventh)"
    " identical} (request | call)": "$0",
    "(PATH | JSON) {'×' (n: NUMBER)}": "$n times",
    "PATH be {checked | requested | fetched | called | read | retried} every (second | NUMBER)": "polled",
    "repeat the (request | call) {once more | again}": "",
    "(that | the same) {!(same | exact | identical | very | METHOD) WORD} request be (repeated | sent"
    " again | replayed)": "",
}

_TIMES = {
    "MODAL {have A response time [of] (below | under | less than)} NUMBER": "respond within",
    "(within | in | under | than) {half A second}": "500 ms",
    "(within | inside | for | than) {half A minute}": "30 seconds",
    "{before | in | no later than} SECONDS (have (elapsed | passed) | be up | at the latest | thereafter"
    " | later"
    " | afterwards)": "within",
    "within SECONDS {have (elapsed | passed) | be up | at the latest | thereafter | afterwards} ENDING": "",
    "the {time taken to (answer | serve | respond to)} METHOD": "response time of",
    "(for | at) {A maximum of} NUMBER": "up to",
    "within SECONDS {of (retrying | polling | the request)} ENDING": "",
    "{no later than (t: SECONDS) after the request} ENDING": "within $t",
    "(within | in | under) [A] SECONDS {or (faster | quicker | better | sooner) | at most | max | each |"
    " limit} ENDING": "",
    "MODAL {be (completed | back | done | handled | processed | finished) | round-trip} (within | in"
    " [under | less than | fewer than]) NUMBER": "respond",
    "(in | under) {fewer than} NUMBER (s | second | ms)": "less than",
    "not take {over | above} NUMBER": "more than",
    "^ {[A | the] WORD MODAL not [have to] wait ((longer | more) than | over) (t: NUMBER WORD) for (r: METHOD"
    " PATH)}": "$r must respond within $t",
    "(for | during) {no (more | longer) than | maximum | max} SECONDS": "up to",
    "NAME {be eventually} (NAME | SCALAR)": "eventually becomes",
    "{after (t: SECONDS) at the latest} ENDING": "within $t",
    "MODAL {not be slower than | (respond | reply | answer) (faster | quicker) than | (finish | complete)"
    " inside} NUMBER": "respond within",
    "PATH {[','] giving up after (t: SECONDS)}": "for up to $t",
    "polled {'(' interval SECONDS ',' timeout (t: SECONDS) ')'}": "for up to $t",
    "{(o: MODAL ANY* within SECONDS) when polled [once A second | every (second | SECONDS)]} $": "polled $o",
    "after {sleeping | pausing} [for] NUMBER": "waiting",
    "^ [the] {p95 [latency] (over | across) (n: NUMBER) (request | call) (to | of) (r: METHOD PATH [with"
    " JSON]) (m: MODAL) (be | stay | remain)}": "$r $n times $m have p95",
    "METHOD PATH {(o: MODAL have [A] p95 ANY* SECONDS) (over | across) (n: NUMBER) (request | call)}"
    " $": "$n times $o",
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
    "(have | with | return) A {json} FIELD": "",
    "(be | equal) {byte-for-byte} NAME": "exactly",
    "(the | A) {top-level | private} (key | member | field | property) NAME": "",
    "the {member} NAME": "fields",
    "(start | begin | end) with {the (text | string | character)} NAME": "",
    "be (sent | served | returned) {back} with": "",
    "contain A CODE {tag | element} ENDING": "",
    "(be | as) A {(t: string | number | integer | boolean | array) ',' not A (string | number | integer |"
    " float)} ENDING": "$t",
    "OPENING [the] {[data] type of} NAME ANY* be [A] TYPE": "",
    "NUMBER {directly} ENDING": "",
    "ITEM in {its} NAME LIST": "the",
}

_OUTCOMES = {
    "not {still} (say | show | contain) STRING": "",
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
    "MODAL [still] {charge | quote | compute | calculate | work out} A [WORD] [TYPE] CODE": "have",
    "body of METHOD PATH MODAL {give} NAME as": "have",
    "NAME {among} the NAME (of | in | from)": "in",
    "not {(hand | give | send) back}": "return",
    "(header | with NAME) {set} ENDING": "present",
    "(header | NAME) {returned for} A METHOD request": "from",
    "',' {the NAME of which}": "whose $1",
    "{take no (longer | more) than} (NUMBER | half)": "respond within",
    "be {stopped | blocked} with A NUMBER": "rejected",
    "(then | and) the {outcome} be [A] NUMBER": "response",
    "^ [A | the] {[WORD] (record | resource | object | document | feed | export | file | download"
    " | page)} at METHOD": "response",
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
    "(integer | number | in | take | and | NAME) {not} (bigger | less | lower | smaller | greater"
    " | more | larger"
    " | longer) than": "no",
    "(return | see | give | get | show) {(v: STRING | NUMBER) for (f: FIELD)} ENDING": "$f equal to $v",
    "MODAL {default (f: FIELD) to (v: NAME | NUMBER | BOOLEAN)}": "have $f equal to $v",
    "I [MODAL] {see (v: STRING) in (f: FIELD)} ENDING": "get $f containing $v",
    "(array | list | header | body | page) {with (v: CODE | STRING) in it} ENDING": "containing $v",
    "MODAL [not] {have (v: [the (word | text | string)] (CODE | STRING | LITERAL)) (in | on) it}"
    " ENDING": "contain $v",
    "(page | NUMBER | ')' | body) {with the (word | text) (v: STRING) [(on | in) (it | the body | the"
    " page)]} ENDING": "and the body contains $v",
    "and the {page text | words} STRING ENDING": "body contains",
    "METHOD PATH MODAL {be sent} with": "be served",
    "(with | have | use | return) {(the | A) (m: MEDIA) (media | content) type}": "content type $m",
    "(be | ANSWERS | ME) {[A] (html | json | csv | xml | pdf) [page | document | body | response] '(' (m:"
    " MEDIA) ')'}": "$m",
    "(be | ANSWERS) A {(m: MEDIA) (response | file | document | page) [that]} (begin | start | contain |"
    " include)": "$m and the body",
    "(be | ANSWERS) [A] [NUMBER] {(m: html | xml | csv) (page | document | response) [that]} (begin |"
    " start | contain | include)": "$m and the body",
    "{be (existing | existent)} ENDING": "exists",
    "(OPENING | it | response | body) {no longer (h: HAS)} A NAME field": "does not $h",
    "{(error | status | code) (of | in) the (s: NUMBER) (family | series)}": "$s",
    "{there be nothing in the (f: NAME) [LIST]} ENDING": "$f is empty",
    "FIELD {echoed back as} (NAME | NUMBER)": "equal to",
    "NAME {be not empty (l: LIST | string)}": "is a non-empty $l",
    "{(f: NAME) (m: [MODAL]) (each | all) (h: HAS)}": "each of $f $m $h",
    "(LIST) {(in which | where) every value} be": "in which every item",
    "MODAL [not] {display} STRING": "contain",
    "NAME {reach} (at least | at most | more than)": "becomes",
    "MODAL not {produce | yield | emit | supply | provide | deliver | serve | give | (answer | respond |"
    " reply) with} (A | CODE)": "return",
    "MODAL {not (have | return) A empty body} ENDING": "return a non-empty body",
    "(MODAL | page | body | response | reply) [does] not {show | say | display | (return | have) A (body"
    " | page) (containing | that contain)} STRING": "contain",
    "MODAL not {(return | have) A body (containing | that contain)} TICKED ENDING": "contain",
    "NUMBER {[page | response | error] (saying | reading | (that | which) (say | read | show | contain |"
    " mention) | containing | and (show | say | mention | display))} STRING": "and the body contains",
    "OPENING {the (message | text | word) (v: STRING) [MODAL] (appear | be (shown | displayed)) (in | on)"
    " the (response | body | page)}": "the body contains $v",
    "OPENING {(v: TEXT) (does | MODAL) not appear [anywhere] (in | on) the (response | body | page)}"
    " ENDING": "the body does not contain $v",
    "be {forwarded} to PATH": "redirected",
    "redirected to PATH {(by | with | via) A (s: NUMBER) redirect}": "with $s",
    "ITEM {under} NAME ENDING": "in",
    "(array | list) {comprising | consisting of | holding} (exactly | NUMBER | at)": "of",
    "MODAL {advertise | offer | announce} TEXT in": "list",
    "(NAME | ITEM) {',' each A (t: TYPE)} ENDING": ", all of them $t",
    "every {string | number | value | member} (in | of) [the] NAME": "item",
    "NAME {of [json] type} TYPE": "that is a",
    "NAME of {(a: NUMBER) to (b: NUMBER) character}": "between $a and $b characters",
    "(equal to | be | equal) {the empty string}": "an empty string",
    "body [MODAL] be {blank}": "empty",
    "MODAL {satisfy} CODE": "have",
    "(header | HEADER) [header] with the value {(v: WORD)} ENDING": "`$v`",
    "FIELD equal to (NAME | SCALAR | JSON) and FIELD {to} (NAME | SCALAR | JSON)": "equal to",
    "MODAL not {succeed with} STATUS": "return",
    "only (return | have | list) FIELD {with (g: FIELD)} (above | below | greater | less | at |"
    " equal)": "whose $g is",
    "OPENING {(v: STRING) [MODAL] (appear | be (shown | displayed | visible)) on the"
    " page}": "the body contains $v",
    "(text | word | string) TEXT MODAL [not] {be found | occur | show up} in": "appear",
    "^ {the (text | word | string) (v: TEXT) (m: MODAL [not]) appear [anywhere] in the (body | output |"
    " response) (of | to | from) (r: METHOD PATH)} $": "$r $m contain the text $v",
    "OPENING {[the text] (v: STRING) be (nowhere in | absent from) the (response | body | page |"
    " reply)}": "the body does not contain $v",
    "MODAL not {repeat} TEXT anywhere": "contain",
    "MODAL {render} TEXT [in the (body | page)] ENDING": "contain the text",
    "(be | get | return | receive) [A] {(m: html | xml | csv) that} (does not | not) (contain |"
    " include)": "$m and the body",
    "{be told (v: STRING) [somewhere] in A (s: NUMBER) response}": "gets $s and the body contains $v",
    "NUMBER be returned {along with the (text | message) (v: TEXT) in the body}": "and the body contains $v",
    "(A | with) {empty response} ENDING": "empty body",
    "MODAL {say (v: TEXT) and nothing else}": "return exactly the text $v",
    "be {anything but | anything except} (NAME | SCALAR)": "not",
    "NAME {be (matching)} (TICKED | BARE)": "matches",
    "NAME [MODAL] {be (recorded | stored | listed | given | displayed) as | add up to | be (down | up) to"
    " | go back to | start out as | come out at} (NAME | SCALAR | A empty)": "is",
    "MODAL {put (f: FIELD) at} SCALAR": "have $f equal to",
    "(get | return | give) VALUE {back as} (NAME | SCALAR | JSON)": "equal to",
    "then ANY* NAME SCALAR {again} $": "",
    "MODAL {set (f: FIELD) to} (less | more | at least | at most | below | above)": "have $f",
    "(ITEM | value) {',' among them (v: TEXT)} ENDING": "and contains $v",
    "NUMBER (NAME | ITEM) {',' no more and no (fewer | less)} ENDING": "",
    "A {(l: LIST) (named | called) (f: VALUE)} ENDING": "`$f` $l",
    "ITEM {at | within | inside} FIELD ENDING": "in",
    "(every | each) NAME {within | inside} NAME": "in",
    "NAME {with [A] length [of]} ('>=' | '>' | '<' | '<=' | at)": "of length",
    "(ITEM | value) ',' each {between} NUMBER and NUMBER": "is between",
    "MODAL {cap (f: FIELD) at (n: NUMBER) ITEM}": "return at most $n items in $f",
    "MODAL {be marked (v: TICKED) in (its | the) (h: HEADER) header}": "have a $h header containing $v",
    "MODAL {not (send | have | include) (v: TICKED) in [its | the] (h: HEADER) [header]}"
    " ENDING": "have a $h header that does not contain $v",
    "OPENING {A (s: NUMBER) (take | send | lead) ME to} PATH": "it redirects with $s to",
    "{be pointed to (p: PATH) by A (s: NUMBER) [response | redirect]}": "is redirected with $s to $p",
    "MODAL {download} as (MEDIA | csv | pdf)": "be served",
    "{plain text '(' (m: MEDIA) ')'}": "$m",
    "A NUMBER {whose} VALUE LIST (be | have)": "and the",
    "OPENING {(n: NUMBER) (f: FIELD) be returned}": "it returns $n $f",
}

# As writers whose first language is not English often have it.
_SLIPS = {
    "when {be (sent | called | requested | consulted)} [A] METHOD": "i send",
    "then {be returned | come} (status | code | NUMBER | redirect)": "returns",
    "MODAL {to} (return | be | have | contain | respond | answer)": "",
    "(match | fit) {to} [the] (regex | pattern | regular)": "",
    "be {equal} (NUMBER | STRING)": "",
    "(field | parameter | param) NAME {equal} (NUMBER | STRING)": "of",
    "(greater | higher | less | smaller | lower) {from} NUMBER": "than",
    "(start | begin) {from} STRING": "with",
    "then {come (s: http NUMBER) back}": "it returns $s",
    "be {(t: TYPE) type}": "a $t",
    "(less | more | bigger | greater) {as} NUMBER": "than",
    "(created | added | started | sent | made) {per} METHOD": "via",
    "created {before | earlier | beforehand} (by | via | with) METHOD": "",
    "given {already (call | send)} METHOD": "",
    "time MODAL {within} NUMBER": "be at most",
    "(OPENING | field) {(f: valid | value | length | present | missing | created | new | empty | query |"
    " form | unknown)} [MODAL] be SCALAR ENDING": "`$f`",
    "(OPENING | have) {(f: on | from | to)} (set to | [MODAL] be) (STRING | BOOLEAN | A TYPE)": "`$f`",
}

RESTATEMENTS = {
    **_VERBS,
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
