"""Groups."""

from web.app.page import View

VIEW = View("Groups", lambda page: None, {})
