"""Nothing from the data leaves the tab or stays behind."""

import pytest
from lxml import html

from tests.browser.driver import MARKED, MARKER, PROBES, ROOT, SITE, VIEWS, App, Server, launch

NO_SERVICE_WORKER = "delete Navigator.prototype.serviceWorker"


def do_everything(app):
    """Open a workbook and a CSV file, visit every view, and take every download on offer."""
    app.choose((ROOT / "tests/read/inputs/workbook.xlsx").read_bytes())
    app.choose(MARKED, f"{MARKER}.csv")
    app.click("#confirm-top")
    app.type("#find-tree", f"{MARKER}3")
    taken = set()
    for view in VIEWS:
        app.view(view)
        unguarded = "input[type=text]:not([spellcheck=false][autocomplete=off]), form:not([translate=no])"
        assert not app.page.locator(unguarded).count()
        for name in app.page.eval_on_selector_all("[data-download]", "all => all.map((b) => b.dataset.download)"):
            assert name in taken or app.download(name)
            taken.add(name)
    assert len(taken) > 30


def test_no_request_is_made_and_nothing_stays_behind(playwright, server, tmp_path):
    with launch(playwright, tmp_path / "profile") as context:
        app = App(context.new_page(), server.url)
        assert len(server.log) == len(set(server.log)), "a file was fetched twice"
        server.log.clear()
        do_everything(app)
        assert app.page.evaluate(f"{PROBES}.holding('{MARKER}')") == []
        app.click("#clear")
        assert server.log == []
        app.page.evaluate("localStorage.control = 'Planted'")
        assert app.page.evaluate(f"{PROBES}.holding('Planted')") == ["storage"]

    def on_disk(word):
        files = (file for file in (tmp_path / "profile").rglob("*") if file.is_file())
        return [file for file in files for form in ("utf-8", "utf-16-le") if word.encode(form) in file.read_bytes()]

    assert on_disk("Planted")
    assert not on_disk(MARKER)


@pytest.mark.parametrize("service_worker", [True, False])
def test_neither_page_nor_worker_reaches_another_server(browser, server, service_worker):
    other = Server()
    with browser.new_context() as context:
        if not service_worker:
            context.add_init_script(NO_SERVICE_WORKER)
        app = App(context.new_page(), server.url)
        [python] = app.page.workers
        app.page.evaluate(f"{PROBES}.reach('{other.url}')")
        assert (
            python.evaluate(
                "(url) => fetch(url, { mode: 'no-cors' }).then(() => 'reached', () => 'refused')", other.url
            )
            == "refused"
        )
        assert other.log == []
        control = context.new_page()
        control.goto(server.origin + "/no-policy")
        control.evaluate(f"{PROBES}.reach('{other.url}')")
        assert other.log
    other.stop()


def test_the_service_worker_passes_on_no_request(context, server):
    app = App(context.new_page(), server.url)
    server.log.clear()
    attempts = "Promise.allSettled([fetch('?data'), fetch('other'), fetch('/outside'), fetch('.', { method: 'POST' })])"
    app.page.evaluate(attempts)
    app.page.workers[0].evaluate("(url) => fetch(url).catch(() => {})", server.url + "from-python")
    assert server.log == []


def test_without_a_service_worker_it_works_online_and_says_so(context, server):
    context.add_init_script(NO_SERVICE_WORKER)
    app = App(context.new_page(), server.url)
    assert "online only" in app.text("#offline")
    server.log.clear()
    do_everything(app)
    assert server.log == []


def test_the_policy_comes_first_and_nothing_is_inline():
    page = html.parse(SITE / "index.html")
    first = page.find("head")[0]
    assert first.get("http-equiv") == "Content-Security-Policy"
    rules = {"default-src 'none'", "connect-src 'self'", "form-action 'none'", "base-uri 'none'"}
    assert rules <= set(first.get("content").split("; "))
    assert "unsafe-inline" not in first.get("content")
    assert not page.xpath("//script[not(@src)]")
    assert all(address.startswith(("release-", "#")) for address in page.xpath("//@src | //@href"))
