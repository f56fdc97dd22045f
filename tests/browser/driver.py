"""The built site on a plain static server, under a sub-path, and the page as a user works it."""

import re
import threading
from pathlib import Path

from tests.programs import CHROMIUM, find
from tests.samples import as_csv, scores
from web.app import views
from web.bundle.server import Handler, site_server

ROOT = Path(__file__).resolve().parents[2]
SITE = ROOT / "dist/site"
PREFIX = "/lab/mf/"
VIEWS = tuple(views.VIEWS)
PROBES = Path(__file__).with_name("probes.js").read_text().split("\n", 1)[1].strip().removesuffix(";")
MARKER = "Zq7Marker"
MARKED = as_csv(scores(8, 12), [f"{MARKER}{case}" for case in range(8)], [f"{MARKER}item{item}" for item in range(12)])


def first_screen():
    """The page, the files that its head names, and all that those import at once."""
    files = [page := SITE / "index.html"]
    files += [SITE / name for name in re.findall(r'"(release-[^"]+)"', page.read_text("utf-8").split("</head>")[0])]
    for file in files:
        imported = re.findall(r'(?:from|^import) "\./(.+?)";', file.read_text("utf-8"), re.M)
        files += [file.with_name(name) for name in imported if file.with_name(name) not in files]
    return files


class Server:
    """Logs each request's path. A path that holds any of `broken` is answered with 404."""

    def __init__(self, folder=SITE):
        self.folder, self.log, self.broken = folder, [], []
        server = self

        class Logging(Handler):
            def translate_path(self, path):
                self.directory = str(server.folder)
                served = path.startswith(PREFIX) and not any(part in path for part in server.broken)
                return super().translate_path(path[len(PREFIX) - 1 :] if served else "/nothing")

            def log_request(self, *_):
                server.log.append(self.path)

            def log_message(self, *_):
                pass

        self.http = site_server(folder, 0, Logging)
        self.origin = f"http://127.0.0.1:{self.http.server_port}"
        self.url = self.origin + PREFIX
        threading.Thread(target=self.http.serve_forever, args=[0.02], daemon=True).start()

    def stop(self):
        self.http.shutdown()
        self.http.server_close()


QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def launch(playwright, profile=None, flags=()):
    """A browser or, given a folder for its profile, a context that writes to disk."""
    options = {"executable_path": find(CHROMIUM), "args": [*QUIET, *flags]}
    return (
        playwright.chromium.launch_persistent_context(profile, **options)
        if profile
        else playwright.chromium.launch(**options)
    )


class App:
    """Each action waits until the page has settled."""

    def __init__(self, page, url, wait=True):
        self.page, self.errors, self.warnings, self.lets_go = page, [], [], True
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("dialog", self._answer)
        page.goto(url)
        if wait:
            self.settle()

    def _answer(self, dialog):
        """A warning about unsaved work is answered as `lets_go` says. Any other dialog is a fault."""
        expected = dialog.type == "beforeunload" or "not saved" in dialog.message
        self.warnings.append(dialog.type) if expected else self.errors.append(dialog.message)
        dialog.accept() if expected and self.lets_go else dialog.dismiss()

    def settle(self):
        self.page.wait_for_selector("html:is([data-state=ready], [data-state=failed])", state="attached")
        assert self.page.get_attribute("html", "data-state") == "ready"
        assert "did not work" not in self.text("#stage")
        assert not self.errors

    def give(self, content, name="study.csv", field="#file"):
        self.page.set_input_files(field, {"name": name, "mimeType": "application/octet-stream", "buffer": content})

    def choose(self, *file, **named):
        self.give(*file, **named)
        self.settle()

    def click(self, selector, **options):
        self.page.locator(selector).first.click(**options)
        self.settle()

    def press(self, label):
        self.page.get_by_role("button", name=label).first.click()
        self.settle()

    def example(self, name):
        self.click(f"[data-example={name}]")

    def view(self, name):
        self.click(f"#tab-{name}")

    def type(self, selector, text):
        self.page.fill(selector, text)
        self.page.press(selector, "Enter")
        self.settle()

    def select(self, selector, label):
        self.page.select_option(selector, label=label)
        self.settle()

    def unfold(self):
        self.page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")

    def download_to_disk(self, name):
        for view in ("matrix", "overview"):
            if not self.page.locator(f'[data-download="{name}"]').count():
                self.view(view)
        self.unfold()
        self.page.wait_for_timeout(110)  # Chromium drops downloads past ten a second
        with self.page.expect_download() as download:
            self.page.locator(f'[data-download="{name}"]').first.click()
        self.settle()
        assert download.value.suggested_filename == name
        return Path(download.value.path())

    def download(self, name):
        return self.download_to_disk(name).read_bytes()

    def text(self, selector):
        return self.page.locator(selector).first.text_content()

    def texts(self, selector):
        return self.page.locator(selector).all_text_contents()

    def matrix(self, selector="td"):
        """The texts of the matrix's first cells, or with `th` of its rows' names."""
        self.view("matrix")
        return self.texts(f".matrix tbody {selector}")

    def statistics(self):
        if not self.page.locator("#statistics").count():
            self.view("overview")
        return dict(zip(self.texts("#statistics dt"), self.texts("#statistics dd"), strict=True))
