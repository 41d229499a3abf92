"""The fixed tables: which words each kind of step and check can answer for."""

from holdout.plan.english import MAKING_VERBS, roots
from holdout.plan.statuses import STATUS_NAMES

# Words that claim nothing by themselves.
GLUE = roots(
    "i we you they he she it its their them my your his her our 's that this these those which whose who"
    " where there mine "
    "be have of to in on at for from by via as with into using and but or then when whenever if given "
    "tester developer integrator "
    "client caller user consumer someone somebody browser monitor script api app application service server"
    " system"
    " backend stack endpoint route gateway "
    "request call response reply answer result http return respond give yield produce get receive come back "
    "send sent see expect serve body payload json field property key attribute member node element value"
    " object representation "
    "document data content contain include carry show hold expose provide report following named called "
    "hand deliver obtain trigger lead emit advertise supply "
    "exactly still now top-level → : = ( ) , ; . ' \" / | ! _ > # - either both well plus along"
    " bear alongside envelope just directive"
)
APP = roots(
    "api app application service server system backend stack instance site sandbox platform environment"
    " deployment deploy install"
)
APP_IS_UP = roots("up running started available healthy ready deployed live online fresh freshly")
ANSWERS = roots("return respond reply answer yield produce →")
FINITE_VERBS = ANSWERS | roots("be have contain include equal show match appear get receive give list")
NEGATIONS = roots("nobody not no without none nothing nor lack omit exclude rather instead nowhere")
CONDITIONS = roots(
    "if unless except when whenever while until after before for given provided otherwise once or only "
    "depending assuming regardless respectively optional optionally may might"
)
# A planner is forgiven an odd verb, but never one of these.
LOADED = (
    NEGATIONS
    | CONDITIONS
    | roots(
        "each every all any always more less fewer most least greater than over under within same different "
        "first last next twice again other another new old own correct right proper appropriate clear helpful"
        " "
        "off friendly fast quick slow good nice useful meaningful descriptive neutral safe secure should able"
    )
)

# Loaded words that only point at things, as a paraphrase must: "their own", "the other's", "every one".
POINTERS = roots(
    "own other another each every all first second one new newly old same again able right once while for "
    "under directly correct whatever"
)

SENDING = roots(
    "need straight away immediately around file distinct differing various home back land present both"
    " address"
    " probe liveness readiness uptime time latency across"
    " prior done"
    " applied creation conditional sequential"
    " operation stored"
    " reachable accessible readable require"
    " through newly legacy old health status check start rename edit search"
    " endpoint under basic role while"
    " once after"
    " afterwards able preflight cors successive separate scrape retry received make"
    " made issue perform submit hit execute invoke fire run try attempt use poll fetch arrive ask subsequent "
    "follow-up later plain simple single immediate path url method open visit load page "
    "valid well-formed complete correct required new existing exist already first it id detail input "
    "pass supply set change only just raw text plain-text query string parameter param header cookie form "
    "form-encoded urlencoded url-encoded type accept add equal can resource record item entity entry one"
    " thing "
    "row several least same that identical each every any all own belong yet follow location redirect "
    "titled labelled labeled stored saved registered want multiple some previously back where replay resend"
    " current mobile web tablet till terminal handheld widget portal"
    " frontend kiosk website site dashboard sdk cli balancer crawler scraper browse look"
    " up download fresh"
    " such unfiltered against catalogue catalog database freshly successful place filter know written"
    " reuse use broken flag"
    " retired deprecated again further utf-8 got line csv upload transmit refresh refetch reload ping"
    " submission"
)
METHOD_WORDS = {
    "GET": roots("ask search filter get fetch read retrieve view list request open visit load look search"),
    "POST": roots(f"{MAKING_VERBS} exist existing have own hold there store"),
    "PUT": roots("amend put replace update change set edit rename"),
    "PATCH": roots("amend only patch update change set edit rename"),
    "DELETE": roots("delete remove withdraw revoke erase"),
}
AGAIN = roots("again same second repeat resend replay retry another once more time afterwards next identical")
REPEATS = AGAIN | roots(
    "measured sequential twice row succession quick consecutive consecutively first last final rest"
    " remaining other within per"
    " after "
    "attempt than over"
)
TOGETHER = roots("concurrently simultaneously parallel concurrent simultaneous")
BODY = roots("body payload json data form object input field valid attribute parameter")
UNKNOWN = roots(
    "unknown nonexistent non-existent non-existing missing made-up unused not no such found known match"
    " identifier uuid against parent"
)
CREDENTIALS = roots(
    "ordinary regular alone authenticating token jwt credential authentication auth authorization bearer"
    " access key api-key"
    " session cookie login "
    "signed signed-in logged logged-in authenticated authorized authorised sign log while owner customer "
    "member account person author creator tenant"
)
ACTOR_WORDS = {
    "anonymous": roots(
        "other anonymous anonymously unauthenticated signed-out logged-out out guest visitor anyone no not"
        " without "
        "lack missing absent omitted provided supplied present any"
    ),
    "bad-credentials": roots("invalid wrong bad bogus incorrect unknown garbage made-up"),
    "other-user": roots("another different other second non-owner else b not own"),
}
OUTSIDERS = frozenset().union(*ACTOR_WORDS.values()) - NEGATIONS - roots("own")
FLAWS = UNKNOWN | roots(
    "garbage bogus except enumeration without omit omitted absent left leave out lack provided supplied"
    " blank empty"
    " whitespace whitespace-only"
    " space "
    "null negative zero non-numeric number numeric integer non-integer fractional non-string boolean"
    " non-boolean "
    "wrong wrongly typed wrong-typed duplicate taken used invalid malformed broken truncated unparseable "
    "unparsable bad non-json unsupported unrecognised unrecognized unexpected extra past future over above"
    " exceed "
    "before after earlier precede outside range instead rather any longer larger bigger greater more higher"
    " than under below shorter smaller less fewer lower character char "
    "letter long address email date < <= >= allowed permitted supported enum among lie remove required reuse"
    " reversed"
    " refer identifier one minus maximum minimum limit length documented timestamp uuid"
)
TIME = roots(
    "max timeout inside every wait sleep pause after delay later pass elapse up most within become eventually"
    " until poll less apart between gap spaced"
)
CONTROL = roots("before restart stop start down again after across survive process container web")
CONTROL_SIGNS = {
    "restart": roots("restart"),
    "stop": roots("stop down unavailable"),
    "start": roots("start back"),
}
BROWSING = {
    "open": roots("open visit load navigate go went browse page browser on"),
    "fill": roots("fill out type enter set"),
    "choose": roots("select choose chose pick"),
    "check": roots("check tick choose select"),
    "uncheck": roots("uncheck untick"),
    "click": roots("click press tap follow submit"),
    "press": roots("press"),
    "reload": roots("reload refresh page"),
}
WIDGETS = roots(
    "button link heading checkbox tab table form dialog alert list field input box text textbox textarea "
    "dropdown drop-down select menu labelled labeled label placeholder radio option"
)

