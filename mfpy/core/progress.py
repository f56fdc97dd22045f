"""Reports on long work."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Called now and then with the share of the work that is done, from 0 to 1."""


def no_progress(share: float) -> None:
    """The default `progress=`."""


def span(progress: Progress, start: float, stop: float) -> Progress:
    """Progress for one step, which takes the stretch from `start` to `stop` of the whole."""
    return lambda share: progress(start + share * (stop - start))
