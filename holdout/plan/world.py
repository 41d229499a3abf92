"""What the spec and its context say about how to call the app. Never what to expect of it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from holdout.plan.english import name_parts, root, roots, singular
from holdout.plan.operation import Operation
from holdout.plan.routes import noun_of, pattern_of
from holdout.plan.shapes import keys_in, members_of, properties_in
from holdout.plan.sightings import Sighting, sightings_in
from holdout.plan.tokens import tokenize
from holdout.spec.criterion import Criterion

_RUNS_IN_AN_APP = roots(
    "job task timer clock migration import export backup build sync scan batch process pipeline workflow"
    " campaign sale promotion auction trial experiment test session game match countdown maintenance time"
)


_UNITS = ("unit", "cents", "pence", "g", "kg", "cm", "m", "litres", "minutes", "seconds", "pct", "ha")
_OF_THE_BARRED = re.compile(r"(?i)\b(another|other|else|not|cannot|can't|never|except|40[134])\b")
_OR_ITS_MAKER = re.compile(r"(?i)\b(author|owner|creator) or\b|\bor (the |its )?(author|owner|creator)\b")
_NICKNAME = re.compile(
    r"(?:(?:List|Read|Get|Add|Create|Book|Record|Post|Register|Schedule) (?:an?|the)|The)"
    r" ((?:[a-z]+ )??[a-z-]+)(?=$|[,;.]| by | \()|A \w+'s ([a-z]+ [a-z]+)$"
)


def credentials_in(headers: Mapping[str, str]) -> dict[str, str]:
    return {
        name: value for name, value in headers.items() if re.search(r"(?i)authorization|api-?key|token", name)
    }


@dataclass(frozen=True)
class World:
    criteria: Sequence[Criterion]
    documented: Sequence[Operation]
    actors: Sequence[str]
    usernames: Mapping[str, str]
    """By actor, of those that use basic auth."""

    @classmethod
    def of(
        cls,
        criteria: Iterable[Criterion],
        operations: Iterable[Operation] = (),
        actors: Iterable[str] = (),
        usernames: Mapping[str, str] | None = None,
    ) -> Self:
        return cls(tuple(criteria), tuple(operations), tuple(actors), usernames or {})

    @cached_property
    def _sightings(self) -> list[Sighting]:
        texts = dict.fromkeys(text for one in self.criteria for text in (one.body, one.background))
        return [sighting for text in texts for sighting in sightings_in(text)]

    @cached_property
    def operations(self) -> dict[tuple[str, str], Operation]:
        """The documented routes, and those that a criterion calls with success."""
        known = {(one.method, pattern_of(one.path)): one for one in self.documented}
        for seen in self._sightings:
            # /kilns/raku/firings is the documented /kilns/{id}/firings, and no second place for firings.
            key = (seen.method, pattern_of((_fitting(self.documented, seen.method, seen.path) or seen).path))
            operation = known.get(key) or Operation(seen.method, seen.path)
            known[key] = replace(operation, body=seen.body) if operation.body is None else operation
        return {key: replace(one, path=one.path.rstrip("/") or "/") for key, one in known.items()}

    def ends_in_a_slash(self, path: str) -> bool:
        """Whether the app wants one after this route. `operations` leaves it off."""
        spellings = (one.path for one in self.documented or self._sightings)
        return any(one.endswith("/") and pattern_of(one) == pattern_of(path) for one in spellings)

    def operation(self, method: str, path: str) -> Operation | None:
        return self.operations.get((method, pattern_of(path))) or _fitting(
            self.operations.values(), method, path
        )

    def is_secured(self, method: str, path: str) -> bool:
        operation = _fitting(self.documented, method, path)
        return bool(operation and operation.secured)

    def is_public(self, method: str, path: str) -> bool:
        """The context says which routes need credentials, and this is not one."""
        operation = _fitting(self.documented, method, path)
        return bool(operation and not operation.secured and any(one.secured for one in self.documented))

    def template(self, method: str, path: str) -> str:
        """The documented /kilns/{id} for /kilns/raku."""
        operation = _fitting(self.documented, method, path)
        return operation.path.rstrip("/") if operation else path

    def ends_in_an_id(self, method: str, path: str) -> bool:
        """One that is spelled out, as in /kilns/99 or a documented /kilns/raku."""
        last = path.rstrip("/").rpartition("/")[2]
        return "{" not in last and bool(re.search(r"\d", last) or self.template(method, path).endswith("}"))

    def actor_for(self, method: str, path: str) -> str | None:
        """The one actor whom the route's description names, as in "admins only"."""
        operation = _fitting(self.documented, method, path)
        is_for_a_role = operation and not _OR_ITS_MAKER.search(operation.summary)
        clauses = re.split(r"[.;,()]", operation.summary) if operation and is_for_a_role else []
        said = {
            singular(word) for one in clauses if not _OF_THE_BARRED.search(one) for word in name_parts(one)
        }
        named = [actor for actor in self.actors if set(name_parts(actor)) <= said]
        return named[0] if len(named) == 1 else None

    @cached_property
    def _collections(self) -> dict[str, list[str]]:
        by_noun: dict[str, dict[str, str]] = {}
        for (method, pattern), operation in self.operations.items():
            item = re.fullmatch(r"(.*\w)/\{[^}]*\}", operation.path)
            path = item[1] if item else operation.path
            if item or (method in ("GET", "POST") and pattern.endswith("s")) or operation.body is not None:
                by_noun.setdefault(noun_of(path), {}).setdefault(pattern_of(path), path)
        return {noun: list(paths.values()) for noun, paths in by_noun.items()}

    def collection(self, noun: str, under: str | None = None) -> str | None:
        """The path at which such things are made, unless it is in doubt. `under` is their parent's noun."""
        paths = self._collections.get(singular(noun), [])
        made_at = [path for path in paths if ("POST", pattern_of(path)) in self.operations] or paths
        nested = [path for path in made_at if under and noun_of(path.rpartition("/{")[0]) == under]
        made_at = nested or [path for path in made_at if "{" not in path] or made_at
        return made_at[0] if len(made_at) == 1 else None

    def noun_ending_in(self, word: str) -> str | None:
        """The one "work order" that "order" may be short for."""
        nouns = [noun for noun in self._collections if noun.endswith(f" {word}")]
        return nouns[0] if len(nouns) == 1 and word not in self._collections else None

    @cached_property
    def nicknames(self) -> dict[str, str]:
        """The noun behind each word that a summary has for things or their list: "Read the catalogue"."""
        found: dict[str, set[str]] = {}
        for one in self.documented:
            said = _NICKNAME.match(one.summary) if one.method in ("GET", "POST") else None
            if said and one.path.endswith("s") and self.operation("POST", one.path):
                words, noun = singular(said[1] or said[2]), noun_of(one.path)
                # "A job posting" is also "a posting".
                for name in {words, words.removeprefix(f"{noun} ")}:
                    found.setdefault(name, set()).add(noun)
        taken = {*self._collections, *map(singular, self._fields)}
        return {word: min(nouns) for word, nouns in found.items() if len(nouns) == 1 and word not in taken}

    def actors_in_role(self, role: str) -> list[str]:
        return [actor for actor in self.actors if role in actor.lower()]

    @cached_property
    def roles_with_no_actor(self) -> set[str]:
        """Those that the context lists beside the default actor's, so that it is not one of them."""
        answers = properties_in([list(one.responses.values()) for one in self.documented])
        lists = (one.get("enum", ()) for name, one in answers if name == "role" and isinstance(one, Mapping))
        roles = {str(role) for one in lists if self.actors and self.actors[0] in one for role in one}
        return {
            role
            for role in roles
            if role.isalpha() and not (self.actors_in_role(role) or self.collection(role))
        }

    def peer_of(self, actor: str | None) -> str | None:
        """Another of the same role: `other_potter` for `potter`, and the other way round."""
        peers = (one for one in self.actors if actor and one != actor and (one in actor or actor in one))
        return next(peers, None)

    def envelopes(self, method: str, path: str) -> dict[str, set[str]]:
        """The one object that a documented success wraps its thing in, with the fields found only there."""
        operation = _fitting(self.documented, method, path)
        schemas = (
            [one for status, one in operation.responses.items() if status[0] == "2" and one]
            if operation
            else []
        )
        defined = schemas[0].get("$defs", {}) if schemas else {}
        top = members_of(schemas[0], defined) if schemas else {}
        inner = {name: members_of(one, defined) for name, one in top.items() if name != "meta"}
        wrappers = {name: set(fields) - set(top) for name, fields in inner.items() if fields}
        return wrappers if len(wrappers) == 1 and len(top) <= 3 and "id" not in top else {}

    def may_name_the_app(self, word: str) -> bool:
        """As in "the shop is running", and unlike "the export is running"."""
        named = {root(part) for operation in self.operations.values() for part in name_parts(operation.path)}
        return root(word) not in named | _RUNS_IN_AN_APP

    def type_of_field(self, method: str, path: str, name: str, status: str = "") -> str:
        """The type of a field of this name, at any depth, in the responses whose status starts so."""
        operation = _fitting(self.documented, method, path)
        responses = operation.responses if operation else {}
        found = properties_in([one for code, one in responses.items() if code.startswith(status)])
        return next(
            (str(one.get("type")) for key, one in found if key == name and isinstance(one, Mapping)), ""
        )

    def fields_that_take(self, value: str) -> set[str]:
        """The fields of documented responses that have it among their allowed values."""
        found = properties_in([list(operation.responses.values()) for operation in self.documented])
        return {
            name for name, schema in found if isinstance(schema, Mapping) and value in schema.get("enum", ())
        }

    def verb_for(self, method: str, path: str) -> str:
        """The root of the verb that opens the route's summary, as in "Book an appointment"."""
        operation = _fitting(self.documented, method, path)
        return root(operation.summary.partition(" ")[0]) if operation and operation.summary else ""

    @cached_property
    def credential_headers(self) -> dict[str, str]:
        """Credentials that a criterion spells out and calls with success."""
        return next(filter(None, (credentials_in(seen.headers) for seen in self._sightings)), {})

    @cached_property
    def _fields(self) -> dict[str, str]:
        names = ["id"]
        for operation in self.operations.values():
            names += keys_in(operation.body)
            for schema in (operation.schema, *operation.responses.values()):
                names += (name for name, _ in properties_in(schema))
        for criterion in self.criteria:
            for token in tokenize(criterion.body):
                if token.kind in ("code", "json", "block"):
                    names += keys_in(token.value)
                if token.kind == "code" and re.fullmatch(r"[a-z]\w*(?<!_)", token.text):
                    names.append(token.text)
        return {"".join(name_parts(name)): name for name in reversed(names)}

    def field(self, words: str) -> str | None:
        """The spelling of a field that is known by these words: `fired_at` for "fired at"."""
        parts = name_parts(words)
        if parts in (["phone", "number"], ["email", "address"]) and parts[0] in self._fields:
            return self._fields.get("".join(parts), self._fields[parts[0]])
        return self._fields.get("".join(parts)) or self._measures.get(" ".join(parts))

    @cached_property
    def _measures(self) -> dict[str, str]:
        """The one field that takes each measure, by its name without the unit: `price_cents` for "price"."""
        found: dict[str, set[str]] = {}
        for name in (name for one in self.documented for name, _ in properties_in(one.schema)):
            if len(rest := [part for part in name_parts(name) if part not in _UNITS]) < len(name_parts(name)):
                found.setdefault(" ".join(rest), set()).add(name)
        return {
            word: min(names)
            for word, names in found.items()
            if len(names) == 1 and word and word not in self._collections
        }


def _fitting(operations: Iterable[Operation], method: str, path: str) -> Operation | None:
    wanted = pattern_of(path).split("/")
    fits = [
        (segments.count("{}"), operation)
        for operation in operations
        if operation.method == method
        and len(segments := pattern_of(operation.path).split("/")) == len(wanted)
        and all(ours in (theirs, "{}") for ours, theirs in zip(segments, wanted, strict=True))
    ]
    return min(fits, key=lambda fit: fit[0])[1] if fits else None
