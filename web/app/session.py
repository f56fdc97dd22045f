"""The worker's side of the page. It keeps only what it can compute again from the file and the settings."""

import json
import time
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import PurePath
from typing import Any
from zlib import crc32

import numpy as np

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
from web.app.coding.desk import Desk
from web.app.editing import EDITS
from web.app.matrix import matrix_window
from web.app.page import Page, portable
from web.app.refit import refit, settle
from web.app.sidebar import questions
from web.app.views import VIEWS

Reply = dict[str, Any]


def _html(content: Content) -> str:
    return "".join(render(element, "html") for element in tag("div", content))


class Session:
    """A request is JSON whose `action` names a method here. `post` sends progress to the page."""

    def __init__(self, post: Callable[[str], None]) -> None:
        self._post, self._posted = post, 0.0
        self._open: Callable[[], Analysis] = lambda: Analysis(b"")
        self._recent: dict[str, Settings] = {}
        self._model = 0
        self._pictures: dict[str, bytes] = {}
        self._download: Iterator[Reply | bytes] = iter(())

    def handle(self, request: str, content: bytes = b"") -> str | bytes:
        """The reply. A refusal is a reply too, and any other error is raised."""
        arguments = json.loads(request)
        action = getattr(self, arguments.pop("action"))
        try:
            if "settings" in arguments:
                text, opened = arguments.pop("settings"), self._open()
                arguments["page"] = Page(opened.under(self._settings(text)) if text else opened, arguments.pop("look"))
            reply = action(**arguments, **({"content": content} if content else {}))
        except InputError as error:
            reply = {"message": str(error)}
        return reply if isinstance(reply, bytes) else json.dumps(reply)

    def _text(self, settings: Settings) -> str:
        """Settings as the page keeps them. The last few are remembered, since a large codebook is slow to check."""
        text = next((text for text, known in self._recent.items() if known is settings), None)
        text = text or json.dumps(settings.given())
        self._recent = dict([*self._recent.items()][-3:]) | {text: settings}
        return text

    def _settings(self, text: str) -> Settings:
        settings = self._recent.get(text) or Settings(**json.loads(text))
        self._text(settings)
        return settings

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
        states, said, refusal = [page.analysis], [], None
        for edit, *arguments in edits:
            try:
                after, remarks = refit(states[-1], EDITS[edit](states[-1], *arguments))
            except InputError as error:
                refusal = error
            else:
                states.append(after)
                said += remarks
        look = dict(page.look)
        try:
            if VIEWS[layout.view_name(page)].needs_matrix:
                states[-1], remarks = settle(states[-1])
                said += remarks
                states[-1].check()
                # A pair is picked by position, so it holds only among the same cases.
                cases = crc32(repr(states[-1].proximity.labels).encode())
                look |= {} if look.get("cases") == cases else {"cases": cases, "pair": []}
            reply = {"html": _html(layout.results(Page(states[-1], look), name)), "look": look}
        except InputError as error:
            reply = {"problem": _html(layout.problem(Page(states[-1], look), name, error))}
        texts = [self._text(analysis.settings) for analysis in states]
        return reply | {"states": texts, "said": _html(layout.remarks(said, refusal))}

    def lacking(self, page: Page, model: int) -> Reply:
        """The texts that have no vector from this model yet. Model 0 is none."""
        desk = Desk(page.analysis) if page.analysis.has_items else None
        changed = bool(desk and desk.index.by_meaning and model != self._model)
        if desk and model != self._model:
            desk.index.forget_vectors()
            self._model = model
        return {"texts": desk.lacking() if desk and model else [], "changed": changed}

    def vectors(self, page: Page, texts: list[str], content: bytes) -> Reply:
        Desk(page.analysis).index.add_vectors(texts, np.frombuffer(content, np.float32))
        return {}

    def panel(self, page: Page, panel: str) -> Reply:
        compute = next(view.panels[panel] for view in VIEWS.values() if panel in view.panels)
        try:
            return {"html": _html(compute(page)), "figures": page.figures}
        except InputError as error:
            return {"html": _html(layout.panel_problem(error)), "figures": {}}

    def cells(self, page: Page, row: int, column: int) -> Reply:
        return {"html": _html(matrix_window(page.analysis.proximity, row, column))}

    def pointed(self, page: Page, case: int) -> Reply:
        return {"html": _html(layout.own_list(page, case))}

    def selection(self, page: Page, tree: bool) -> Reply:
        """The bar for the selected cases and, if the tree is on show, the path between them."""
        analysis, pair = page.analysis, page.pair if tree else None
        path = draw.tree_path(analysis.tree, Tree(analysis).layout, pair) if pair else ""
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
        files = Files(page.analysis, self._pictures, None if file in PRIVATE else page.pair)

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
