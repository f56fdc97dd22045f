"""The page's Python, which runs in a worker."""

import web.app.coding.edits
import web.app.edits
import web.app.plan.edits  # noqa: F401
