"""The row of kinds to place, which is whatever the registry holds."""

import math
from functools import partial

from engine.ecs import Kind
from engine.files.table_keys import summary
from engine.gfx import Box, Canvas
from engine.gfx.theme import ACCENT, MUTED, RAISED, TEXT
from engine.ui import Hotspot, Hotspots, widgets
from games.picoputt.view.editor.editing import Editing
from games.picoputt.view.editor.icons import draw_icon

_NARROWEST, _WIDEST, _TALL, _PAD = 48, 72, 48, 4


def draw_palette(canvas: Canvas, hotspots: Hotspots, editing: Editing, room: Box) -> Box:
    """It lies along the bottom of `room`, in as many rows as it needs. Returns its box."""
    kinds = sorted(editing.draft.registry.all(Kind).values(), key=lambda kind: not kind.single)
    tools = [None, *kinds]
    rows = math.ceil(len(tools) / ((room.width - 2 * _PAD) // _NARROWEST))
    across = math.ceil(len(tools) / rows)
    pitch = min((room.width - 2 * _PAD) / across, _WIDEST)
    box = Box(room.x, room.bottom - rows * _TALL - 2 * _PAD, room.width, rows * _TALL + 2 * _PAD)
    widgets.panel(canvas, box)
    left = box.centre[0] - across * pitch / 2
    for index, kind in enumerate(tools):
        row, column = divmod(index, across)
        tile = Box(left + column * pitch, box.y + _PAD + row * _TALL, pitch, _TALL)
        name = kind.name if kind else "select"
        about = summary(kind.component) if kind else "Pick, move and reshape what is there."
        hotspot = Hotspot(tile, partial(editing.arm, kind), ([], f"{name.capitalize()}. {about}"))
        chosen = kind is editing.tool
        if hotspots.add(f"tool {name}", hotspot) or chosen:
            canvas.rect(tile.inset(1, 0), RAISED, 7)
        if chosen:
            canvas.rect(tile.inset(1, 0), ACCENT, 7, stroke=1.5)
        x = tile.centre[0]
        draw_icon(canvas, name, (x, tile.y + 18))
        ink = TEXT if chosen else MUTED
        canvas.text(name, (x, tile.bottom - 10), 10.5, ink, align="centre", width=pitch - 2)
    return box
