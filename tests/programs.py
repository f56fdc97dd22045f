"""Finding the programs that some tests drive. The first name of each is also an environment variable, in capitals."""

import os
import shutil

CHROMIUM = ("chromium", "chromium-browser", "google-chrome")
FIREFOX = ("firefox", "firefox-esr")
PSPP = ("pspp",)
RSCRIPT = ("Rscript",)
WEBKIT = ("WebKitWebDriver",)
XVFB = ("Xvfb",)


def find(names):
    return os.environ.get(names[0].upper()) or next(filter(None, map(shutil.which, names)), None)