STATUS_WORDS: dict[str, frozenset[str]] = {str(code): frozenset() for code in STATUS_NAMES.values()}
for _name, _code in STATUS_NAMES.items():
    STATUS_WORDS[str(_code)] |= roots(_name)
REFUSED = roots("stop turn away reject refuse deny denied fail error invalid validation decline")
SUCCEEDED = roots("succeed success successful successfully accept allow work serve")
GONE = roots("gone delete remove expire")
THERE = roots(
    "kept retain"
    " reappear back keep exist there available found survive fetch retrieve retrievable read save store"
    " create update apply "
    "stick remain leave place readable"
)
_NO_ERROR = ("than error", "instead of error", "not be error", "not return error")
# The words from which a status follows with no number beside them.
STATUS_BY_WORDS = {
    "2xx": (
        "succeed",
        "success",
        "successful",
        "successfully",
        "accepted",
        "allowed",
        "ok",
        "work",
        "served",
        "reachable",
        "readable",
        "accessible",
        "not require",
        "not need",
    ),
    "200": ("ok",),
    "201": ("created status", "created response", "status created"),
    "204": ("no content",),
    "3xx": ("redirect",),
    "4xx": (
        "reject",
        "refuse",
        "denied",
        "turned away",
        "validation error",
        "client error",
        *_NO_ERROR,
        "fail validation",
        "validation fail",
        "not accepted",
        "not allowed",
        "not be allowed",
        "not be accepted",
        "not be permitted",
    ),
    **dict.fromkeys(("301", "308"), ("permanent", "permanently")),
    **dict.fromkeys(("302", "303", "307"), ("temporary", "temporarily")),
    "400": ("bad request",),
    "401": ("unauthorized", "unauthorised", "require authentication"),
    "403": ("forbidden",),
    "404": ("not found", "not-found"),
    "405": ("method not allowed",),
    "409": ("conflict",),
    "429": ("too many requests", "rate-limited", "rate limited", "throttled"),
    "5xx": ("server error", "crash", *_NO_ERROR),
}

