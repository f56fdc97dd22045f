"""The one builder of HTML, SVG and XML. Text given to it always stays text."""

import re
from collections.abc import Iterable
from typing import Literal, TypeAlias
from xml.etree.ElementTree import Comment, Element, tostring

Content: TypeAlias = Element | str | Iterable["Content"] | None
Value: TypeAlias = str | float | bool | None

SLOT: Element = Comment("slot")  # type: ignore[assignment]
"""Marks the place where `around` cuts an element in two."""

XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'

_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def legal(text: str) -> str:
    """The text with U+FFFD for each character that XML forbids."""
    return _FORBIDDEN.sub("\ufffd", text)


def tag(name: str, /, *content: Content, **attributes: Value) -> Element:
    """An element. In an attribute's name `__` stands for `:` and `_` for `-`, and a trailing `_` is dropped.
    `None` and `False` leave the attribute out."""
    element = Element(name)
    for key, value in attributes.items():
        if value is not None and value is not False:
            text = "" if value is True else legal(value) if isinstance(value, str) else f"{value:.10g}"
            element.set(key.rstrip("_").replace("__", ":").replace("_", "-"), text)
    _append(element, content)
    return element


def _append(parent: Element, content: Iterable[Content]) -> None:
    for child in content:
        if isinstance(child, Element):
            parent.append(child)
        elif isinstance(child, str):
            if len(parent):
                parent[-1].tail = (parent[-1].tail or "") + legal(child)
            else:
                parent.text = (parent.text or "") + legal(child)
        elif child is not None:
            _append(parent, child)


def render(element: Element, method: Literal["xml", "html"] = "xml") -> str:
    """The element as text."""
    # A parser would turn a bare carriage return into a line feed.
    return tostring(element, encoding="unicode", method=method).replace("\r", "&#13;")


def around(element: Element) -> tuple[str, str]:
    """The XML before and after the element's `SLOT`, for documents too large to build whole."""
    before, after = render(element).split("<!--slot-->")
    return before, after
