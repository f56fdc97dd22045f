"""Time each feature through the library, the command and the page, beside its peer, on fresh seeds."""

import argparse
import random
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.benchmarks import command, library, page
from tests.browser.driver import App, Server, launch

PARTS = ("library", "command", "start", "page", "questions", "memory")

parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS)
parser.add_argument("--seed", type=int, default=random.randrange(10**6))
parser.add_argument("--files", type=Path, nargs="+", default=[], help="real data that needs no option")
parser.add_argument("--released", type=Path, help="a checkout of a release, with its site built, to time as well")
arguments = parser.parse_args()
print(f"Seed {arguments.seed}. In brackets: how many times as fast as the peer.")

with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
    if "library" in arguments.only:
        server = Server()
        with launch(playwright) as browser:
            library.run(App(browser.new_page(), server.url).page, server.url, arguments.seed, arguments.released)
    given = Path(scratch), arguments.seed, arguments.files, arguments.released
    if "command" in arguments.only:
        command.run(*given)
    page.run(playwright, arguments.only, *given)
