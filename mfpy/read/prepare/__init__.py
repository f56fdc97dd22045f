"""From what a file says to the data that is analysed. Nothing here looks at the file."""

from mfpy.core.mentions import Mentions, Square
from mfpy.core.proximity import Proximity
from mfpy.core.table import Table
from mfpy.read.prepare.matrix import prepare_matrix
from mfpy.read.prepare.options import Preparation
from mfpy.read.prepare.table import prepare_table

__all__ = ["Preparation", "prepare"]


def prepare(said: Mentions | Square, options: Preparation) -> Table | Proximity:
    """Merge items, leave out cases, and ask about anything doubtful in what remains."""
    return prepare_table(said, options) if isinstance(said, Mentions) else prepare_matrix(said, options)
