"""An API described in Markdown, to operations.

The document is read in order. A method beside a path makes that route the current one, and words such as
"Request" or "Response" say what the next example or field table describes.
"""

import re
from typing import Any

from markdown_it import MarkdownIt

from holdout.limits import Limits
from holdout.plan.context.route import Route
from holdout.plan.context.snippets import end_of_value, read_curl, read_value
from holdout.plan.operation import Operation

_METHOD = "GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS"
_TARGET = r"(?:https?://[^\s/`]+|\$\{?\w+\}?|\{\{\w+\}\})?/[^\s`*|\"'),]*"
_METHODS = rf"(?:{_METHOD})(?:[`*]*(?:[|/]|, )[`*]*(?:{_METHOD})){{0,6}}"
_ROUTE = rf"\b(?P<methods>{_METHODS})[`*\]: \t]{{1,40}}(?P<target>{_TARGET})"
_TOKEN = re.compile(
    rf"(?P<curl>(?:^|(?<=[`$])) ?curl (?:'[^']*+'|\\\n|[^\n`])*+)|{_ROUTE}"
    r"|(?P<value>\{|\[(?=\s*+\{))"
    r"|(?i:(?P<auth>authorization:|api-key:"
    r"|(?<!no )\bauth(?:entication)?\W{0,6}(?:is )?(?:required(?!\W{0,6}no)|yes|bearer)"
    r"|requires (?:auth|a (?:bearer )?token))"
    r"|(?P<response>\b(?:respon(?:se|d)s?(?: body)?|returns?|repl(?:y|ies)|errors?|output|success)\b|→|->|=>"
    r"|^HTTP/\d|^\W{0,6}[2-5]\d\d\b)"
    r"|(?P<query>\bquery\b)|(?P<other>\b(?:headers?|path param\w*)\b)"
    r"|(?P<request>\b(?:request|body|payload|input|accepts)\b))",
    re.MULTILINE,
)
_LABELLED = re.compile(rf"(?i)\W*(?:http )?(method|url|path|endpoint)[\s:*`]+({_METHOD}|{_TARGET})[\s`*]*$")
_BASE = re.compile(
    r"(?i)\b(?:base (?:url|path)|prefixed (?:with|by))(?: is)?[\s:*`]{1,9}(?:https?://[^\s/`]+)?(/[\w/.-]*\w)"
)
_FIELD_ITEM = re.compile(r"[`*]*([A-Za-z_][\w-]*)[`*]*\s*[(:–—-](.*)", re.DOTALL)
_SERVER_FIELDS = {"id", "_id", "created_at", "createdAt", "error", "errors", "detail", "data", "token"}


def read_markdown(text: str, limits: Limits) -> list[Operation]:
    reader = _Reader(limits)
    tokens = MarkdownIt("commonmark").enable("table").disable("inline").parse(text)
    rows: list[list[str]] = []
    for index, token in enumerate(tokens):
        opener = tokens[index - 1]
        if token.type == "tr_open":
            rows.append([])
        elif token.type == "table_close":
            reader.table(rows)
            rows = []
        elif token.type in ("fence", "code_block"):
            reader.scan(token.content, code=True)
        elif token.type == "inline" and rows:
            rows[-1].append(token.content)
        elif token.type == "inline" and opener.type == "heading_open":
            reader.heading(token.content, int(opener.tag[1]))
        elif token.type == "inline":
            reader.paragraph(token.content, listed=tokens[index - 2].type == "list_item_open")
    base = found[1] if (found := _BASE.search(text)) else ""
    for route in reader.routes:
        if not f"{route.path}/".startswith(f"{base}/"):
            route.path = base + route.path
    return [route.operation() for route in reader.routes]


