"""WebKitGTK's MiniBrowser on a virtual screen, driven by plain WebDriver calls."""

import json
import os
import socket
import subprocess
from contextlib import ExitStack, closing
from http.client import HTTPConnection

from tests.browser.firefox import until
from tests.programs import WEBKIT, XVFB, find


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class WebKit:
    """All that it writes to disk goes in `folder`."""

    def __init__(self, folder):
        self.port, self.session = free_port(), ""
        with ExitStack() as self.endings:
            screen = self._start(
                [find(XVFB), "-displayfd", "1", "-screen", "0", "1280x1000x24"], stdout=subprocess.PIPE
            )
            homes = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))
            display = {"DISPLAY": f":{int(screen.stdout.readline())}", "GDK_BACKEND": "x11"}
            command = [find(WEBKIT), "--host=127.0.0.1", f"--port={self.port}"]
            self._start(command, env=os.environ | homes | display, stdout=subprocess.DEVNULL)
            until(self._listens)
            # The driver knows where its MiniBrowser is, and starts it with --automation.
            wanted = {"alwaysMatch": {"timeouts": {"script": 90_000}}}
            self.session = "/" + self.command("", capabilities=wanted)["sessionId"]
            self.endings.callback(self._request, "DELETE", "")
            self.command("/window/rect", width=1280, height=1000)
            self.endings = self.endings.pop_all()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.endings.close()

    def _start(self, command, **options):
        process = self.endings.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL, **options))
        self.endings.callback(process.terminate)
        return process

    def _listens(self):
        with socket.socket() as probe:
            return not probe.connect_ex(("127.0.0.1", self.port))

    def _request(self, method, path, body=None):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=120)) as connection:
            connection.request(method, f"/session{self.session}{path}", body)
            reply = connection.getresponse()
            value = json.load(reply)["value"]
        assert reply.status == 200, value
        return value

    def command(self, path, **parameters):
        return self._request("POST", path, json.dumps(parameters))

    def evaluate(self, expression):
        return self.command("/execute/sync", script=f"return {expression}", args=[])

    def element(self, selector):
        """The path of the commands for an element."""
        [reference] = self.command("/element", using="css selector", value=selector).values()
        return f"/element/{reference}"

    def drag(self, *points):
        """Press the mouse at the first point of the window, and let go at the last."""
        first, *rest = ({"type": "pointerMove", "x": round(x), "y": round(y), "duration": 50} for x, y in points)
        steps = [first, {"type": "pointerDown", "button": 0}, *rest, {"type": "pointerUp", "button": 0}]
        self.command("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])
