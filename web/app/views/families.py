"""Families and change."""

from web.app.page import View

VIEW = View("Families and change", lambda page: None, {})
