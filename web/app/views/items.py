"""Items."""

from web.app.page import View

VIEW = View("Items", lambda page: None, {})
