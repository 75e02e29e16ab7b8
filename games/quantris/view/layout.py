"""Where the board, its gauges and the panels lie in a window of any shape."""

from engine.gfx import Box, Spot
from games.quantris.model import Board

WINDOW = (1280, 720)

_LARGEST = (1180, 700)
_LARGEST_CELL = 66
_LABELS, _HEADINGS, _GAP = 46, 24, 10
# A gauge is a sphere, with so much more for a link, a percentage and a tick.
_GAUGE_EXTRA = 88
_SPHERE = 0.42


class Layout:
    """`brief` is the height of a band of text between the header and the board."""

    def __init__(self, window: Box, board: Board, brief: float = 0) -> None:
        page = window.centred(min(window.width - 32, _LARGEST[0]), min(window.height, _LARGEST[1]))
        self.header = Box(page.x, page.y + 6, page.width, 48)
        self.brief = Box(page.x, self.header.bottom, page.width, brief)
        self.footer = Box(page.x, page.bottom - 40, page.width, 36)
        tall = 134 + (page.height - 600) / 3
        self.panels = Box(page.x, self.footer.y - 2 - tall, page.width, tall)
        top = self.brief.bottom + _HEADINGS
        room = Box(page.x, top, page.width, self.panels.y - _GAP - top)
        fixed = _LABELS + _GAP + 2 * _GAUGE_EXTRA
        across = (room.width - fixed) / (board.columns + 4 * _SPHERE)
        self.cell = min(across, room.height / board.wires, _LARGEST_CELL)
        self.radius = _SPHERE * self.cell
        gauge = _GAUGE_EXTRA + 2 * self.radius
        width, height = board.columns * self.cell, board.wires * self.cell
        whole = room.centred(_LABELS + width + _GAP + 2 * gauge, height)
        self.board = Box(whole.x + _LABELS, whole.y, width, height)
        self.now = Box(self.board.right + _GAP, whole.y, gauge, height)
        self.then = self.now._replace(x=self.now.right)

    def centre(self, column: float, wire: float) -> Spot:
        return (self.board.x + (column + 0.5) * self.cell, self.board.y + (wire + 0.5) * self.cell)

    def area(self, column: float, wire: float, columns: float = 1, wires: float = 1) -> Box:
        x, y = self.centre(column - 0.5, wire - 0.5)
        return Box(x, y, columns * self.cell, wires * self.cell)

    def halves(self, share: float) -> tuple[Box, Box]:
        """The panels' row split in two."""
        row = self.panels
        left = row._replace(width=row.width * share - _GAP / 2)
        return left, Box(left.right + _GAP, row.y, row.width - left.width - _GAP, row.height)
