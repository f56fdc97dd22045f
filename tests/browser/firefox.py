"""Firefox, driven through its built-in Marionette protocol, so that no driver program is needed."""

import json
import socket
import subprocess
import time

from tests.programs import FIREFOX, find


def until(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


class Firefox:
    """Headless, with its profile and its downloads in `folder`."""

    def __init__(self, folder):
        profile = folder / "profile"
        profile.mkdir()
        preferences = {"marionette.port": 0, "browser.download.folderList": 2, "browser.download.dir": str(folder)}
        lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items())
        (profile / "user.js").write_text("".join(lines))
        command = [find(FIREFOX), "--headless", "--marionette", "--no-remote", "--profile", profile]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        port = profile / "MarionetteActivePort"
        until(lambda: port.exists() and port.read_text())
        self.socket = socket.create_connection(("127.0.0.1", int(port.read_text())), timeout=90)
        self.replies = self.socket.makefile("rb")
        self._receive()
        self.command("NewSession")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()
        self.process.terminate()
        self.process.wait()

    def _receive(self):
        length = b""
        while (digit := self.replies.read(1)).isdigit():
            length += digit
        return json.loads(self.replies.read(int(length)))

    def command(self, name, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{name}", parameters]).encode()
        self.socket.sendall(b"%d:%s" % (len(message), message))
        *_, error, result = self._receive()
        assert not error, error
        return result.get("value")

    def evaluate(self, expression):
        return self.command("ExecuteScript", script=f"return {expression}", args=[])

    def element(self, selector):
        [reference] = self.command("FindElement", using="css selector", value=selector).values()
        return reference
