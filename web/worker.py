"""What PyScript runs in the worker."""

from typing import Any

from polyscript import xworker
from pyodide.ffi import to_js

from web.app.session import Session

session = Session(xworker.postMessage)


def handle(request: str, content: Any = None) -> Any:
    return to_js(session.handle(request, content.to_bytes() if content else b""))


__export__ = ["handle"]
