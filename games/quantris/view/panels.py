"""The panels under the board: the objective, the coming pieces, and bar charts."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.circuit.analysis import bits
from engine.circuit.gates import Reals
from engine.gfx import Box, Canvas, text_width
from engine.gfx.theme import ACCENT, LINE, MUTED, PANEL, TEXT, WARNING, Colour
from engine.ui import widgets
from games.quantris.model import TOLERANCE, Deal, Objective, Verdict
from games.quantris.model.rules import Hold
from games.quantris.view.faces import RESTING, draw_tile
from games.quantris.view.layout import Layout
from games.quantris.view.readout import name_wires, percent


def panel(canvas: Canvas, box: Box) -> Box:
    """A plain ground, with no outline to double its cost. Returns the room inside."""
    canvas.rect(box, PANEL, 10)
    return box.inset(16, 10)


def fitted(canvas: Canvas, text: str, box: Box, size: float, colour: Colour = TEXT) -> float:
    """A paragraph in the largest type up to `size` that fits its box. Returns its height."""
    while size > 8 and widgets.paragraph_height(text, box.width, size) > box.height:
        size -= 1
    return canvas.paragraph(text, box[:2], box.width, size, colour)


def likeliest(weights: Reals, most: int) -> list[tuple[str, int]]:
    """Outcomes with their indices, in reading order: all if they fit, or else the heaviest."""
    order = np.argsort(-weights.round(9), kind="stable")[:most]
    if len(weights) > most:
        order = order[weights[order] > TOLERANCE**2]
    return sorted((bits(int(index), len(weights).bit_length() - 1), int(index)) for index in order)


def draw_bars(
    canvas: Canvas,
    box: Box,
    outlined: tuple[str, Reals],
    filled: tuple[str, Reals] | None,
    colour: Colour,
    top: float = 1,
) -> float:
    """Two named sets of chances side by side. Returns the first's share that is left out."""
    size = len(outlined[1]).bit_length() - 1
    # Long outcomes are written on several lines, to leave room for more bars.
    lines = -(-size // 6)
    digits, type_size = -(-size // lines), 11 if lines == 1 else 9
    most = max(int(box.width // max(text_width("0" * digits, type_size) + 8, 26)), 1)
    # What was found only breaks ties, or lucky samples would be the ones on show.
    shown = likeliest(outlined[1] + (filled[1] > TOLERANCE if filled else 0) * 1e-8, most)
    slot = min(box.width / len(shown), 96)
    left, floor = box.centre[0] - slot * len(shown) / 2, box.bottom - 6 - 10 * lines
    width, tall = min(0.4 * slot, 30), floor - box.y - 34
    canvas.rect(Box(box.x, floor, box.width, 1), LINE)
    x = box.x
    for offset, series, ink, stroke in ((-width - 1, outlined, TEXT, 1.3), (1, filled, colour, 0)):
        if series is None:
            continue
        name, chances = series
        canvas.rect(Box(x, box.y + 3, 10, 10), ink, 2, stroke=stroke)
        x += canvas.text(name, (x + 15, box.y + 8), 11, MUTED) + 28
        for place, (_, index) in enumerate(shown):
            height = tall * min(chances[index] / top, 1)
            edge = left + (place + 0.5) * slot + (offset if filled else -width / 2)
            canvas.rect(Box(edge, floor - height, width, height), ink, 2, stroke=stroke)
            if slot > 52 and chances[index] > TOLERANCE:
                at = (edge + width / 2, floor - height - 7)
                canvas.text(percent(chances[index]), at, 9, ink, align="centre")
    for place, (label, _) in enumerate(shown):
        for line in range(lines):
            at = (left + (place + 0.5) * slot, floor + 10 + 10 * line)
            canvas.text(label[line * digits :][:digits], at, type_size, align="centre")
    return 1 - float(sum(outlined[1][index] for _, index in shown))


def draw_objective(canvas: Canvas, box: Box, objective: Objective, found: Verdict | None) -> None:
    inner = panel(canvas, box)
    words = inner._replace(width=inner.width * 0.44)
    x = inner.x + canvas.text("Objective", (inner.x, inner.y + 14), 13, MUTED) + 10
    room = words.right - x
    canvas.text(objective.label, (x, inner.y + 13), 24, ACCENT, bold=True, width=room)
    fitted(canvas, objective.about, Box(inner.x, inner.y + 32, words.width, 42), 13)
    rule = "Phase counts: judged by fidelity" if objective.phase else "Phases are ignored"
    ink = WARNING if objective.phase else MUTED
    canvas.text(rule, (inner.x, inner.bottom - 28), 11, ink, width=words.width)
    colour = ACCENT if found and found.passed else WARNING
    if found:
        status = f"{'✓ Met' if found.passed else '✗ Not met'} on {name_wires(found)}"
        if objective.phase:
            status += f", fidelity {percent(1 - found.miss)}"
        canvas.text(status, (inner.x, inner.bottom - 9), 12, colour, bold=True)
    chart = Box(words.right + 22, inner.y, inner.width - words.width - 22, inner.height)
    actual = (name_wires(found).capitalize(), found.chances) if found else None
    draw_bars(canvas, chart, ("Target", objective.chances), actual, colour)


def draw_queue(canvas: Canvas, box: Box, this: Deal, hold: Hold | None, *, aids: bool) -> None:
    inner = panel(canvas, box)
    left = len(this.queue) - 1
    if left >= 0:
        words = f"Meter after {left} more" if left else "Meter next"
        ink = MUTED if left > 2 else TEXT
        canvas.text(words, (inner.right, inner.y + 12), 13, ink, align="right", bold=left <= 2)
    slots = _slots(inner, max(this.preview - 1, 3) + bool(hold))
    if hold:
        slot, *slots = slots
        used = canvas.text("Hold", (inner.x, inner.y + 12), 13, MUTED)
        widgets.keycaps(canvas, ["C"], (inner.x + used + 8, inner.y + 12))
        canvas.rect(Box(slot.right + 3, inner.y + 4, 1, inner.height - 8), LINE)
        if hold.tile:
            draw_tile(canvas, hold.tile, slot, 24, replace(RESTING, opacity=1 - 0.6 * hold.used))
    x = slots[0].x + 8 * bool(hold)
    canvas.text("Next" if this.queue else "Meter", (x, inner.y + 12), 13, MUTED)
    if not this.queue:
        words = "The meter measures the wires that it lands on."
        words += " If they pass, all to its left clears and a new round begins." * (not this.last)
        fitted(canvas, words, slots[0]._replace(x=x, width=inner.right - slots[0].x - 8), 13, MUTED)
    elif aids:
        for slot, tile in zip(slots, this.queue[: this.preview], strict=False):
            draw_tile(canvas, tile, slot, 34 if tile.shape.size < 3 else 26)
    else:
        at = (slots[0].x + 8, inner.centre[1] + 10)
        canvas.text("The aids are off. A brings them back.", at, 13, MUTED)


def _slots(inner: Box, count: int) -> Sequence[Box]:
    width = inner.width / count
    return [
        Box(inner.x + place * width, inner.y + 28, width - 8, inner.height - 30)
        for place in range(count)
    ]


def draw_heading(
    canvas: Canvas, layout: Layout, title: str, words: str, ink: Colour = MUTED
) -> None:
    x, y = layout.header.x, layout.header.centre[1]
    x += canvas.text(title, (x, y), 22, bold=True, width=420) + 24
    canvas.text(words, (x, y + 1), 14, ink)