SUBJECT_WORDS = {
    "status": roots(
        "stay remain respectively order any issue problem page status code error range class final say"
        " cause complete"
        " finish attempt"
    ),
    "header": roots("challenge header set type media mime point look like form format"),
    "cookie": roots("name create any cookie set-cookie set issue flag marked session auth"),
    "media_type": roots(
        "labelled use file download arrive error content-type type media mime header encoded page plain text"
        " plain-text valid"
    ),
    "redirect": roots("redirect target location take issue point people visitor s make address path url"),
    "body": roots(
        "bad keyed under flag header validation identify entry first row read line xml text plain plain-text"
        " error message code"
        " page byte uploaded array list"
        " html render print nothing"
    ),
    "json": roots(
        "collection next bare remaining again eventually all assign entry default flag path jsonpath"
        " generated"
        " server-generated"
        " new valid"
        " error"
        " code message"
        " inside"
        " under"
    ),
    "list": roots("flag list array collection set item entry record row one"),
    "latency_ms": roots("inside resolve load latency time take arrive complete finish within less"),
    "p95_ms": roots("p95 latency time within percentile 95th"),
    "logs": roots("log output line container process"),
    "page_text": roots("page screen display text message visible shown appear can present"),
    "title": roots("page title"),
    "url": roots("page browser current url address path land end up taken redirect"),
    "element": roots("page screen display visible shown appear can present") | WIDGETS,
    "field_value": roots("empty blank cleared") | WIDGETS,
    "console_errors": roots("console javascript error browser page appear logged shown load any"),
    "rows": roots("database table row query exist stored"),
}
_SAME = roots(
    "keep clear bring hit state eventually reset default equal same identical match read say set echo"
    " become turn remain"
    " stay literal"
    " string text number"
    " integer boolean trim round normalise normalize lowercase cap reach identify indicate go drop change"
    " move switch transition evaluate point settle reflect flip order put preserve start under up down lie"
    " map out followed run among convert blame reduce raise upper-case lower-case"
)
_CONTAINS = roots(
    "reference eventually array mention list name say substring word phrase text string appear match among"
    " nowhere refer point offend blame"
)
_LESS = roots(
    "shorter decrease down less lower smaller fewer older earlier below under before past negative < <="
    " within faster"
)
_MORE = roots(
    "longer increase greater more higher larger bigger later newer above over exceed after future positive >"
    " >="
)
_ABSENT = roots(
    "absent missing omitted left out undefined exist appear present set leak reveal any anywhere echo"
)
_ORDER = roots("appear put smallest largest sort order list first come highest lowest a-z run")
_NOTHING = roots("empty blank no without nothing zero")
OPERATOR_WORDS = {
    "equals": _SAME,
    "not_equals": _SAME | roots("distinct different differ than other anything change != non-null new"),
    "one_of": _SAME | roots("one"),
    "none_of": _SAME | roots("one than"),
    "present": roots("mention list among under generate present set exist appear defined"),
    "absent": _ABSENT,
    "empty": _NOTHING | roots("equal array list stay remain"),
    "not_empty": roots("become eventually non-empty nonempty non-blank empty blank populated"),
    "type": roots(
        "under type form format valid iso iso-8601 iso8601 8601 rfc rfc3339 3339 string address whole"
    ),
    "matches": roots(
        "form format match pattern regex regexp regular expression look like conform follow fit"
    ),
    "contains": _CONTAINS,
    "not_contains": _CONTAINS | _ABSENT,
    "starts_with": roots("start begin prefix under"),
    "ends_with": roots("end"),
    "lt": _LESS | roots("go lie than stay"),
    "le": _LESS | roots("maximum lie max than equal most up between range inclusive through"),
    "gt": _MORE | roots("go lie than"),
    "ge": _MORE | roots("minimum lie than equal least between range inclusive through non-negative"),
    "ascending": _ORDER
    | roots(
        "ascending asc increasing alphabetical alphabetically lowest smallest oldest earliest soonest"
        " cheapest shortest"
    ),
    "descending": _ORDER
    | roots("descending desc decreasing highest largest longest newest latest most recent recently"),
    "distinct": roots("distinct unique different duplicate no not any all each every twice"),
    "schema": roots("match conform validate against follow documented openapi schema"),
}
# At least one of these must be there for the operator to be what the words ask for.
OPERATOR_SIGNS = {
    "lt": _LESS,
    "gt": _MORE,
    "le": roots("maximum max most up between range equal within <= or from"),
    "ge": roots("minimum least between range equal non-negative >= or from"),
    "starts_with": roots("start begin prefix line row under"),
    "ends_with": roots("end"),
    "empty": _NOTHING,
    "not_empty": OPERATOR_WORDS["not_empty"],
    "ascending": OPERATOR_WORDS["ascending"] - roots("appear list come first highest"),
    "descending": OPERATOR_WORDS["descending"] - roots("appear sort order list first come lowest"),
    "distinct": roots("distinct unique different duplicate twice"),
    "schema": roots("schema"),
}
NEGATIVE_OPERATORS = ("not_equals", "none_of", "absent", "not_contains")
NEGATIVE_WORDS = NEGATIONS | roots(
    "distinct absent missing omitted left undefined different differ other change != non-null new disappear"
    " vanish"
    " drop gone remove hidden out"
)
TYPE_WORDS = {
    "string": roots("string text"),
    "number": roots("number numeric float decimal"),
    "integer": roots("integer int whole"),
    "boolean": roots("boolean bool"),
    "array": roots("array list collection"),
    "object": roots("object"),
    "null": roots("null nullable"),
    "uuid": roots("uuid"),
    "date": roots("rfc iso iso-8601 iso8601 date yyyy-mm-dd format"),
    "date-time": roots("iso iso-8601 iso8601 rfc rfc3339 date-time datetime timestamp format"),
    "email": roots("email address"),
    "url": roots("url absolute"),
}
LENGTH = roots(
    "length size long number count many character char letter item element entry result record row just only"
    " single empty problem violation put left remaining"
)
ELEMENTS = roots(
    "thing item element entry result record object row one list array returned problem violation"
)
QUANTIFIERS = {
    "each": roots("each every all only any both"),
    "some": roots("some least one all both each"),
    "none": roots("only any"),
}
# Words that point at a value sent or seen earlier.
REFERENCES = roots(
    "same sent submitted posted provided supplied given requested new updated created original earlier"
    " previous "
    "before first second seen received captured unchanged untouched unmodified echo identical different"
    " distinct differ change "
    "saved stored applied stick retrievable fetch retrieve read survive there exist that it them those these"
    " all both "
    "appear list disappear vanish drop gone remove increase decrease rise grow fall up down more less fewer"
    " higher "
    "larger bigger smaller lower greater nothing newest latest recent recently oldest matching modified"
    " leave left added request"
    " still keep kept noted remembered intact raise increment reduce decrement exclude reappear share retain"
    " entered registered reflected verbatim page overlap former latter gone risen grown fallen bump"
)
AROUND_REFERENCES = REFERENCES | roots(
    "among every common none own one what creation create newly afterwards afterward anymore any longer"
    " later can"
    " then"
    " out than go"
    " time"
    " each "
    "deleted anything no not most order sort id detail subsequent collection absent missing remain stay"
    " belong only between across two share reuse repeat retain old successive consecutive place alone made"
    " originally resource newer older ahead after put visible shown next follow-up remaining everything else"
)

