"""What PyScript runs in the worker."""

import asyncio
import json
from typing import Any

from polyscript import xworker
from pyodide.ffi import can_run_sync, run_sync, to_js

from web.app.session import Session


def post(progress: str) -> None:
    """Where the browser can suspend Python, the page's quick requests are answered in the midst of long work."""
    xworker.postMessage(progress)
    if can_run_sync():
        run_sync(asyncio.sleep(0))


session = Session(post)


async def handle(request: str, content: Any = None) -> Any:
    try:
        return to_js(session.handle(request, content.to_bytes() if content else b""))
    except Exception as error:
        # Its text and traceback may hold users' labels, so only its kind leaves the worker.
        return json.dumps({"crash": type(error).__name__})


__export__ = ["handle"]
