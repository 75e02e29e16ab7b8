"""Where the board, its gauges and the panels lie in a window of any shape."""

from engine.gfx import Box, Spot
from games.quantris.model import Board

WINDOW = (1280, 720)
# The height of the panels. The low one is enough for the objective and the queue.
TRAY, LOW_TRAY = 134.0, 92.0

_LARGEST = (1180, 720)
_LARGEST_CELL, _LARGEST_RADIUS = 84, 30
_LABELS, _HEADINGS, _GAP = 42, 22, 8
# Beside the spheres: ties, a percentage and a tick. Then the forecast's percentage and tick.
_GAUGE_EXTRA, _FORECAST = 90, 64
_SPHERE = 0.38


class Layout:
    """`brief` is the height of a band of text above the board, and `tray` that of the panels."""

    def __init__(self, window: Box, board: Board, brief: float = 0, tray: float = TRAY) -> None:
        page = window.centred(min(window.width - 32, _LARGEST[0]), min(window.height, _LARGEST[1]))
        self.header = Box(page.x, page.y + 4, page.width, 46)
        self.brief = Box(page.x, self.header.bottom, page.width, brief)
        self.footer = Box(page.x, page.bottom - 38, page.width, 36)
        tall = tray + max(page.height - 600, 0) / 3
        self.panels = Box(page.x, self.footer.y - tall, page.width, tall)
        top = self.brief.bottom + _HEADINGS
        room = Box(page.x, top, page.width, self.panels.y - _GAP - top)
        fixed = _LABELS + _GAUGE_EXTRA + _FORECAST
        across = (room.width - fixed) / (board.columns + 2 * _SPHERE)
        self.cell = min(across, room.height / board.wires, _LARGEST_CELL)
        self.radius = min(_SPHERE * self.cell, _LARGEST_RADIUS)
        width, height = board.columns * self.cell, board.wires * self.cell
        whole = room.centred(fixed + width + 2 * self.radius, height)
        self.board = Box(whole.x + _LABELS, whole.y, width, height)
        self.now = Box(self.board.right, whole.y, _GAUGE_EXTRA + 2 * self.radius, height)
        self.then = Box(self.now.right, whole.y, _FORECAST, height)

    def centre(self, column: float, wire: float) -> Spot:
        return (self.board.x + (column + 0.5) * self.cell, self.board.y + (wire + 0.5) * self.cell)

    def area(self, column: float, wire: float, columns: float = 1, wires: float = 1) -> Box:
        x, y = self.centre(column - 0.5, wire - 0.5)
        return Box(x, y, columns * self.cell, wires * self.cell)

    def halves(self, share: float) -> tuple[Box, Box]:
        """The panels' row split in two."""
        row = self.panels
        left = row._replace(width=row.width * share - _GAP)
        return left, Box(left.right + 2 * _GAP, row.y, row.width * (1 - share) - _GAP, row.height)
