"""Time each feature through the library, the command and the page, beside its peer, on fresh seeds."""

import argparse
import random
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.benchmarks import interfaces, library
from tests.browser.driver import App, Server, launch

PARTS = ("library", "command", "page")

parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS)
parser.add_argument("--seed", type=int, default=random.randrange(10**6))
arguments = parser.parse_args()
print(f"Seed {arguments.seed}. In brackets: how many times as fast as the peer.")

with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
    if "library" in arguments.only:
        server = Server()
        with launch(playwright) as browser:
            library.run(App(browser.new_page(), server.url).page, server.url, arguments.seed)
    if "command" in arguments.only:
        interfaces.command(Path(scratch), arguments.seed)
    if "page" in arguments.only:
        interfaces.page(playwright, Path(scratch), arguments.seed)
