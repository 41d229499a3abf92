"""Runs of words that say the same as plainer ones. The grammar and the soundness checks see only those."""

from holdout.plan.english import stem

# Backticks mark a literal. Articles and modals are dropped before these are looked for.
# A word that may name a thing does not belong.
_PLAINER = {
    "when": "even when",
    "if": "even if",
    "via": "by means of | by way of",
    "twice": "on two occasions | on two consecutive occasions | on two successive occasions",
    "every time": "on every occasion | on each occasion",
    "redirect": "redirection",
    "redirected to": "bounced to",
    "exactly": "precisely",
    "have": "possess | declare",
    "empty": "zero-length",
    "in row": "with no pause | without pause | without pausing",
    "fail with": "blow up with | fall over with",
    "valid": "otherwise valid | otherwise-valid",
    "unknown": "well-formed but unknown | well-formed unknown | valid but unknown",
    "afterwards": "thereafter | subsequently | from then on",
    "rejected": "turned down",
    "saved": "persisted",
    "survives": "persist across | persist through | survive across | outlive",
    "be able to": "be permitted to | be allowed to",
    "not be able to": "be not permitted to | be not allowed to | be not able to | be unable to",
    "have created": "have just created | have previously created",
    "is": "come back as | be returned as | be reported as | be still set to | amount to | come as",
    "is unchanged": "have not changed | not have changed | stay same | remain same | be left unchanged"
    " | stay as it be",
    "becomes": "turn into | turn to | have become | end up as | end up | end up being",
    "be answered": "be acknowledged | be responded to",
    "returns": "end up with | give rise to",
    "eventually return": "start returning | begin returning",
    "post same body to": "post those credential to | post same credential to",
    "is repeated": "be then repeated",
    "of": "consisting of | made up of",
    "polls": "keep checking | keep asking | keep hitting | repeatedly check | repeatedly request"
    " | keep calling | keep polling | keep requesting | keep fetching | repeatedly call"
    " | keep refreshing | keep reloading | keep reading | keep querying"
    " | repeatedly fetch | repeatedly send | repeatedly hit",
    "returned id": "id you got back | id they got back | id that came back | id you get back"
    " | id i got back | id we got back | id so obtained | id it got back | id just returned"
    " | identifier returned | returned identifier | id from this response | id from that response",
    "at top-level": "at top level",
    "frontend": "front end | front-end",
    "but": "whereas",
    "reject": "turn down",
    "defaults to": "fall back to | have defaulted to",
    "every one": "every one of them | each one of them",
    "same header": "same header value | same header and value | same header with same value",
    "when it receives": "upon receiving | on receiving",
    "rest": "remainder",
    "anonymous": "keyless | tokenless",
    "uppercase letters": "capital letters",
    "rather than": "rather than raising | rather than returning",
    "required": "mandatory",
    "exist with that id": "exist with given id",
    "body": "message body | top-level value | problem document | problem body | problem detail body"
    " | problem details document",
    "not change": "not affect | not alter | not modify",
    "id of": "identifier of",
    "create response": "registration response",
    "from create response": "returned at creation | returned on creation | returned upon creation",
    "": "strictly | when response be compared | somewhere | where `{id}` be `id` in response body"
    " | where `{id}` be `id` from response body"
    " | where `{id}` be returned `id` | now | actually | indeed | explicitly | likewise | at all"
    " | either way | nevertheless"
    " | nonetheless | by default | simply | alike"
    " | one after another | one after other | and rest of body be valid | and all other field valid"
    " | with other field valid"
    " | and request be otherwise valid | and request be valid"
    " | therefore | accordingly | thus | hence | perfectly",
    "after": "even after | directly after | right after | immediately after | straight after | subsequent to"
    " | after interval of | after period of",
    "have been": "have just been",
    "starts with": "be prefixed with | be prefixed by",
    "is restarted": "get restarted | be shut down and restarted | be stopped and started again"
    " | be stopped and started"
    " | be stopped and restarted"
    " | be bounced",
    "new": "brand-new | brand new",
    "without": "even without | which omit | that omit | without providing | without sending"
    " | without supplying | in absence of",
    "p95": "95th percentile | 95th-percentile",
    "be rejected with": "be declined with | be blocked with | error with | error out with | be bounced with",
    "be answered with": "be met with | be greeted with",
    "returned from": "we return from | that come back from | that come from | obtained from",
    "returned by": "given by | produced by | generated by | assigned by | reported by",
    "in format": "formatted as",
    "containing": "to value containing | with value containing | with value that contain",
    "not follow redirects": "redirect be not followed",
    "within": "inside of | after no more than | after at most | in no more than | within period of"
    " | in maximum | in max | at latest after | within maximum of | within at most",
    "duplicate": "two item with same | two entry with same | two element with same",
    "no duplicate": "no two item have same | no two item share | no two item share same",
    "header": "header field",
    "and": "after which | so that | i.e . | i.e . ,",
    "received": "so obtained | so issued",
    "it received": "you got back | i got back | they got back | we got back | it gave you | that call set"
    " | that request set | that response set | it gave me | it gave us | it was given | it got back",
    "several": "few",
    "expose": "disclose",
    "fetches it": "look it up | look them up",
    "subsequent fetch": "subsequent retrieval | re-fetch | refetch",
    "along with": "together with",
    "before": "before this request | before that request | prior to",
    "at least": "greater or equal than | greater or equal to | equal to or greater than | no earlier than"
    " | not earlier than | on or after | at or after",
    "at most": "less or equal than | less or equal to | equal to or less than | on or before | at or before",
    "integer": "whole number | whole-number",
    "0": "nought",
    "first": "1st",
    "second": "2nd",
    "response": "resp",
    "4xx": "400-class | 400-level | 400-range | 400-series | between `400` and `499` | in `400` range",
    "5xx": "500-class | 500-level | 500-range | 500-series | between `500` and `599` | in `500` range",
    "2xx": "200-class | 200-level | 200-range | 200-series"
    " | between `200` and `299` | in `200` range | in `200s`",
    "a-z": "to z",
    "is as sent": "come back as sent | be returned as sent | be echoed as sent",
    "be sent and then": "be followed by",
    "with": "accompanied by | both time with | that be valid except for | that be valid apart from",
    "whose": "that be valid except that",
    "unchanged": "unaltered | as it be before",
    "as": "reported as | shown as | given as",
    "consecutive": "back-to-back",
    "equal": "equal to one another | equal to each other",
    "succeeded": "went through",
    "every item": "everything listed | everything returned",
    "every item in": "everything in",
    "and afterwards": "and after this | and after that",
    "echo": "round-trip",
    "same as": "same like | identical as",
    "old url": "old address",
    "for": "in case of | even for",
    "marked": "flagged",
    "error naming": "error on | error for | validation error on | validation error for | violation for"
    " | error about",
    "entry naming": "entry for",
    "still return": "continue to return | continue to report | continue to show",
    "cookie it received": "cookie it set",
    "given": "given that",
    "deleted": "already deleted",
    "only key": "exactly key | exactly field | exactly member | exactly property | exactly these key"
    " | exactly these field | exactly following key | exactly following field",
    "newest first": "newest-first",
    "oldest first": "oldest-first",
    "request": "revalidate",
    "such as": "e.g . | e.g . , | for example | for example , | for instance",
    "listed in": "visible in",
    "their": "caller 's",
    "name": "blame | single out | complain about",
    "request be refused": "access be refused",
    "request be denied": "access be denied",
    "not appear": "no longer appear | no longer show up",
    "not be listed": "no longer be listed",
    "is only": "consist only of | consist solely of",
    "not change its": "not wipe its | not wipe their | not erase its | not erase their",
    "other user 's": "other user '",
    "other customer 's": "other customer '",
    "other member 's": "other member '",
    "at same time": "at same moment | at same instant",
    "response time": "elapsed time | answer time | time of response | round-trip time | time taken"
    " | time of answer"
    " | round trip time",
    "not take more than": "not delay more than | not exceed response time of",
    "response code": "code of response",
    "content type": "type of content",
    "equals": "deep-equal | deeply equal | coincide with",
    "plain text": "plain-text | plaintext",
    "both times": "on both occasions",
    "only": "nothing but",
    "3xx": "between `300` and `399` | in `300` range",
    "status is not 5xx": "status be less than `500` | status be below `500` | status be under `500`",
    "status is not 4xx or 5xx": "status be less than `400` | status be below `400` | status be under `400`",
    "code is not 5xx": "code be less than `500` | code be below `500` | code be under `500`",
    "code is not 4xx or 5xx": "code be less than `400` | code be below `400` | code be under `400`",
    "is empty": "have zero length",
    "of 5xx": "of `500` or above | of `500` or higher",
    "status code": "return code",
    "changed": "amended | altered",
}

SYNONYMS: dict[str, list[tuple[list[str], list[str]]]] = {}
"""By the stem of a run's first word: its stems and the plainer words, the longest run first."""
for _plain, _runs in _PLAINER.items():
    for _run in _runs.split("|"):
        _stems = [word if word[0] == "`" else stem(word) for word in _run.split()]
        SYNONYMS.setdefault(_stems[0], []).append((_stems, _plain.split()))
        SYNONYMS[_stems[0]].sort(key=lambda entry: -len(entry[0]))
