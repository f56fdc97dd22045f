"""The whole promise again, in WebKit."""

import base64
import io
import zipfile

import pytest
from PIL import Image

from tests.browser.driver import MARKER, PROBES, VIEWS, Server
from tests.browser.firefox import until
from tests.browser.webkit import WebKit
from tests.programs import WEBKIT, XVFB, find
from web.app.examples import life_events

pytestmark = pytest.mark.skipif(not (find(WEBKIT) and find(XVFB)), reason="WebKit's driver or Xvfb is not installed")

# MiniBrowser would ask where to save a download, so the file is taken on its way there.
KEEP_DOWNLOAD = """(() => {
  const { createObjectURL } = URL;
  let latest;
  URL.createObjectURL = (blob) => createObjectURL((latest = blob));
  HTMLAnchorElement.prototype.click = () => {
    const reader = new FileReader();
    reader.onload = () => (window.saved = reader.result);
    reader.readAsDataURL(latest);
  };
})()"""


@pytest.fixture
def webkit(tmp_path):
    with WebKit(tmp_path / "home") as started:
        yield started


@pytest.fixture
def other():
    started = Server()
    yield started
    started.stop()


def settle(webkit):
    until(lambda: webkit.evaluate("document.documentElement.dataset.state") in ("ready", "failed"))
    assert (
        webkit.evaluate("document.documentElement.dataset.state + document.getElementById('stage').textContent")
        == "ready"
    )


def click(webkit, selector):
    # The driver does not scroll to what is partly in the window.
    webkit.evaluate(f"document.querySelector({selector!r}).scrollIntoView({{ block: 'nearest' }})")
    webkit.command(f"{webkit.element(selector)}/click")
    settle(webkit)


def open_study(webkit, source):
    webkit.command(f"{webkit.element('#file')}/value", text=str(source))
    until(lambda: webkit.evaluate("Boolean(document.getElementById('confirm-top'))"))
    click(webkit, "#confirm-top")
    assert webkit.evaluate("document.querySelectorAll('#tree [data-case]').length") == 30


def download(webkit, name):
    webkit.evaluate(KEEP_DOWNLOAD)
    click(webkit, f'[data-download="{name}"]')
    until(lambda: webkit.evaluate("Boolean(window.saved)"))
    return base64.b64decode(webkit.evaluate("window.saved").split(",")[1])


def check_dragging(webkit):
    """A drag from a name moves the tree, and selects no text."""
    for _ in range(2):
        click(webkit, "[data-zoom='+']")
    frame = "document.getElementById('tree')"
    names = f"[...{frame}.querySelectorAll('text')].map((name) => name.getBoundingClientRect().toJSON())"
    name, before = sorted(webkit.evaluate(names), key=lambda box: box["y"])[1], webkit.evaluate(f"{frame}.scrollTop")
    webkit.drag(*((name["x"] + 5, name["y"] + 5 + down) for down in (0, 30, 60)))
    assert webkit.evaluate(f"{frame}.scrollTop") == pytest.approx(before - 60, abs=2)
    assert webkit.evaluate("getSelection() + document.getElementById('selection').textContent") == ""


def test_a_study_is_private_and_works_offline(webkit, server, other, tmp_path):
    source = tmp_path / f"{MARKER}.csv"
    source.write_text("\n".join(life_events().splitlines()[:31]).replace("Simulated", MARKER))
    webkit.command("/url", url=server.url)
    settle(webkit)
    assert webkit.evaluate("document.getElementById('offline').textContent") == "Available offline"
    server.log.clear()

    open_study(webkit, source)
    check_dragging(webkit)
    for view in VIEWS:
        click(webkit, f"#tab-{view}")
    saved = zipfile.ZipFile(io.BytesIO(download(webkit, "all.zip")))
    assert MARKER.encode() in saved.read("tree.nwk")
    heat = Image.open(saved.open("heat-map.png")).convert("RGB")
    red, _, blue = heat.getpixel((heat.width * 2 // 3, heat.width // 2))
    assert blue > red, "the picture within the SVG was not drawn"
    webkit.evaluate(f"{PROBES}.reach('{other.url}')")
    assert server.log == other.log == []
    assert webkit.evaluate(f"{PROBES}.holding('{MARKER}')") == []

    server.stop()
    webkit.command("/url", url=server.url + "?again")
    settle(webkit)
    open_study(webkit, source)
    assert MARKER.encode() in download(webkit, "tree.svg")

    # Without the site's policy, the same probe does get through.
    webkit.command("/url", url=other.origin + "/no-policy")
    webkit.evaluate(f"{PROBES}.reach('{other.url}')")
    assert any("beacon" in path or "image" in path for path in other.log)
