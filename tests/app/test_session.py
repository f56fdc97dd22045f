"""The page's Python without a browser: whatever a user presses or types, the answer is a result or a message."""

import json
import random
from pathlib import Path

import pytest
from lxml import html

from tests.samples import as_csv, scores
from web.app.session import Session

FILES = {path.name: path.read_bytes() for path in sorted(Path(__file__).parents[1].glob("read/inputs/*.[ctx]*"))}
FILES["simulated"] = as_csv(scores(20, 20), Sex=list("FM" * 10), Note=["", "x"] * 10)
FILES["matrix"] = b",A,B,C,D\nA,0\nB,2,0\nC,3,1,0\nD,4,2,2,0\n"
TYPED = ["", "0", "1", "2", "3", "9", "25", "2,5", "-1", "1e999", "9" * 30, "Sono", "q1", "yes = 1; no = 0", "<b>"]


def act(draw, control, look):
    """Use a control as the page's script does, and give the edits that follow."""
    value = []
    if control.tag == "select":
        value = [json.loads(draw.choice(control.xpath(".//option/@value")))]
    elif control.tag == "input":
        kinds = {
            "checkbox": control.get("checked") is None,
            "text": draw.choice(TYPED),
            "file": list(b"item,new name\n"),
        }
        value = [kinds[control.type] if control.type in kinds else json.loads(control.get("value"))]
    if control.get("data-edit"):
        return [json.loads(control.get("data-edit")) + value]
    look |= (
        json.loads(control.get("data-look")) if control.get("data-look") else {control.get("data-set-look"): value[0]}
    )
    return []


def wander(name, seed, steps):
    draw, session, look, history = random.Random(seed), Session(lambda _: None), {}, []
    settings, edits, results = None, [], 0

    def ask(action, **request):
        reply = session.handle(json.dumps({"action": action, **request}))
        reply = reply if isinstance(reply, bytes) else json.loads(reply)
        assert isinstance(reply, bytes) or "crash" not in reply, (reply, request, history)
        return reply

    session.handle('{"action": "load"}', FILES[name])
    for _ in range(steps):
        history.append((edits, dict(look)))
        reply = ask("frame", settings=settings, look=look, edits=edits, name=name)
        settings, text = reply["settings"], reply.get("html") or reply["problem"]
        state = {"settings": settings, "look": look}
        for panel in html.fromstring(text).xpath("//@data-panel"):
            text += ask("panel", panel=panel, **state)["html"]
        page = html.fromstring(text)
        assert len(ids := page.xpath("//@id")) == len(set(ids))
        if "html" in reply:
            results += 1
            ask("selection", tree=bool(page.xpath("//*[@id='tree']")), **state)
        files = [file for file in page.xpath("//@data-download") if not file.endswith((".png", ".zip"))]
        if files and "figures" in ask("prepare", file=draw.choice(files), **state):
            while isinstance(ask("next"), bytes):
                pass
        controls = page.xpath("//*[@data-edit or @data-look or @data-set-look][not(self::td)]")
        edits = act(draw, draw.choice(controls), look)
    return results


@pytest.mark.parametrize("name", FILES)
def test_no_sequence_of_controls_crashes(name):
    results = wander(name, seed=name, steps=30)
    assert results or name not in ("simulated", "matrix", "clean.csv")
