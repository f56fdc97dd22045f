"""The `mfpy` command."""

from mfpy.cli.command import main

__all__ = ["main"]
