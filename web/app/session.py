"""The worker's side of the page. It keeps only what it can compute again from the file and the settings."""

import json
import time
from collections.abc import Callable, Iterator
from typing import Any
from zlib import crc32

from mfpy import draw
from mfpy.core.errors import InputError, Question
from mfpy.core.markup import Content, render, tag
from mfpy.core.text import folded
from mfpy.study import figures
from mfpy.study.analysis import Analysis
from mfpy.study.files import Files
from mfpy.study.settings import Settings
from web.app import layout
from web.app.edits import EDITS
from web.app.examples import example
from web.app.matrix import matrix_window
from web.app.page import Page, portable
from web.app.sidebar import questions
from web.app.views import VIEWS

Reply = dict[str, Any]


def _html(content: Content) -> str:
    return "".join(render(element, "html") for element in tag("div", content))


class Session:
    """A request is JSON whose `action` names a method here. `post` sends progress to the page."""

    def __init__(self, post: Callable[[str], None]) -> None:
        self._post, self._posted = post, 0.0
        self._analysis = Analysis(b"")
        self._defaults = Settings()
        self._pictures: dict[str, bytes] = {}
        self._download: Iterator[Reply | bytes] = iter(())

    def handle(self, request: str, content: bytes = b"") -> str | bytes:
        arguments = json.loads(request)
        action = getattr(self, arguments.pop("action"))
        try:
            if "settings" in arguments:
                settings = arguments.pop("settings")
                analysis = self._analysis.under(Settings(**settings) if settings else self._defaults)
                arguments["page"] = Page(analysis, arguments.pop("look"))
            reply = action(**arguments, **({"content": content} if content else {}))
        except InputError as error:
            reply = {"message": str(error)}
        except Exception as error:
            # Its text and traceback may hold users' labels, so only its kind leaves the worker.
            reply = {"crash": type(error).__name__}
        return reply if isinstance(reply, bytes) else json.dumps(reply)

    def _progress(self, stage: str, share: float) -> None:
        if not share or time.monotonic() - self._posted > 0.1:
            self._posted = time.monotonic()
            self._post(json.dumps({"stage": stage, "share": share}))

    def load(self, name: str | None = None, content: bytes = b"") -> Reply:
        """Take a file, or the example of this name, in place of the last."""
        content, self._defaults = example(name) if name else (content, Settings())
        self._analysis, self._download = Analysis(content, progress=self._progress), iter(())
        return {}

    def frame(self, page: Page, edits: list[list[Any]], name: str) -> Reply:
        """Apply edits, and give the outline of the results, or what stands in their way."""
        before = page
        try:
            for edit, *arguments in edits:
                page = Page(page.analysis.under(EDITS[edit](page.analysis, *arguments)), page.look)
            cases = crc32(repr((page.analysis.reading.cases, page.analysis.proximity.labels)).encode())
            reply = {"html": _html(layout.results(page, name)), "cases": cases}
        except InputError as error:
            undone = bool(edits) and not isinstance(error, Question)
            page = before if undone else page
            reply = {"problem": _html(layout.problem(page, name, error, undone))}
        return reply | {"settings": vars(page.settings)}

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
        path = draw.tree_path(analysis.tree, figures.tree_layout(analysis), pair) if tree and pair else ""
        return {"html": _html(layout.selection(page, tree)), "path": path}

    def find(self, page: Page, text: str) -> Reply:
        """The case with this name or, failing that, the shortest name that holds it."""
        labels, wanted = page.analysis.proximity.labels, folded(text)
        matches = [(label != text, len(label), case) for case, label in enumerate(labels) if wanted in folded(label)]
        return {"index": min(matches)[2] if matches else None}

    def prepare(self, page: Page, file: str) -> Reply:
        """Start a download: give the figures that the browser must draw first."""
        if questions(page.analysis):
            return {"message": "Please answer the question beside the results first.", "unanswered": True}
        self._pictures = {}
        files = Files(page.analysis, self._pictures, page.pair)

        def pieces() -> Iterator[Reply | bytes]:
            yield from files.write(file)
            yield {"name": file}

        self._download = pieces()
        return {"figures": {name: portable(files.figure(name)) for name in files.figures_in(file)}}

    def picture(self, figure: str, content: bytes) -> Reply:
        self._pictures[figure] = content
        return {}

    def next(self) -> Reply | bytes:
        """The download's next piece or, at its end, its name."""
        return next(self._download)
