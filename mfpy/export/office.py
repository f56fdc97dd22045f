"""What Word and Excel files share: both are a zip of XML parts, with a list of their types and links between them."""

from collections.abc import Iterable, Iterator, Mapping
from posixpath import split
from xml.etree.ElementTree import Element

from mfpy.core.markup import XML_DECLARATION, around, render, tag

SCHEMAS = "http://schemas.openxmlformats.org"
RELATIONS = f"{SCHEMAS}/officeDocument/2006/relationships"
_CONTENT = "application/vnd.openxmlformats-officedocument"
_EXTENSIONS = {
    "rels": "application/vnd.openxmlformats-package.relationships+xml",
    "xml": "application/xml",
    "png": "image/png",
    "svg": "image/svg+xml",
}

Part = tuple[str, Iterable[bytes]]
"""A file in the zip, by its path."""


def part(path: str, root: Element) -> Part:
    return path, [(XML_DECLARATION + render(root)).encode()]


def long_part(path: str, root: Element, texts: Iterable[str]) -> Part:
    """A part that is too large to build whole: the texts, which are XML already, go in the root's `SLOT`."""

    def chunks() -> Iterator[bytes]:
        head, tail = around(root)
        yield (XML_DECLARATION + head).encode()
        yield from map(str.encode, texts)
        yield tail.encode()

    return path, chunks()


def link_id(path: str) -> str:
    """What the main part calls another."""
    return split(path)[1]


def index_parts(language: str, main: str, main_kind: str, others: Mapping[str, str]) -> list[Part]:
    """The parts that say what the others are. `others` has each one's kind, by its path from the main part."""
    folder, name = split(main)
    kinds = {main: f"{main_kind}.main"} | {f"{folder}/{path}": kind for path, kind in others.items() if kind != "image"}
    types = tag(
        "Types",
        (tag("Default", Extension=extension, ContentType=kind) for extension, kind in _EXTENSIONS.items()),
        (tag("Override", PartName=f"/{p}", ContentType=f"{_CONTENT}.{language}.{k}+xml") for p, k in kinds.items()),
        xmlns=f"{SCHEMAS}/package/2006/content-types",
    )
    return [
        part("[Content_Types].xml", types),
        part("_rels/.rels", _links({main: "officeDocument"})),
        part(f"{folder}/_rels/{name}.rels", _links(others)),
    ]


def _links(kinds: Mapping[str, str]) -> Element:
    links = (tag("Relationship", Id=link_id(p), Type=f"{RELATIONS}/{kind}", Target=p) for p, kind in kinds.items())
    return tag("Relationships", links, xmlns=f"{SCHEMAS}/package/2006/relationships")
