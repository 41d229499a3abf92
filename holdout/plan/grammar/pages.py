"""Phrases that need a browser."""

import re
from collections.abc import Callable
from dataclasses import replace
from urllib.parse import urlencode

from holdout.plan.grammar.draft import Act, Fields, Unclear
from holdout.plan.grammar.matcher import Action, Category
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.phrases import ACTION, FOLLOW_ON, ON_A_PAGE, OUTCOME
from holdout.plan.grammar.queries import table_rows
from holdout.plan.grammar.sealing import seal_group
from holdout.plan.placeholders import literal

_REMOVES = re.compile(r"(?i)no longer|disappear|hidden|delete|remove|dismiss")

ROLE = Category("role")
for _role in ("button", "link", "heading", "checkbox", "tab", "table", "form", "dialog", "alert", "list"):
    ROLE.means(_role, _role)
ROLE.means("field | input | box | text (field | box) | textbox | textarea", "textbox")
ROLE.means("dropdown | drop-down | select | menu", "combobox")

ROLE.means("radio [button] | option", "radio")

Category(
    "target",
    "target:TEXT [<role>]",
    "<role> [named | labelled | labeled | called | with (text | label | placeholder)] target:TEXT",
)
Category("input", "<target>", "target:WORD (field | input | box | dropdown)")
Category("on_page", "on [page] page:PATH [page]")
Category("page", "page | screen | it")


def _on_a_page(*patterns: str) -> Callable[[Action], Action]:
    return lambda action: ON_A_PAGE.rule(*patterns)(OUTCOME.rule(*patterns)(action))


def _page(phrase: Phrase) -> Act:
    """The latest browser step. A visit is a plain GET until words like these need a browser for it."""
    draft = phrase.draft
    if "page" in phrase and not draft.steps:
        draft.steps.append(
            Act({"do": "browse", "action": "open", "target": phrase["page"].text, "actor": None}, phrase.span)
        )
    elif "page" in phrase:
        raise Unclear
    if len(draft.group) == 1 and "page" in draft.group[0].traits and not draft.group[0].checks:
        seal_group(draft)
        call = draft.group.pop()
        target = call.path + (f"?{urlencode(call.query, doseq=True)}" if call.query else "")
        opened = {"do": "browse", "action": "open", "target": target, "actor": call.actor}
        draft.steps[draft.steps.index(call)] = Act(opened, call.span)
    last = draft.steps[-1] if draft.steps else None
    if not isinstance(last, Act) or last.fields["do"] != "browse":
        raise Unclear
    return last


def _do(phrase: Phrase, action: str, **fields: str) -> None:
    actor = _page(phrase).fields["actor"]
    step = {"do": "browse", "action": action, "actor": actor, **literal(fields)}
    phrase.draft.steps.append(Act(step, phrase.span))


@ACTION.rule(
    "[<who>] ((fill | filled) [in | out] <input> with | set <input> to) text:LITERAL"
    " (<and> <input> with text:LITERAL)* [<on_page>]",
    "[<who>] (type | typed | enter | entered | fill in) text:LITERAL (in | into | as | for) <input>"
    " [<on_page>]",
    "[<who>] fill in following [':'] rows:TABLE",
)
def _fill(phrase: Phrase) -> None:
    entries = [
        [target.text, text.text]
        for target, text in zip(phrase.all("target"), phrase.all("text"), strict=True)
    ]
    for entry in entries or table_rows(phrase["rows"]):
        if len(entry) != 2:
            raise Unclear
        _do(phrase, "fill", target=entry[0], value=entry[1])
        phrase = replace(phrase, node=replace(phrase.node, children=()))


@ACTION.rule("<on_page>", "page:PATH page")
def _is_on_a_page(phrase: Phrase) -> None:
    _page(phrase)


@ACTION.rule(
    "[<who>] (select | selected | choose | chose | pick) text:TEXT (from | in | as | for) <input> [<on_page>]"
)
def _choose(phrase: Phrase) -> None:
    _do(phrase, "choose", target=phrase["target"].text, value=phrase["text"].text)


@ACTION.rule(
    "[<who>] (check | tick | off:(uncheck | untick)) <target> [<on_page>]",
    "[<who>] (choose | select) target:TEXT radio [button]",
)
def _tick(phrase: Phrase) -> None:
    _do(phrase, "uncheck" if "off" in phrase else "check", target=phrase["target"].text)


@ACTION.rule(
    "[<who>] ((click | clicked) [on] | press | tap | follow) (<target> | target:WORD <role>) [<on_page>]",
    "[<who>] click target:WORD",
)
def _click(phrase: Phrase) -> None:
    _do(phrase, "click", target=phrase["target"].text, role=phrase.get("role", ""))


