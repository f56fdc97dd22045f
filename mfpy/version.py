"""The release, as packages and reports name it."""

__version__ = "1.1.0"

SOFTWARE = f"MF Calculator (mfpy {__version__})"
