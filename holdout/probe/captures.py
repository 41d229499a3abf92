"""Values taken from one step for the steps after it."""

from collections.abc import Callable, Mapping
from typing import Any

from holdout.probe.cookie_checks import cookies_in
from holdout.probe.ids import is_an_id
from holdout.probe.paths import has_a_wildcard, select
from holdout.probe.response import Lacking, Response
from holdout.probe.undecided import Undecided
from holdout.probe.values import Values


def capture(wanted: Mapping[str, str | list[str]], read: Callable[[str], list[Any]], values: Values) -> None:
    """`read` gives what one source holds. Null is not found: it would make nonsense of a later request."""
    for name, given in wanted.items():
        sources, why = [given] if isinstance(given, str) else given, ""
        for source in sources:
            try:
                gathered = read(values.json_path(source))
            except (Lacking, Undecided) as lack:
                gathered, why = [], f": {lack}"
            if found := [value for value in gathered if value is not None]:
                values.captured[name] = found[0]
                if has_a_wildcard(source):
                    values.gathered[name] = gathered
                if is_an_id(source):
                    values.ids.add(name)
                break
        else:
            raise Undecided(f"`{name}` could not be captured from {' or '.join(sources)}{why}")


def read_response(response: Response, source: str) -> list[Any]:
    kind, _, rest = source.partition(":")
    match kind:
        case "status":
            return [response.status]
        case "body":
            return [response.text()]
        case "header":
            return [response.header(rest.strip())]
        case "cookies":
            return ["; ".join(one.pair for one in cookies_in(response) if not one.deletes) or None]
        case "list":
            return select(response.the_list(), rest.strip(), response.limits)
        case "length":
            found = select(response.json(), rest.strip(), response.limits)
            # A text such as "[]" is an array that the app did not decode.
            return [len(one) for one in found if isinstance(one, list | str) and one[:1] != "["]
        case "count":
            return [len(response.the_list())]
    return select(response.json(), source, response.limits)
