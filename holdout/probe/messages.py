"""From a request step to the message that goes on the wire."""

from urllib.parse import urlencode

from holdout import exact_json
from holdout.plan.types import Request, Twin
from holdout.probe.credentials import Caller, merged
from holdout.probe.trial import Trial
from holdout.probe.undecided import Undecided
from holdout.probe.values import Values, in_json_text, in_query
from holdout.probe.wire import Message

_FORM = "application/x-www-form-urlencoded"
_EVERY_REQUEST = {"Accept": "*/*", "User-Agent": "faff-evaluate"}


def target_of(path: str, trial: Trial, n: int = 1) -> str:
    endpoint = trial.run.endpoint
    if path.startswith("/"):
        return endpoint.prefix + trial.values.target(path, n)
    return endpoint.follow(trial.values.text(path, n), trial.last_url or f"{endpoint.root}{endpoint.prefix}/")


def message_for(step: Request, caller: Caller, trial: Trial, n: int) -> Message:
    values, target = trial.values, target_of(step.path, trial, n)
    if step.query:
        given = {name: [texts] if isinstance(texts, str) else texts for name, texts in step.query.items()}
        pairs = [(name, values.text(text, n)) for name, texts in given.items() for text in texts]
        target += ("&" if "?" in target else "?") + urlencode(pairs, errors="replace").replace("+", "%20")
    own = {name: values.text(text, n) for name, text in step.headers.items()}
    content_type, text = _body(step, values, n)
    body = None if text is None else text.encode(errors="backslashreplace")
    if body and len(body) > trial.limits.generated_bytes:
        raise Undecided("the request's body is larger than limits.generated_bytes", "no-surface")
    headers = merged(_EVERY_REQUEST, caller.headers, {"Content-Type": content_type} if content_type else {})
    if cookies := caller.jar.header_for(trial.run.endpoint.root + target):
        fixed = [value for name, value in headers.items() if name.lower() == "cookie"]
        headers = merged(headers, {"Cookie": "; ".join([cookies, *fixed])})
    return Message(step.method, target, merged(headers, own), body)


def _body(step: Request, values: Values, n: int) -> tuple[str | None, str | None]:
    if step.json_body is not None:
        return "application/json", exact_json.dumps(values.data(step.json_body, n))
    if step.form is not None:
        fields = {name: values.text(text, n) for name, text in step.form.items()}
        return _FORM, urlencode(fields, errors="replace")
    if step.text is None:
        return None, None
    declared = " ".join(text for name, text in step.headers.items() if name.lower() == "content-type").lower()
    if "json" in declared:
        return None, values.text(step.text, n, in_json_text)
    return None, values.text(step.text, n, in_query) if _FORM in declared else values.text(step.text, n)


def twin_of(step: Request, twin: Twin) -> Request:
    changes = {name: value for name, value in twin if value is not None}
    if twin.json_body is not None or twin.form is not None:
        changes = {"json_body": None, "form": None, "text": None, **changes}
        if step.text is not None or (step.form is None) != (twin.form is None):
            others = {name: text for name, text in step.headers.items() if name.lower() != "content-type"}
            changes.setdefault("headers", others)
    if twin.actor and twin.headers is None:  # Bad credentials must not come along.
        sent = changes.get("headers", step.headers)
        changes["headers"] = {name: text for name, text in sent.items() if name.lower() != "authorization"}
    return step.model_copy(update=changes)
