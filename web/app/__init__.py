"""The Python behind the page: request → Analysis → HTML."""
