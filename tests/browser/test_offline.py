"""Offline use, and new releases."""

import gzip
import shutil

import pytest

from tests.browser.driver import ROOT, SITE, App, first_screen, launch
from tests.samples import PAPER
from web.bundle.site import seal


@pytest.fixture(scope="module")
def next_site(tmp_path_factory):
    site = tmp_path_factory.mktemp("next")
    shutil.copytree(next(SITE.glob("release-*")), site / "staged")
    with (site / "staged/main.js").open("a") as script:
        script.write("document.body.dataset.next = '';\n")
    seal(site, site / "staged")
    return site


def is_next(app):
    return app.page.get_attribute("body", "data-next") is not None


def releases_used(app):
    names = app.page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    return {part for name in names for part in name.split("/") if part.startswith("release-")}


def test_with_the_server_stopped_a_reload_does_the_whole_job(context, server):
    app = App(context.new_page(), server.url)
    assert app.text("#offline") == "Available offline"
    server.stop()
    app.page.context.new_cdp_session(app.page).send("Network.clearBrowserCache")
    app = App(context.new_page(), server.url + "index.html?utm_source=mail")
    assert app.text("#offline") == "Available offline"
    app.choose((ROOT / "tests/read/inputs/workbook.xlsx").read_bytes())
    app.click("#confirm-top")
    app.view("report")
    assert app.download("all.zip").startswith(b"PK")


def test_it_can_be_installed_as_an_app(playwright, server, tmp_path):
    with launch(playwright, tmp_path / "profile") as context:
        tools = context.new_cdp_session(App(context.new_page(), server.url).page)
        server.log.clear()
        assert tools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
        manifest = tools.send("Page.getAppManifest")["manifest"]
        assert manifest["startUrl"] == manifest["scope"] == manifest["id"] == server.url
        assert server.log == []


def test_a_new_release_is_offered_and_never_forced_or_mixed(context, server, next_site):
    app = App(context.new_page(), server.url)
    app.page.evaluate("caches.open('another site')")
    app.choose(PAPER)
    server.folder = next_site
    other = App(context.new_page(), server.url)
    other.page.evaluate("navigator.serviceWorker.getRegistration().then((found) => void found.update())")
    other.page.wait_for_selector("#update-now")
    assert not is_next(other)

    with other.page.expect_navigation():
        other.page.click("#update-now")
    other.settle()
    assert is_next(other)
    assert app.text("#size") == "3 cases × 7 items"
    app.click("#clear")  # restarts Python, from files that the server no longer has
    app.example("rated")
    assert app.text("#offline") == "Available offline"
    assert len(releases_used(app)) == len(releases_used(other)) == 1
    assert releases_used(app) != releases_used(other)

    app.page.close()
    other.page.reload()
    other.settle()
    names = other.page.evaluate("caches.keys()")
    assert sorted(name.split()[-1] for name in names) == [*releases_used(other), "site"]


@pytest.mark.parametrize("newer", [False, True])
def test_after_a_hard_reload_the_service_worker_is_in_charge(context, server, next_site, newer):
    app = App(context.new_page(), server.url)
    server.folder = next_site if newer else SITE
    with app.page.expect_navigation():
        context.new_cdp_session(app.page).send("Page.reload", {"ignoreCache": True})
    app.settle()
    assert (is_next(app), app.text("#offline")) == (newer, "Available offline")
    app.page.workers[-1].evaluate("(url) => fetch(url).catch(() => {})", server.url + "from-python")
    assert not any("from-python" in path for path in server.log)


def test_a_cleared_cache_is_filled_again(context, server):
    app = App(context.new_page(), server.url)
    app.page.evaluate("caches.keys().then((names) => caches.delete(names[0]))")
    app.page.reload()
    app.settle()
    assert app.text("#offline") == "Available offline"
    server.stop()
    app.page.reload()
    app.settle()


def test_the_site_is_small_and_carries_its_licences():
    def size(files):
        return sum(len(gzip.compress(file.read_bytes())) for file in files if file.is_file())

    release = next(SITE.glob("release-*"))
    assert size([SITE / "index.html", SITE / "sw.js", *release.rglob("*")]) <= 9e6
    assert sum(file.stat().st_size for file in first_screen()) <= 60_000
    licences = (release / "licences.txt").read_text("utf-8")
    for name in ("Pyodide", "Python Software Foundation", "@pyscript/core", "numpy", "micropip", "calamine"):
        assert name in licences
