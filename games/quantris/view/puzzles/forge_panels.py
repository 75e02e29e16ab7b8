"""The Forge's panels: the bag, the table of inputs, and the circuit to match."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from engine.circuit import Circuit, Control, Gate
from engine.gfx import Box, Canvas, Spot, text_width
from engine.gfx.theme import ACCENT, GROUND, LINE, MUTED, RAISED, TEXT, WARNING, rgb
from engine.ui import widgets
from games.quantris.model import State, Tile
from games.quantris.model.behaviour import Behaviour
from games.quantris.model.forge import Forge, Medal, block_of
from games.quantris.view.faces import FALLING, RESTING, draw_face, draw_tile
from games.quantris.view.panels import panel
from games.quantris.view.readout import trials_of

_MEDAL_COLOURS = {Medal.GOLD: 0xFFD34E, Medal.SILVER: 0xC9D2E3, Medal.BRONZE: 0xD08A55}
_RULES = {
    "amplitudes": "Phases count, between inputs too.",
    "states": "Each state counts, but not its overall phase.",
    "chances": "Only the chances count.",
}
_NOTES = {r"[+−][01+−]*⟩": "|±⟩ is |0⟩ ± |1⟩ on one wire.", "ω": "ω is 45°."}
_ROWS, _SLOT, _GAP = 8, 44, 8


def draw_medal(canvas: Canvas, medal: Medal, at: Spot) -> None:
    """It bears its rank, so that colour is not all that tells."""
    canvas.circle(at, 10, rgb(_MEDAL_COLOURS[medal]))
    rank = sorted(Medal, reverse=True).index(medal) + 1
    canvas.text(str(rank), at, 12, GROUND, align="centre", bold=True)


def split(row: Box, forge: Forge, kinds: int) -> tuple[Box, Box, Box]:
    """The room for the bag, the table, and the circuit if there is one."""
    bag = row._replace(width=min(max(_SLOT * kinds + 32, 240), 0.36 * row.width))
    width = min(30 * forge.model.depth + 50, 0.3 * row.width) if forge.model else -_GAP
    model = Box(row.right - width, row.y, width, row.height)
    table = Box(bag.right + _GAP, row.y, model.x - bag.right - 2 * _GAP, row.height)
    return bag, table, model


def draw_bag(
    canvas: Canvas,
    box: Box,
    forge: Forge,
    kinds: Sequence[Tile],
    order: Sequence[Tile],
    helped: bool,
) -> dict[Tile, Box]:
    """The piece in hand is first in the order. Returns where each kind that is left lies."""
    inner, left, used = panel(canvas, box), Counter(order), forge.used(order)
    x = inner.x + canvas.text("Bag", (inner.x, inner.y + 9), 13, MUTED) + 8
    widgets.keycaps(canvas, [canvas.key_names.get("TAB", "TAB")], (x, inner.y + 9))
    draw_medal(canvas, forge.medal(used, helped), (inner.right - 10, inner.y + 9))
    words = f"Used {used}, par {forge.par}"
    canvas.text(words, (inner.right - 28, inner.y + 9), 13, align="right", bold=True)
    width, slots = min(inner.width / len(kinds), 1.4 * _SLOT), {}
    for place, tile in enumerate(kinds):
        slot = Box(inner.x + place * width, inner.y + 26, width - 3, inner.height - 26)
        style = replace(RESTING, opacity=1 if left[tile] else 0.2)
        if order and tile == order[0]:
            canvas.rect(slot, RAISED, 7)
            canvas.rect(slot, ACCENT, 7, stroke=1.5)
            style = FALLING
        draw_tile(canvas, tile, slot.inset(3, 4)._replace(height=slot.height - 26), 32, style)
        words = "Done" if tile.is_meter else f"×{left[tile]}"
        ink = TEXT if left[tile] else LINE
        canvas.text(words, (slot.centre[0], slot.bottom - 11), 11, ink, align="centre")
        if left[tile]:
            slots[tile] = slot
    return slots


def draw_table(
    canvas: Canvas, box: Box, behaviour: Behaviour, state: State, aids: bool, shown: int
) -> list[Box]:
    """`shown` is the row whose input the board has. Returns where each row lies."""
    inner, trials = panel(canvas, box), trials_of(behaviour, state)
    first, last = behaviour.wire, behaviour.wire + behaviour.size - 1
    wires = f"wire {first}" if first == last else f"wires {first}–{last}"
    heads = ("Input", f"Wanted on {wires}", "Found" if aids else "")
    rows = [(each.given, each.wanted, each.found if aids else "") for each in trials]
    written = " ".join(words for row in rows for words in row)
    notes = (words for pattern, words in _NOTES.items() if re.search(pattern, written))
    note, boxes = " ".join([_RULES[behaviour.judge], *notes]), []
    canvas.text(note, (inner.x, inner.bottom - 2), 11, MUTED, width=inner.width)
    groups, count = -(-len(rows) // _ROWS), min(len(rows), _ROWS)
    pitch, width = min((inner.height - 26) / count, 24), inner.width / groups
    # The found column has room for the wanted state, so that the others stay where they are.
    given, wanted = (max(text_width(row[i], 10) for row in (heads, *rows)) / 10 for i in (0, 1))
    found = max(wanted, *(text_width(row[2], 10) / 10 for row in rows))
    size = max(min(0.85 * pitch, 15, (width - 60) / (given + wanted + found)), 8)
    spare = max(width - 60 - size * (given + wanted + found), 0)
    steps = (size * given + 16 + min(spare / 3, 40), size * wanted + 16 + min(spare / 3, 40))
    for index, (row, trial) in enumerate(zip(rows, trials, strict=True)):
        x, y = inner.x + index // count * width, inner.y + 14 + (index % count + 0.5) * pitch
        end, colour = x + width - 6, ACCENT if trial.verdict.passed else WARNING
        boxes.append(Box(x - 5, y - pitch / 2, end - x + 5, pitch))
        if index == shown and len(rows) > 1:
            canvas.rect(boxes[-1], RAISED, 5)
        if aids:
            canvas.text("✓" if trial.verdict.passed else "✗", (x, y), size, colour, bold=True)
        x += 20
        inks = (TEXT, TEXT, colour)
        for head, words, ink, step in zip(heads, row, inks, (*steps, 0), strict=True):
            if end - x > size:
                canvas.text(words, (x, y), size, ink, width=end - x)
                if not index % count:
                    canvas.text(head, (x, inner.y + 4), min(size, 11), MUTED, width=end - x)
            x += step
    return boxes


def draw_model(canvas: Canvas, box: Box, circuit: Circuit) -> None:
    """Unlike a board, it can hold swaps and controls at a distance."""
    inner = panel(canvas, box)
    canvas.text("Match", (inner.x, inner.y + 4), 11, MUTED)
    room = Box(inner.x, inner.y + 16, inner.width, inner.height - 16)
    size = min(room.width / max(circuit.depth, 1), room.height / circuit.wires, 30)
    area = room.centred(size * circuit.depth, size * circuit.wires)
    heights = [area.y + (wire + 0.5) * size for wire in range(circuit.wires)]
    for y in heights:
        canvas.rect(Box(room.x, y - 0.75, room.width, 1.5), LINE)
    for column, operations in enumerate(circuit.schedule.columns):
        x = area.x + (column + 0.5) * size
        for each in operations:
            canvas.line((x, heights[min(each.wires)]), (x, heights[max(each.wires)]), TEXT, 1.6)
            for wire, on in each.controls:
                draw_face(canvas, Control(on, 1), (x, heights[wire]), 0.8 * size, RESTING)
            for wire in each.targets:
                if isinstance(each.action, Gate):
                    draw_face(
                        canvas, block_of(each.action), (x, heights[wire]), 0.9 * size, RESTING
                    )
                else:
                    canvas.text("×", (x, heights[wire]), 0.7 * size, align="centre", bold=True)
