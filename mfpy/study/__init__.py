"""A whole study: its settings, its results, and the files that it gives."""
