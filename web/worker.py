"""What PyScript runs in the worker."""

import json
from typing import Any

from polyscript import xworker
from pyodide.ffi import to_js

from web.app.session import Session

session = Session(xworker.postMessage)


def handle(request: str, content: Any = None) -> Any:
    try:
        return to_js(session.handle(request, content.to_bytes() if content else b""))
    except Exception as error:
        # Its text and traceback may hold users' labels, so only its kind leaves the worker.
        return json.dumps({"crash": type(error).__name__})


__export__ = ["handle"]
