"""What a run comes to: each wire's sphere, the amplitudes, the classical bits, and shots."""

from functools import lru_cache, partial

import numpy as np

from engine.circuit.analysis import bits
from engine.gfx import Box, Canvas, text_width
from engine.gfx.theme import ACCENT, GROUND, LINE, MUTED, RAISED, TEXT, WARNING, fade
from engine.ui import Host, Hotspot, Hotspots, widgets
from games.quantris.model import TOLERANCE
from games.quantris.model.stepping import Moment
from games.quantris.view.gauges import draw_amplitude, draw_gauges
from games.quantris.view.panels import panel
from games.quantris.view.readout import Readout, percent
from games.quantris.view.sandbox.desk import SHOTS, Desk
from games.quantris.view.sandbox.symbols import bit_name

# Finding ties tries every pair of wires, which beyond this many would hold up a frame.
_MOST_TIED = 10
_HEADING = 30


@lru_cache(maxsize=1)
def _largest(readout: Readout) -> list[int]:
    weights = np.abs(readout.vector) ** 2
    order = np.argsort(-weights.round(12), kind="stable")
    return list(order[: int((weights > TOLERANCE**2).sum())].tolist())


def draw_spheres(canvas: Canvas, box: Box, desk: Desk) -> None:
    view = desk.view
    canvas.text("Chance of 1 at ↔", (box.right - 22, box.y - 11), 11, MUTED, align="right")
    if desk.shown:
        readout, wires = desk.shown[1], range(view.wires)
        area = box._replace(y=view.level(-0.5), height=view.row * view.wires)
        radius, dimmed = min(0.44 * view.row, 26), () if desk.ready else wires
        with canvas.clip(box):
            tied = view.wires <= _MOST_TIED
            draw_gauges(canvas, area, radius, readout, readout.blochs, dimmed, tied=tied)


