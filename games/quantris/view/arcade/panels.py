"""What lies around a board that reacts: the meter's bet, lives, identities, and the primer."""

import re
from collections.abc import Sequence

from engine.circuit import STANDARD_GATES
from engine.circuit.formats.notation import read_grid
from engine.gfx import Box, Canvas, Spot
from engine.gfx.canvas import kept
from engine.gfx.theme import ACCENT, DANGER, LINE, MUTED, TEXT
from engine.ui import Notice, widgets
from games.quantris.model import Deal, State
from games.quantris.model.arcade import LIVES, Chained, Lives, multiplier
from games.quantris.view.arcade.board import ArcadeBoard
from games.quantris.view.arcade.effects import link_colour
from games.quantris.view.arcade.outlook import best_odds, odds_colour
from games.quantris.view.faces import FALLING, RESTING, draw_blocks
from games.quantris.view.panels import fitted, panel
from games.quantris.view.readout import percent

# Runs, and what each becomes.
EXAMPLES = {
    "Twins cancel": ("H H", "."),
    "or fuse": ("S S", "Z"),
    "Sandwiches fuse": ("H Z H", "X"),
    "Even round a control": (". Cv .\nH Z H", "Cv\nX"),
}
CHAIN_EXAMPLE = ("X H Z H", "X X", ".")
CHAINS = (
    "What is left slides together and can react again. Each link of a chain pays three times "
    "the one before, so build from the left and hold the last gate back."
)
METER = (
    "After every eight pieces the meter really measures. A hit pays more the longer the odds, a "
    "miss costs one of three lives, and so does a stack that overflows. Reactions are true "
    "identities, so they never change the odds."
)


@kept
def draw_steps(canvas: Canvas, steps: tuple[str, ...], at: Spot, size: float) -> float:
    """Circuits in notation with arrows between, from a spot on their last wire. Returns the end."""
    x, y = at
    for place, step in enumerate(steps):
        wires, grid = read_grid(step, STANDARD_GATES)
        if place:
            canvas.arrow((x + 0.25 * size, y), (x + 0.85 * size, y), MUTED, 1.5)
            x += 1.1 * size
        width = size * (max(grid, default=(0, 0))[0] + 1)
        for wire in range(wires):
            canvas.rect(Box(x, y - wire * size - 0.75, width, 1.5), LINE)
        corner = (x, y - (wires - 0.5) * size)
        draw_blocks(canvas, grid, corner, size, FALLING if place else RESTING)
        x += width
    return x


def draw_lives(canvas: Canvas, board: ArcadeBoard, right: Spot) -> None:
    left = board.world.resource(Lives).left
    for life in range(max(LIVES, left)):
        at = (right[0] - 19 * (max(LIVES, left) - life - 1), right[1])
        canvas.text("♥", at, 17, DANGER if life < left else LINE, align="right")


def draw_meter(canvas: Canvas, box: Box, board: ArcadeBoard) -> None:
    """What the meter wants, and the odds of it."""
    world, inner = board.world, panel(canvas, box)
    if not (objective := world.resource(Deal).objective):
        return
    x = inner.x + canvas.text("Meter wants", (inner.x, inner.y + 13), 13, MUTED) + 10
    canvas.text(objective.label, (x, inner.y + 12), 22, ACCENT, bold=True)
    if board.spheres:
        draw_lives(canvas, board, (inner.right, inner.y + 12))
    rows, pitch = [], min((inner.height - 20) / 3, 26)
    if bet := board.bet:
        rows = [("Odds here", bet.chance)]
        words = f"Stake {bet.stake:,} × {1 / bet.chance:.3g} = {bet.points:,}" if bet.chance else ""
        at = (inner.x, inner.y + 15 + 2 * pitch)
        canvas.text(words or "Look for better odds.", at, 14, odds_colour(bet.chance), bold=True)
    elif board.aids and world.resource(Deal).queue:
        rows = [("Best odds", best_odds(world.resource(State), objective)[0])]
        if ahead := board.outlook:
            rows.append(("If dropped", best_odds(ahead, objective)[0]))
    for place, (name, chance) in enumerate(rows):
        y, ink = inner.y + 15 + pitch * (place + 1), odds_colour(chance)
        canvas.text(name, (inner.x, y), 12, MUTED)
        widgets.bar(canvas, Box(inner.x + 72, y - 3, inner.width - 116, 6), chance, ink)
        canvas.text(percent(chance), (inner.right, y), 13, ink, align="right", bold=True)
    if objective.size > 1:
        at = (inner.x, inner.y + 15 + 3 * pitch)
        canvas.text("On neighbours, top wire first", at, 11, MUTED)


def draw_chain(canvas: Canvas, box: Box, chain: Sequence[Chained]) -> None:
    """The last chain, link by link, or until there is one what makes a reaction."""
    inner = panel(canvas, box)
    if not chain:
        for place, (words, steps) in enumerate([*EXAMPLES.items()][:3]):
            y = inner.y + (place + 0.5) * inner.height / 3
            canvas.text(words, (inner.x, y), 13, MUTED)
            draw_steps(canvas, steps, (inner.right - 126, y), 24)
        return
    hollow = any(re.search(r"\bA[A-Z]", it.identity) for link in chain for it in link.reactions)
    heading = "Last chain" + (". A is a hollow control" if hollow else "")
    canvas.text(heading, (inner.x, inner.y + 13), 13, MUTED, width=inner.width - 50)
    total = f"+{sum(link.points for link in chain):,}"
    canvas.text(total, (inner.right, inner.y + 13), 14, TEXT, align="right", bold=True)
    for place, link in enumerate(chain[-int((inner.height - 22) // 19) :]):
        y, ink = inner.y + 34 + 19 * place, link_colour(link.link)
        words = ",  ".join(reaction.identity for reaction in link.reactions)
        canvas.text(words, (inner.x, y), 13, ink, width=inner.width - 40)
        canvas.text(f"×{multiplier(link.link)}", (inner.right, y), 13, ink, align="right")


class Primer(Notice):
    """The rules in pictures, for a player who has yet to score."""

    def __init__(self, title: str) -> None:
        self._title = title

    def draw(self, canvas: Canvas) -> None:
        box = widgets.dialog(canvas, 820, 440)
        inner = box.inset(32, 24)
        heading = f"{self._title}: make the circuit simplify itself"
        canvas.text(heading, (inner.x, inner.y + 14), 22, ACCENT, bold=True)
        x = inner.x
        for words, steps in EXAMPLES.items():
            canvas.text(words, (x, inner.y + 60), 14, bold=True)
            x = draw_steps(canvas, steps, (x, inner.y + 128), 34) + 39
        canvas.text("Chains multiply", (inner.x, inner.y + 186), 14, bold=True)
        x = draw_steps(canvas, CHAIN_EXAMPLE, (inner.x, inner.y + 224), 34) + 24
        fitted(canvas, CHAINS, Box(x, inner.y + 190, inner.right - x, 66), 14, MUTED)
        canvas.text("The meter is a bet", (inner.x, inner.y + 282), 14, bold=True)
        fitted(
            canvas, METER, Box(inner.x, inner.y + 298, inner.width, inner.height - 324), 14, MUTED
        )
        widgets.hints(canvas, [(["ENTER"], "Play")], Box(box.x, box.bottom - 48, box.width, 36))
