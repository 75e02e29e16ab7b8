"""The Bloch dial of the whole wave, beside the course. It reads the active world."""

import esper

from engine.gfx import Box, Canvas
from engine.gfx.bloch import draw_sphere, project
from engine.gfx.theme import GROUND, MUTED, PANEL
from games.picoputt.model.components import Hole
from games.picoputt.view.spin.inks import POLES, Bloch, describe, named_colour, spin_colour

HEIGHT = 118
_RADIUS = 31


def draw_dial(canvas: Canvas, rail: Box, bloch: Bloch) -> None:
    """At the top of a rail. A ring marks the spin that the hole wants."""
    box, ink = rail._replace(height=HEIGHT - 6), spin_colour(bloch)
    x, y = at = (box.centre[0], box.y + 54)
    canvas.rect(box, PANEL, 10)
    canvas.text("Spin", (x, box.y + 12), 11, MUTED, align="centre")
    canvas.circle(at, _RADIUS, GROUND)
    draw_sphere(canvas, at, _RADIUS, bloch, ink)
    for _, hole in esper.get_component(Hole):
        if hole.spin:
            u, v = project(*POLES[hole.spin])
            wanted = (x + _RADIUS * u, y + _RADIUS * v)
            canvas.circle(wanted, 6.5, named_colour(hole.spin), stroke=1.5)
    canvas.text(describe(bloch), (x, box.bottom - 14), 13, ink, align="centre", bold=True)