class Results:
    """The three panels below the circuit. A tap or the wheel turns the pages of each."""

    def __init__(self, desk: Desk, hotspots: Hotspots) -> None:
        self._desk, self._hotspots = desk, hotspots
        self._pages = {"amplitudes": 0, "bits": 0, "shots": 0}

    def draw(self, canvas: Canvas, row: Box, host: Host) -> None:
        desk = self._desk
        left = row._replace(width=0.41 * row.width)
        middle = row._replace(x=left.right + 14, width=0.25 * row.width)
        right = row._replace(x=middle.right + 14, width=row.right - middle.right - 14)
        amplitudes, classical = panel(canvas, left), panel(canvas, middle)
        if desk.shown:
            self._draw_amplitudes(canvas, amplitudes, *desk.shown)
            self._draw_bits(canvas, classical, desk.shown[0])
        if not desk.ready:
            canvas.rect(left._replace(width=middle.right - left.x).inset(0, 1), fade(GROUND, 0.7))
            bar = left.centred(180, 6)
            widgets.bar(canvas, bar, desk.walk.reached / max(desk.cursor, 1), ACCENT)
        self._draw_shots(canvas, panel(canvas, right), host)

    def _turn(self, name: str, pages: float) -> None:
        self._pages[name] += round(pages)

    def _page(self, canvas: Canvas, name: str, box: Box, count: int, length: int) -> range:
        pages = max(-(-count // length), 1)
        self._pages[name] %= pages
        first = self._pages[name] * length
        shown = range(first, min(first + length, count))
        if pages > 1:
            words = f"{first + 1:,}–{shown.stop:,} of {count:,} ›"
            canvas.text(words, (box.right, box.bottom - 3), 10, MUTED, align="right")
            body = box._replace(y=box.y + _HEADING, height=box.height - _HEADING)
            turn = partial(self._turn, name)
            tip = ((), f"Tap or scroll for more {name}.")
            self._hotspots.add(name, Hotspot(body, partial(turn, 1), tip, lambda by: turn(-by)))
        return shown

    def _heading(self, canvas: Canvas, box: Box, words: str, label: str, spot: Hotspot) -> None:
        canvas.text(words, (box.x, box.y + 10), 13, bold=True, width=spot.box.x - box.x - 4)
        self._hotspots.button(canvas, label, spot)

    def _flip_order(self) -> None:
        self._desk.qiskit_order = not self._desk.qiskit_order

    def _draw_amplitudes(self, canvas: Canvas, box: Box, moment: Moment, readout: Readout) -> None:
        desk, order = self._desk, _largest(readout)
        wires, step = desk.view.wires, -1 if desk.qiskit_order else 1
        label = "Wire 0 last, as in Qiskit" if desk.qiskit_order else "Wire 0 first"
        tip = ((), "The order in which wires and bits are written. Tap for the other.")
        spot = Hotspot(Box(box.right - 160, box.y - 3, 160, 26), self._flip_order, tip)
        self._heading(canvas, box, "Amplitudes, largest first", label, spot)
        width = max(text_width("0" * wires, 12) + 50, 116)
        columns, rows = int(box.width // width), int((box.height - _HEADING - 8) // 29)
        shown = self._page(canvas, "amplitudes", box, len(order), columns * rows)
        for place, index in enumerate(order[shown.start : shown.stop]):
            at = (box.x + place // rows * box.width / columns + 12, box.y + 43 + place % rows * 29)
            draw_amplitude(canvas, at, bits(index, wires)[::step], moment.state[index])

    def _draw_bits(self, canvas: Canvas, box: Box, moment: Moment) -> None:
        desk = self._desk
        if not (desk.measures or moment.collapses):
            canvas.text("Classical bits", (box.x, box.y + 10), 13, bold=True)
            words = "A meter on a wire reads it into a bit, on which later gates can depend."
            canvas.paragraph(words, (box.x, box.y + _HEADING), box.width, 12, MUTED)
            return
        tip = (["R"], "Run it again, with new luck at each measurement.")
        spot = Hotspot(Box(box.right - 84, box.y - 3, 84, 26), desk.roll, tip)
        self._heading(canvas, box, "Classical bits", "Roll again", spot)
        odds = percent(moment.chance) if moment.chance >= 0.005 else "under 1%"
        words = f"Run {desk.rolls}, chance {odds}" if moment.collapses else "Nothing measured yet"
        canvas.text(words, (box.x, box.bottom - 3), 11, MUTED)
        across, count = int(box.width // 44), desk.schedule.bits
        for place, index in enumerate(self._page(canvas, "bits", box, count, 2 * across)):
            bit = count - 1 - index if desk.qiskit_order else index
            x, y = box.x + place % across * 44 + 20, box.y + 41 + place // across * 42
            value, known = moment.bits >> bit & 1, moment.written >> bit & 1
            canvas.rect(Box(x - 13, y - 12, 26, 24), WARNING if value else RAISED, 5)
            ink = GROUND if value else TEXT if known else LINE
            canvas.text(str(value), (x, y), 15, ink, align="centre", bold=True)
            name = bit_name(desk.schedule, bit)
            canvas.text(name, (x, y + 20), 10, MUTED, align="centre", width=43)

    def _order(self) -> str:
        desk, step = self._desk, -1 if self._desk.qiskit_order else 1
        if not desk.measures:
            return f"Every wire measured, wire 0 {'first' if step > 0 else 'last'}"
        ends = [sorted({each.bits[0], each.bits[-1]})[::step] for each in desk.schedule.registers]
        names = ["…".join(bit_name(desk.schedule, bit) for bit in pair) for pair in ends]
        return f"Order: {' '.join(names[::step])}"

    def _spell(self, outcome: str) -> str:
        desk = self._desk
        if desk.measures:
            registers = desk.schedule.registers
            outcome = " ".join(outcome[each.bits.start : each.bits.stop] for each in registers)
        return outcome[::-1] if desk.qiskit_order else outcome

    def _draw_shots(self, canvas: Canvas, box: Box, host: Host) -> None:
        desk = self._desk
        tip = (["S"], f"Run the whole circuit {SHOTS:,} times, and count the outcomes.")
        spot = Hotspot(Box(box.right - 84, box.y - 3, 84, 26), partial(desk.sample, host), tip)
        label = "Sampling…" if desk.sampling else "Sample"
        self._heading(canvas, box, f"{SHOTS:,} shots of the whole circuit", label, spot)
        canvas.text(self._order(), (box.x, box.bottom - 3), 11, MUTED, width=box.width - 84)
        if not desk.counts:
            words = "This circuit takes a while to sample, so it waits to be asked."
            canvas.paragraph(words, (box.x, box.y + _HEADING), box.width, 12, MUTED)
            return
        counts, rows = list(desk.counts.items()), int((box.height - _HEADING - 8) // 15)
        indent = min(text_width("0" * len(self._spell(counts[0][0])), 11) + 8, box.width - 70)
        columns = 2 if len(counts) > rows and indent < 62 else 1
        if len(counts) > rows * columns:
            counts.sort(key=lambda count: -count[1])
        width, most = box.width / columns, max(desk.counts.values())
        for place, index in enumerate(
            self._page(canvas, "shots", box, len(counts), rows * columns)
        ):
            x, y = box.x + place // rows * width, box.y + _HEADING + 5 + place % rows * 15
            outcome, count = counts[index]
            canvas.text(self._spell(outcome), (x, y), 11, width=indent)
            length = max((width - indent - 40) * count / most, 1)
            canvas.rect(Box(x + indent, y - 5, length, 10), ACCENT, 2)
            canvas.text(str(count), (x + indent + length + 5, y), 10, MUTED)