@ACTION.rule("[<who>] press enter")
def _press_enter(phrase: Phrase) -> None:
    _do(phrase, "press", target="Enter")


@ACTION.rule("[<who>] (reload | refresh) [page]")
def _reload(phrase: Phrase) -> None:
    _do(phrase, "reload")


def _see(phrase: Phrase, check: Fields) -> None:
    page, steps = _page(phrase), phrase.draft.steps
    page.checks.append({"quote": phrase.quote, **literal(check)})
    opposite = {"absent": "present", "not_contains": "contains"}.get(check["op"])
    if opposite and page.fields["action"] != "open" and _REMOVES.search(phrase.draft.text):
        steps[-2].checks.append(guard(**literal({**check, "op": opposite})))  # What vanishes is first seen.
    phrase.draft.answered = True


Category(
    "sees",
    "[<who> | <page> | <app>] [not:(not | no longer)] [can] (see | show | display)",
    "page [not:not] (contain | have)",
)
Category(
    "shown",
    "(<is> | not:<isnt>) (visible | shown | displayed | present) [on page]",
    "[not:not] appear [on page]",
    "not:(disappear | be hidden)",
)


@_on_a_page(
    "<sees> [text | message] text:TEXT ((<and> | <or>) text:TEXT)* [on page | <on_page>]",
    "[text | message] text:TEXT <shown>",
)
def _sees_text(phrase: Phrase) -> None:
    op = "not_contains" if "not" in phrase else "contains"
    if phrase.says("or") and "not" not in phrase:
        raise Unclear
    for text in phrase.all("text"):
        _see(phrase, {"of": "page_text", "op": op, "value": text.text})


@_on_a_page(
    "(<sees> | there be) [not:no] <target> [on page | <on_page>]",
    "<target> <shown>",
    "not:no <target> be (visible | shown)",
)
@FOLLOW_ON.rule("<target>")
def _sees_element(phrase: Phrase) -> None:
    after_a_no = phrase.own[0].kind != "word" and phrase.joint and "not" in phrase.draft.words
    if "role" not in phrase or after_a_no:
        raise Unclear
    # A field may be a textbox, a spinbutton or a searchbox, so it goes by its label alone.
    role = "" if phrase["role"] == "textbox" else phrase["role"]
    _see(
        phrase,
        {
            "of": "element",
            "at": phrase["target"].text,
            "role": role,
            "op": "absent" if "not" in phrase else "present",
        },
    )


@_on_a_page(
    "<input> (contain | have value | be | show) text:LITERAL",
    "<input> be (empty | blank | cleared)",
    "<who> see text:TEXT in <input>",
)
def _field_holds(phrase: Phrase) -> None:
    if not phrase.says("field input box textbox dropdown"):
        raise Unclear
    value = phrase["text"].text if "text" in phrase else ""
    _see(phrase, {"of": "field_value", "at": phrase["target"].text, "op": "equals", "value": value})


@_on_a_page(
    "target:TEXT (checkbox | box) (<is> | not:<isnt>) (checked | ticked | not:(unchecked | unticked))"
)
def _box_is_ticked(phrase: Phrase) -> None:
    ticked = len(phrase.all("not")) != 1
    _see(
        phrase,
        {
            "of": "field_value",
            "at": phrase["target"].text,
            "op": "equals",
            "value": "true" if ticked else "false",
        },
    )


@_on_a_page("[page | browser | current] url (contain | ends:end with) text:(TEXT | PATH)")
def _url_holds(phrase: Phrase) -> None:
    _see(
        phrase,
        {"of": "url", "op": "ends_with" if "ends" in phrase else "contains", "value": phrase["text"].text},
    )


@_on_a_page(
    "[page | browser | current] (url | address | path) <is> path:PATH",
    "[<who>] (be | land | end up) (on | at) path:PATH",
    "<who> be (taken | redirected) to path:PATH",
)
def _is_at(phrase: Phrase) -> None:
    if "{" in phrase["path"].text or (
        not any(isinstance(step, Act) for step in phrase.draft.steps) and not phrase.says("url browser")
    ):
        raise Unclear
    _see(phrase, {"of": "url", "op": "equals", "value": phrase["path"].text})


@_on_a_page("[page ['s]] title [of page:PATH] (be | has:contain) text:TEXT")
def _has_title(phrase: Phrase) -> None:
    _see(
        phrase,
        {"of": "title", "op": "contains" if "has" in phrase else "equals", "value": phrase["text"].text},
    )


@_on_a_page(
    "[there be | with | <page> have] no (console | javascript) error [appear | be (logged | shown)]",
    "[load] without [any] (console | javascript) error",
    "[browser] console (have | show) no error",
)
def _console_is_clean(phrase: Phrase) -> None:
    _see(phrase, {"of": "console_errors", "op": "empty"})
