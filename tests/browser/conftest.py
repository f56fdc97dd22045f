import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driver import SITE, App, Server, launch


@pytest.fixture(scope="session")
def playwright():
    assert SITE.exists(), "Build the site first: python3 build_wheel.py"
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    with launch(playwright) as started:
        yield started


@pytest.fixture
def server():
    started = Server()
    yield started
    started.stop()


@pytest.fixture
def context(browser):
    """A browser that has never seen the site."""
    with browser.new_context() as fresh:
        yield fresh


@pytest.fixture(scope="module")
def shared_app(browser):
    server = Server()
    with browser.new_context(viewport={"width": 1280, "height": 900}, has_touch=True) as context:
        yield App(context.new_page(), server.url)
    server.stop()


@pytest.fixture
def app(shared_app):
    """One loaded page for a whole module. Each test opens its own data."""
    shared_app.page.set_viewport_size({"width": 1280, "height": 900})
    shared_app.page.emulate_media(media="screen", color_scheme="light")
    return shared_app