# A JSON member that holds something, and one that is also named as an error is.
MESSAGE_PATTERN = r'":\s*("[^"]|\{\s*"|\[\s*[^\]\s])'
ERROR_PATTERN = r'"(errors?|message|detail|title)"\s*:\s*("[^"]|\{\s*"|\[\s*[^\]\s])'
ALL_MEMBERS = "[?@]"
"""Ends a JSONPath whose length is the number of an object's members."""
UTC_PATTERN = r"(Z|\+00:?00)$"
CLEARED_PATTERN = r"(?i);\s*(max-age=(0|-\d+)\s*(;|$)|expires=[^;]*\b(19\d\d|20[01]\d)\b)"
SEMVER_PATTERN = r"^v?\d+\.\d+\.\d+([-+].+)?$"
HTTP_DATE_PATTERN = r"^[A-Z][a-z]{2}, \d\d [A-Z][a-z]{2} \d{4} \d\d:\d\d:\d\d GMT$"
DIGITS_PATTERN = "^[0-9]+$"
LOWER_CASE_PATTERN, UPPER_CASE_PATTERN = r"^\P{Lu}+$", r"^\P{Ll}+$"
PATTERN_WORDS = {
    DIGITS_PATTERN: roots("digit only all"),
    LOWER_CASE_PATTERN: roots("lowercase lower-case lower case all"),
    UPPER_CASE_PATTERN: roots("uppercase upper-case upper case all"),
    SEMVER_PATTERN: roots("semver semantic version string"),
    HTTP_DATE_PATTERN: roots("date http-date"),
    CLEARED_PATTERN: roots("clear expire"),
    UTC_PATTERN: roots("utc"),
    ERROR_PATTERN: roots("error"),
    MESSAGE_PATTERN: roots("error"),
    r"^-?\d+$": TYPE_WORDS["integer"] | roots("number"),
    r"^-?\d+(\.\d+)?$": TYPE_WORDS["number"],
}
CASES = {"A-Z": roots("uppercase upper-case"), "a-z": roots("lowercase lower-case")}
NUMBER_WORDS = {
    0: roots("positive negative non-negative no empty zero none nothing"),
    1: roots("single only row once"),
}
DOWNWARDS = roots("decrease down drop fall less fewer lower reduce decrement off")
