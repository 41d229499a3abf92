"""Finds visible elements as a person would name them: by role, label or text."""

import re
from typing import Any

from playwright.sync_api import Locator, Page

_CLICKABLE: tuple[Any, ...] = ("button", "link", "tab", "menuitem", "checkbox", "radio", "option")


def elements(page: Page, name: str, role: Any, *, partly: bool = False) -> list[Locator]:
    """Those whose whole name matches in any case; with `partly`, those that have it in their name."""
    wanted = _pattern(name, partly)
    if role and not name:
        return _first_found(page.get_by_role(role))
    if role:
        # Roles such as alert and listitem take no name from their text.
        return _first_found(
            page.get_by_role(role, name=wanted), page.get_by_role(role).filter(has_text=wanted)
        )
    by_role = [page.get_by_role(clickable, name=wanted) for clickable in _CLICKABLE]
    others = [page.get_by_label, page.get_by_text, page.get_by_placeholder, page.get_by_alt_text]
    return _first_found(*by_role, *(find(wanted) for find in others))


def fields(page: Page, name: str, role: str) -> list[Locator]:
    if role and (found := elements(page, name, role)):
        return found
    whole, controls = (
        _pattern(name, partly=False),
        page.locator("input, textarea, select, [contenteditable], [role]"),
    )
    by_attribute = "".join(char if char.isalnum() else f"\\{ord(char):06x}" for char in name)
    return _first_found(
        page.get_by_label(whole).and_(controls),
        page.get_by_placeholder(whole),
        page.locator(f'[name="{by_attribute}" i]').and_(controls),
        page.get_by_label(_pattern(name, partly=True)).and_(controls),
    )


def _first_found(*ways: Locator) -> list[Locator]:
    return next((found for way in ways if (found := way.filter(visible=True).all())), [])


def _pattern(name: str, partly: bool) -> re.Pattern[str]:
    # The pattern is run by JavaScript inside a selector, where only \uXXXX is sure to stay plain.
    words = [
        re.sub(r"[^\w\U00010000-\U0010ffff]", lambda char: f"\\u{ord(char[0]):04x}", word)
        for word in name.split()
    ]
    text = r"\s+".join(words)
    return re.compile(rf"(?<!\w){text}(?!\w)" if partly else rf"^\s*{text}[\s:*]*$", re.IGNORECASE)
