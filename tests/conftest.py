"""What every test shares."""

import numpy as np
import pytest

from mfpy.draw.png import palette_png


@pytest.fixture(autouse=True)
def quick_pictures(monkeypatch):
    """One pixel for each PNG. A zip's real ones take seconds, and hold no text to search; its SVG has the same figures.

    The tests of the pictures themselves override this fixture.
    """
    pixel = palette_png(np.zeros((1, 1), np.uint8), np.zeros((1, 3), np.uint8))
    monkeypatch.setattr("mfpy.export.png.write_png", lambda figure: pixel)
