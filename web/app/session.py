"""The worker's side of the page. It keeps only what it can compute again from the file and the settings."""

import json
import time
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from pathlib import PurePath
from typing import Any
from zlib import crc32

from mfpy import draw
from mfpy.core.errors import InputError
from mfpy.core.labels import distinct
from mfpy.core.markup import Content, render, tag
from mfpy.core.text import folded
from mfpy.study.analysis import Analysis
from mfpy.study.files import Files
from mfpy.study.private import PRIVATE
from mfpy.study.sections.tree import Tree
from mfpy.study.settings import Settings
from mfpy.study.study_file import STUDY_FILE, WARNING
from web.app import examples, layout
from web.app.editing import EDITS
from web.app.matrix import matrix_window
from web.app.page import Page, portable
from web.app.refit import refit
from web.app.sidebar import questions
from web.app.views import VIEWS

Reply = dict[str, Any]


def _html(content: Content) -> str:
    return "".join(render(element, "html") for element in tag("div", content))


@lru_cache(maxsize=2)
def _settings(text: str) -> Settings:
    return Settings(**json.loads(text))


def _text(settings: Settings) -> str:
    """Settings as the page keeps them. Equal settings give equal texts."""
    return json.dumps(settings.given())


class Session:
    """A request is JSON whose `action` names a method here. `post` sends progress to the page."""

    def __init__(self, post: Callable[[str], None]) -> None:
        self._post, self._posted = post, 0.0
        self._open: Callable[[], Analysis] = lambda: Analysis(b"")
        self._pictures: dict[str, bytes] = {}
        self._download: Iterator[Reply | bytes] = iter(())

    def handle(self, request: str, content: bytes = b"") -> str | bytes:
        """The reply. A refusal is a reply too, and any other error is raised."""
        arguments = json.loads(request)
        action = getattr(self, arguments.pop("action"))
        try:
            if "settings" in arguments:
                text, opened = arguments.pop("settings"), self._open()
                arguments["page"] = Page(opened.under(_settings(text)) if text else opened, arguments.pop("look"))
            reply = action(**arguments, **({"content": content} if content else {}))
        except InputError as error:
            reply = {"message": str(error)}
        return reply if isinstance(reply, bytes) else json.dumps(reply)

    def _progress(self, stage: str, share: float) -> None:
        if not share or time.monotonic() - self._posted > 0.1:
            self._posted = time.monotonic()
            self._post(json.dumps({"stage": stage, "share": share}))

    def load(self, name: str, example: str | None = None, content: bytes = b"") -> Reply:
        """Take a file, a saved study or an example in place of the last."""
        content, settings = examples.example(example) if example else (content, None)
        self._open = cache(lambda: Analysis({PurePath(name).stem: content}, settings, self._progress))
        self._download = iter(())
        return {}

    def add(self, name: str, content: bytes = b"") -> Reply:
        """Take a further file into the study."""
        earlier = self._open

        def joined() -> Analysis:
            files = earlier().files()
            *_, own = distinct([*files, PurePath(name).stem])
            return Analysis(files | {own: content}, earlier().settings, self._progress)

        self._open = cache(joined)
        return {}

    def frame(self, page: Page, edits: list[list[Any]], name: str) -> Reply:
        """Apply edits, and give the outline of the results, or what stands in their way.

        `states` has the settings before the edits, and after each that was made.
        """
        analysis, states, said, refusal = page.analysis, [_text(page.settings)], [], None
        for edit, *arguments in edits:
            try:
                analysis, remarks = refit(analysis, EDITS[edit](analysis, *arguments))
            except InputError as error:
                refusal = error
            else:
                states.append(_text(analysis.settings))
                said += remarks
        page = Page(analysis, page.look)
        reply: Reply = {"states": states, "said": _html(layout.remarks(said, refusal))}
        try:
            analysis.check()
        except InputError as error:
            return reply | {"problem": _html(layout.problem(page, name, error))}
        cases = crc32(repr(analysis.proximity.labels).encode())
        # A pair is picked by position, so it holds only among the same cases.
        look = {**page.look, "cases": cases, **({} if page.look.get("cases") == cases else {"pair": []})}
        return reply | {"html": _html(layout.results(Page(analysis, look), name)), "look": look}

    def panel(self, page: Page, panel: str) -> Reply:
        compute = next(view.panels[panel] for view in VIEWS.values() if panel in view.panels)
        try:
            return {"html": _html(compute(page)), "figures": page.figures}
        except InputError as error:
            return {"html": _html(layout.panel_problem(error)), "figures": {}}

    def cells(self, page: Page, row: int, column: int) -> Reply:
        return {"html": _html(matrix_window(page.analysis.proximity, row, column))}

    def selection(self, page: Page, tree: bool) -> Reply:
        """The bar for the selected cases and, if the tree is on show, the path between them."""
        analysis, pair = page.analysis, page.pair
        path = draw.tree_path(analysis.tree, Tree(analysis).layout, pair) if tree and pair else ""
        return {"html": _html(layout.selection(page, tree)), "path": path}

    def find(self, page: Page, text: str) -> Reply:
        """The case with this name or, failing that, the shortest name that holds it."""
        labels, wanted = page.analysis.proximity.labels, folded(text)
        matches = [(label != text, len(label), case) for case, label in enumerate(labels) if wanted in folded(label)]
        return {"index": min(matches)[2] if matches else None}

    def prepare(self, page: Page, file: str) -> Reply:
        """Start a download: give the figures that the browser must draw first."""
        if file not in PRIVATE and questions(page.analysis):
            return {"message": "Please answer the question beside the results first.", "unanswered": True}
        self._pictures = {}
        files = Files(page.analysis, self._pictures, page.pair)

        def pieces() -> Iterator[Reply | bytes]:
            yield from files.write(file)
            yield {"name": file, "said": WARNING if file == STUDY_FILE else ""}

        self._download = pieces()
        return {"figures": {name: portable(files.figure(name)) for name in files.figures_in(file)}}

    def picture(self, figure: str, content: bytes) -> Reply:
        self._pictures[figure] = content
        return {}

    def next(self) -> Reply | bytes:
        """The download's next piece or, at its end, its name."""
        return next(self._download)
