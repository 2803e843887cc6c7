"""Room above a table for a few sentences, as a lesson and a puzzle need."""

from parlour.drawing.hooks import PROMISED
from parlour.ui.screens.table import TableScreen

_LEAST_ROWS = 2


def make_room(screen: TableScreen, rows: int) -> None:
    """The table keeps the rows that it was promised. The status line gives way first."""
    narrow = screen.session.game.narrow
    table = narrow[1] if screen.narrow and narrow else PROMISED[1]
    spare = screen.app.size.height - table - screen.foot_rows
    screen.header.styles.height = max(min(rows, spare), _LEAST_ROWS)
    screen.status.display = spare >= rows + (2 if screen.narrow else 1)
