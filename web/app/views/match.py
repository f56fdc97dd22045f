"""Match."""

from web.app.page import View

VIEW = View("Match", lambda page: None, {})
