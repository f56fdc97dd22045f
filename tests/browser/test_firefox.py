"""The whole promise again, in Firefox."""

import zipfile

import pytest

from tests.browser.driver import MARKED, MARKER, PROBES, VIEWS, Server
from tests.browser.firefox import Firefox, until
from tests.programs import FIREFOX, find

pytestmark = pytest.mark.skipif(not find(FIREFOX), reason="Firefox is not installed")


@pytest.fixture
def firefox(tmp_path):
    with Firefox(tmp_path) as started:
        yield started


def test_a_study_is_private_and_works_offline(firefox, server, tmp_path):
    run = firefox.evaluate

    def settle():
        until(lambda: run("document.documentElement.dataset.state") in ("ready", "failed"))
        assert run("document.documentElement.dataset.state + document.getElementById('stage').textContent") == "ready"

    def click(selector):
        firefox.command("ElementClick", id=firefox.element(selector))
        settle()

    def study():
        firefox.command("ElementSendKeys", id=firefox.element("#file"), text=str(source))
        settle()
        click("#confirm-top")
        assert run("document.querySelectorAll('#tree [data-case]').length") == 8
        for view in VIEWS:
            click(f"#tab-{view}")
        click('[data-download="all.zip"]')
        until(lambda: zipfile.is_zipfile(saved))
        assert MARKER.encode() in zipfile.ZipFile(saved).read("tree.nwk")
        assert zipfile.ZipFile(saved).read("map.png").startswith(b"\x89PNG")
        saved.unlink()

    source, saved, other = tmp_path / f"{MARKER}.csv", tmp_path / "all.zip", Server()
    source.write_bytes(MARKED)
    firefox.command("Navigate", url=server.url)
    settle()
    assert run("document.getElementById('offline').textContent") == "Available offline"
    server.log.clear()
    study()
    run(f"{PROBES}.reach('{other.url}')")
    assert server.log == other.log == []
    assert run(f"{PROBES}.holding('{MARKER}')") == []
    other.stop()

    server.stop()
    firefox.command("Navigate", url=server.url + "?again")  # its own Refresh command is a hard reload
    settle()
    study()
