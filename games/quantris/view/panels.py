"""The panels under the board: the objective, the coming pieces, and bar charts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from engine.circuit.analysis import bits
from engine.circuit.gates import Reals
from engine.gfx import Box, Canvas, text_width
from engine.gfx.canvas import kept
from engine.gfx.theme import ACCENT, LINE, MUTED, RAISED, TEXT, WARNING, Colour
from engine.ui import widgets
from games.quantris.model import TOLERANCE, Deal, Objective, Verdict
from games.quantris.model.rules import Hold
from games.quantris.view.faces import RESTING, draw_tile
from games.quantris.view.gauges import draw_dial
from games.quantris.view.layout import Layout
from games.quantris.view.readout import explain_phases, name_wires, percent, phases


def panel(canvas: Canvas, box: Box) -> Box:
    """A rule along the top, and no ground to compete with the board. Returns the room inside."""
    canvas.rect(box._replace(height=1), RAISED)
    return Box(box.x + 6, box.y + 8, box.width - 12, box.height - 12)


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
    *,
    first: int | None = 0,
    dials: Mapping[int, tuple[complex, complex]] | None = None,
) -> float:
    """Two named sets of chances side by side. Returns the first's share that is left out.

    `first` is the wire of the first bit, if that is known. `dials` has both phases, by outcome.
    """
    size = len(outlined[1]).bit_length() - 1
    # The key stands in a margin on the left, so that the bars have the height.
    key, box = box, Box(box.x + 80, box.y, box.width - 80, box.height)
    # Long outcomes are written on several lines, to leave room for more bars.
    lines = -(-size // 6)
    digits, type_size = -(-size // lines), 11 if lines == 1 else 9
    most = max(int(box.width // max(text_width("0" * digits, type_size) + 8, 26)), 1)
    # What was found only breaks ties, or lucky samples would be the ones on show.
    shown = likeliest(outlined[1] + (filled[1] > TOLERANCE if filled else 0) * 1e-8, most)
    slot = min(box.width / len(shown), 96)
    left, floor = box.centre[0] - slot * len(shown) / 2, box.bottom - 6 - 10 * lines
    width = min(0.4 * slot, 30)
    radius = min(width / 2, box.height / 8) if dials else 0
    tall = floor - box.y - (2 * radius + 16 if dials or box.height < 100 else 34)
    canvas.rect(Box(left, floor, slot * len(shown), 1), LINE)
    if size > 1:
        order = "Top wire first" if first is None else f"Wire {first} first"
        canvas.text(order, (key.x, floor + 10), 11, MUTED)
    if dials:
        canvas.text("Phase", (key.x, box.y + radius), 11, MUTED)
    for row, (series, ink, stroke) in enumerate(((outlined, TEXT, 1.3), (filled, colour, 0))):
        if series is None:
            continue
        (name, chances), y = series, floor - 26 + 16 * row
        canvas.rect(Box(key.x, y - 5, 10, 10), ink, 2, stroke=stroke)
        canvas.text(name, (key.x + 15, y), 11, MUTED)
        for place, (_, index) in enumerate(shown):
            height = tall * min(chances[index] / top, 1)
            x = left + (place + 0.5) * slot + ((row - 0.5) * (width + 2) if filled else 0)
            canvas.rect(Box(x - width / 2, floor - height, width, height), ink, 2, stroke=stroke)
            if slot > 46 and chances[index] > TOLERANCE:
                at = (x, floor - height - 7)
                canvas.text(percent(chances[index]), at, 9, ink, align="centre")
            if dials and index in dials and chances[index] > TOLERANCE:
                draw_dial(canvas, (x, box.y + radius), radius, dials[index][row], ink)
    for place, (label, _) in enumerate(shown):
        for line in range(lines):
            at = (left + (place + 0.5) * slot, floor + 10 + 10 * line)
            canvas.text(label[line * digits :][:digits], at, type_size, align="centre")
    return 1 - float(sum(outlined[1][index] for _, index in shown))


@kept
def draw_objective(canvas: Canvas, box: Box, objective: Objective, found: Verdict | None) -> None:
    inner = panel(canvas, box)
    words = inner._replace(width=inner.width * 0.47)
    x = inner.x + canvas.text("Objective", (inner.x, inner.y + 12), 13, MUTED) + 10
    rule, ink = ("Phase counts", WARNING) if objective.phase else ("Any phase", MUTED)
    room = words.right - x - text_width(rule, 11) - 10
    x += canvas.text(objective.label, (x, inner.y + 11), 22, ACCENT, bold=True, width=room)
    canvas.text(rule, (x + 10, inner.y + 13), 11, ink)
    colour, status = ACCENT if found and found.passed else WARNING, ""
    if found:
        status = f"{'✓ Met' if found.passed else '✗ Not met'} on {name_wires(found)}"
        if objective.phase:
            status += f", fidelity {percent(1 - found.miss)}"
        canvas.text(status, (inner.x, inner.bottom - 7), 12, colour, bold=True)
    about = Box(inner.x, inner.y + 26, words.width, min(inner.height - 41, 56))
    if fault := found and explain_phases(found):
        # In a low panel, what is wrong takes the place of what is wanted.
        used = fitted(canvas, objective.about, about, 13) if inner.height > 100 else 0
        below = Box(inner.x, about.y + used, about.width, inner.height - 41 - used)
        fitted(canvas, f"The chances are right, but {fault}.", below, 13, WARNING)
    else:
        fitted(canvas, objective.about, about, 13)
    chart = Box(words.right + 16, inner.y, inner.width - words.width - 16, inner.height)
    actual = (name_wires(found).capitalize(), found.chances) if found else None
    known = objective.phase and not (found and found.density is None)
    dials = phases(objective, found) if known else None
    target, first = ("Target", objective.chances), found.wire if found else None
    draw_bars(canvas, chart, target, actual, colour, first=first, dials=dials)


def draw_queue(canvas: Canvas, box: Box, this: Deal, hold: Hold | None, *, aids: bool) -> None:
    inner = panel(canvas, box)
    if hold:
        slot = Box(inner.right - 72, inner.y, 72, inner.height)
        canvas.text("Hold", (slot.x - 36, inner.y + 12), 13, MUTED)
        widgets.keycaps(canvas, [canvas.key_names.get("C", "C")], (slot.x - 36, inner.y + 34))
        canvas.rect(Box(slot.x - 46, inner.y + 4, 1, inner.height - 8), RAISED)
        if hold.tile:
            draw_tile(canvas, hold.tile, slot, 24, replace(RESTING, opacity=1 - 0.6 * hold.used))
        inner = inner._replace(width=inner.width - 124)
    canvas.text("Next" if this.queue else "Meter", (inner.x, inner.y + 12), 13, MUTED)
    room = Box(inner.x + 62, inner.y + 2, inner.width - 62, inner.height - 2)
    if not this.queue:
        words = "The meter measures the wires that it lands on."
        if not this.last:
            words += " If they pass, all to its left clears and a new round begins."
        fitted(canvas, words, room, 13, MUTED)
        return
    left = len(this.queue) - 1
    ink = MUTED if left > 2 else TEXT
    for row, words in enumerate(("Meter", f"after {left}" if left else "next")):
        canvas.text(words, (inner.x, inner.bottom - 23 + 16 * row), 12, ink, bold=left <= 2)
    if aids:
        shown = this.queue[: this.preview]
        for slot, tile in zip(_slots(room, max(len(shown), 3)), shown, strict=False):
            draw_tile(canvas, tile, slot, 34 if tile.shape.size < 3 else 26)
    else:
        fitted(canvas, "The aids are off. A brings them back.", room, 13, MUTED)


def _slots(room: Box, count: int) -> Sequence[Box]:
    width = room.width / count
    return [room._replace(x=room.x + place * width, width=width - 8) for place in range(count)]


def draw_heading(
    canvas: Canvas, layout: Layout, title: str, words: str, ink: Colour = MUTED
) -> None:
    x, y = layout.header.x, layout.header.centre[1]
    x += canvas.text(title, (x, y), 22, bold=True, width=420) + 24
    canvas.text(words, (x, y + 1), 14, ink)