class _Reader:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.routes: list[Route] = []
        self.current: list[Route] = []
        """Several, after `PUT|PATCH /kilns/{id}`."""
        self.role = ""
        self.title, self.level, self.route_level = "", 0, 0
        self.labelled: dict[bool, str] = {}

    def heading(self, text: str, level: int) -> None:
        is_label = re.match(
            r"(?i)\W*(example )?(request|response|body|query|param|example|field)\w*( \w+)?\W*$", text
        )
        if not is_label:
            if level <= self.route_level:
                self.current, self.role = [], ""
            self.title = re.sub(_ROUTE, "", text).strip(" `*:-–—()")
            self.level, self.labelled = level, {}
        self.scan(text, code=True)

    def paragraph(self, text: str, *, listed: bool) -> None:
        for line in text.splitlines():
            if found := _LABELLED.match(line):
                self.labelled["/" in found[2]] = found[2]
                if len(self.labelled) == 2:
                    self._begin([Route.at(self.labelled.pop(False), self.labelled.pop(True))])
        item = _FIELD_ITEM.match(text) if listed and not re.search(_ROUTE, text) else None
        if item and (text.startswith("`") or re.match(r"\W{0,3}(string|integer|number|boolean)\b", item[2])):
            self._field(item[1], item[2], None, "")
            return
        role = self.role
        self.scan(text, code=False)
        # A cue inside a finished sentence ("Returns the kiln.") is no label for what follows.
        if text.endswith(".") and self.role:
            self.role = role if role == "response" else ""

    def scan(self, text: str, *, code: bool) -> None:
        position = 0
        while found := _TOKEN.search(text, position):
            position, kind = found.end(), found.lastgroup or ""
            if kind == "target":
                routes = [
                    Route.at(method, found["target"]) for method in re.findall(_METHOD, found["methods"])
                ]
                self._mention(routes, text, found, code=code)
            elif kind == "curl":
                if route := read_curl(found[0], self.limits):
                    self.routes.append(route)
                    self.role = "response"
            elif kind == "value":
                position = end_of_value(text, found.start())
                self._example(read_value(text[found.start() : position], self.limits))
            elif kind == "auth":
                for route in self.current:
                    route.secured = True
            elif self.role != "response" or len(text[max(0, found.start() - 20) : found.start()].split()) < 3:
                self.role = kind

    def table(self, rows: list[list[str]]) -> None:
        header = [cell.strip("*` ").lower() for cell in rows[0]]
        for row in rows[1:]:
            cells = dict(zip(header, row, strict=False))
            methods = _cell(cells, "method|verb")
            line = (
                f"{methods} {_cell(cells, 'path|url|route|endpoint|uri')}" if methods else " ".join(row[:3])
            )
            if found := re.search(_ROUTE, line):
                self._route_row(found, cells)
            elif name := re.match(
                r"[\w-]+(?![\w.\[-])", _cell(cells, "field|name|param|propert|key|attr").strip("`* ")
            ):
                needed = _cell(cells, "req|mandatory").strip("*` ").lower()
                required = bool(re.match("y|true|req|x$|✓|✔|✅", needed)) if needed else None
                example = _cell(cells, "example").strip('`"')
                words = " ; ".join(
                    _cell(cells, about) for about in ("type", "constraint|valid|rule", "desc|note")
                )
                words += f" ; example `{example}`" if example else ""
                self._field(name[0], words, required, _cell(cells, "^in$|location").strip("`").lower())

    def _route_row(self, found: re.Match[str], cells: dict[str, str]) -> None:
        routes = [Route.at(method, found["target"]) for method in re.findall(_METHOD, found["methods"])]
        self._begin(routes)
        self.role = "request"
        self.scan(_cell(cells, "request|^body|payload|input"), code=False)
        auth = _cell(cells, "auth(?!or$)|^who|^access|^roles?$").strip("*` ").lower()
        for route in routes:
            about = (_cell(cells, "desc|purpose|summary|action"), _cell(cells, "auth|who|role|access"))
            route.summary = "; ".join(filter(None, about))
            route.secured = bool(auth) and not re.match(
                "no|public|any(one|body)|every|anonymous|false|optional|[-–—❌✗]", auth
            )
        self.current = []

    def _mention(self, routes: list[Route], text: str, found: re.Match[str], *, code: bool) -> None:
        """A route named in the middle of a sentence does not take over another's section."""
        before = text[max(0, found.start() - 40) : found.start()].rpartition("\n")[2]
        after = text[found.end() : found.end() + 200].partition("\n")[0]
        if code or not self.current or len(re.findall(r"\w+", before)) < 2 or "{" in after:
            self._begin(routes)
            for route in routes:
                route.summary = re.split(r"[{→]|HTTP/", after)[0].strip(" `*:-–—#") or route.summary
        else:
            self.routes += routes

    def _begin(self, routes: list[Route]) -> None:
        for route in routes:
            route.summary = self.title
        self.routes += routes
        self.current, self.role, self.route_level = routes, "", self.level

    def _example(self, value: Any) -> None:
        if not value or self.role in ("response", "query"):
            return
        sample = value[0] if isinstance(value, list) else value
        if not isinstance(sample, dict) or (self.role != "request" and _SERVER_FIELDS & sample.keys()):
            return
        for route in self.current:
            if route.takes_a_body and route.example is None:
                route.example = value

    def _field(self, name: str, words: str, required: bool | None, place: str) -> None:
        if self.role != "response" and (place or self.role) not in ("other", "path", "header"):
            for route in self.current:
                route.add_field(name, words, required=required, in_query=(place or self.role) == "query")


def _cell(cells: dict[str, str], heading: str) -> str:
    return next((text for name, text in cells.items() if re.search(heading, name)), "")
