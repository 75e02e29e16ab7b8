"""A board that reacts: its ghost shows what would merge, and its meter the odds and the stake."""

from dataclasses import replace

import esper

from engine import TICKS_PER_SECOND
from engine.circuit.analysis import marginal, wire_count
from engine.ecs import World
from engine.gfx import Box, Canvas
from engine.gfx.canvas import kept
from engine.gfx.theme import ACCENT, DANGER, MUTED, TEXT, fade
from engine.saves.settings import settings
from engine.ui.animations import Animations
from games.quantris.model import Board, Deal, Falling, Objective, Placement, State, Tally
from games.quantris.model.arcade import Bet, Cascade, Chained, Reactive
from games.quantris.model.blocks import Hidden, Transform
from games.quantris.model.versus import Crossfire, Stray
from games.quantris.view import faces
from games.quantris.view.arcade.effects import (
    ARCADE_ANIMATIONS,
    draw_bits,
    label,
    link_colour,
    span,
)
from games.quantris.view.arcade.outlook import Outlook, best_odds, odds_colour, offer, outlook
from games.quantris.view.board import BoardView
from games.quantris.view.effects import ANIMATIONS
from games.quantris.view.layout import Layout
from games.quantris.view.readout import percent

_THREAT = faces.Style(body=0.18, edge=0.9, colour=DANGER)
_THREAT_SIZE = 0.6


class ArcadeBoard(BoardView):
    """`spheres` is for a board with room for them. Any board has a column of chances."""

    def __init__(self, world: World, *, spheres: bool = True) -> None:
        super().__init__(world)
        self.effects = Animations(ANIMATIONS | ARCADE_ANIMATIONS)
        self.spheres = spheres
        self.last_chain: list[Chained] = []
        world.listeners.append(self._note)

    def _note(self, event: object) -> None:
        if isinstance(event, Chained):
            self.last_chain = [*self.last_chain[: event.link - 1], event]

    @property
    def outlook(self) -> Outlook | None:
        if not (self.aids and (ghost := self.ghost)) or ghost[0].is_meter:
            return None
        world = self.world
        return outlook(world.resource(State), *ghost, world.resource(Reactive).identities)

    @property
    def bet(self) -> Bet | None:
        """On offer to the falling meter, or taken by one that has yet to read."""
        world, ghost, cascade = self.world, self.ghost, self.world.find(Cascade)
        cell = ghost[1][:2] if ghost and ghost[0].is_meter else cascade and cascade.meter
        if not (cell and (objective := world.resource(Deal).objective)):
            return None
        return offer(world.resource(State), cell, objective, world.resource(Tally).level)

    def draw(self, canvas: Canvas, layout: Layout, hinted: Placement | None) -> None:
        self.draw_wires(canvas, layout)
        self._draw_threats(canvas, layout)
        ghost, ahead, bet = self.ghost, self.outlook, self.bet
        if ghost and hinted:
            for cell in ghost[0].cells(hinted):
                canvas.rect(layout.area(*cell).inset(-2), ACCENT, 0.2 * layout.cell, stroke=3)
        if bet:
            for cell in bet.cone:
                canvas.rect(layout.area(*cell), fade(odds_colour(bet.chance), 0.22))
        if ahead:
            edge = self.world.resource(Board).columns
            inside = {cell: face for cell, face in ahead.blocks.items() if cell[0] < edge}
            faces.draw_blocks(canvas, inside, layout.board[:2], layout.cell, faces.GHOST)
        self.draw_blocks(canvas, layout)
        self._mark_strays(canvas, layout)
        if ahead:
            self._draw_outlook(canvas, layout, ahead)
        if bet:
            self._draw_bet(canvas, layout, bet)
        self.effects.draw(canvas, layout)
        if self.aids or self.world.score.over:
            if self.spheres:
                self.draw_gauges(canvas, layout, "Chance of 1", self.readout)
            if ahead or not self.spheres:
                now, objective = self.world.resource(State), self.world.resource(Deal).objective
                _draw_chances(canvas, layout.then, now, ahead, objective)

    def _draw_outlook(self, canvas: Canvas, layout: Layout, ahead: Outlook) -> None:
        ink, size = link_colour(ahead.links), min(0.36 * layout.cell, 14)
        right, falling = span(layout, ahead.blocks).right + 8, self.world.resource(Falling)
        # Labels make way for the piece as it comes near.
        if (piece := span(layout, falling.tile.blocks(falling.where))).x < right + 9 * size:
            right = piece.right + 8
        for identity, blocks in ahead.reacting:
            box = span(layout, blocks)
            canvas.rect(box.inset(-1), ink, 0.18 * layout.cell, stroke=2)
            label(canvas, layout, identity, (max(right, box.right + 8), box.centre[1]), ink, size)
        words = f"Chain of {ahead.links}: +{ahead.points * self.world.resource(Tally).level:,}"
        if ahead.overflows or ahead.links > 1:
            words, ink = ("✗ Over the edge", DANGER) if ahead.overflows else (words, ink)
            box = span(layout, ahead.blocks)
            y = box.bottom if box.y < layout.board.centre[1] else box.y
            label(canvas, layout, words, (right, y + (6 if y == box.bottom else -6)), ink, size)

    def _draw_bet(self, canvas: Canvas, layout: Layout, bet: Bet) -> None:
        size, ink = len(bet.chances).bit_length() - 1, odds_colour(bet.chance)
        box = layout.area(*bet.cell, 1, size)
        if ghost := self.ghost:
            style = replace(faces.GHOST, colour=ink)
            faces.draw_blocks(
                canvas, ghost[0].blocks(ghost[1]), layout.board[:2], layout.cell, style
            )
        elif not settings().reduced_motion:
            # The dial spins through the outcomes that can come, and gives nothing away.
            possible = bet.chances.nonzero()[0]
            shown = possible[self.world.clock.now // 5 % len(possible)]
            draw_bits(canvas, layout, bet.cell, format(shown, f"0{size}b")[::-1], TEXT)
        words = f"{percent(bet.chance)} for +{bet.points:,}" if bet.chance else "✗ Sure to miss"
        label(canvas, layout, words, (box.right + 8, box.centre[1]), ink)

    def _draw_threats(self, canvas: Canvas, layout: Layout) -> None:
        """Errors queue at the end of their wires, faint until they are ready to land."""
        fire, board = self.world.find(Crossfire), self.world.resource(Board)
        if not fire:
            return
        for wire in sorted({threat.wire for threat in fire.incoming}):
            queue = [threat for threat in fire.incoming if threat.wire == wire]
            for place, threat in enumerate(reversed(queue)):
                wait = max(threat.due - self.world.clock.now, 0) / TICKS_PER_SECOND
                style = replace(_THREAT, opacity=round(max(1 - wait / 5, 0.4), 1))
                at = layout.centre(board.columns - 0.85 - place * _THREAT_SIZE, wire)
                faces.draw_face(canvas, threat.gate, at, _THREAT_SIZE * layout.cell, style)

    def _mark_strays(self, canvas: Canvas, layout: Layout) -> None:
        with self.world.active():
            strays = esper.get_components(Transform, Stray)
            places = [at for entity, (at, _) in strays if not esper.has_component(entity, Hidden)]
        for at in places:
            canvas.rect(layout.area(at.column + 0.3, at.wire + 0.84, 0.4, 0.06), DANGER, 1)


@kept
def _draw_chances(
    canvas: Canvas, box: Box, now: State, ahead: Outlook | None, objective: Objective | None
) -> None:
    """Each wire's chance of 1, and the wanted bits beside the wires likeliest to give them."""
    wires, shown = wire_count(now.vector), ahead or now
    row, heading = box.height / wires, "If dropped" if ahead else "Now"
    canvas.text(heading, (box.x + 30, box.y - 12), 11, MUTED, align="centre")
    for wire in range(wires):
        chance, before = (percent(marginal(it.vector, [wire])[1]) for it in (shown, now))
        ink = TEXT if chance != before else fade(MUTED, 0.8)
        at = (box.x + 42, box.y + (wire + 0.5) * row)
        canvas.text(chance, at, 12, ink, align="right", bold=chance != before)
    if objective:
        odds, top = best_odds(shown, objective)
        if (ink := odds_colour(odds)) != DANGER:
            mark = Box(box.x + 46, box.y + (top + 0.15) * row, 15, (objective.size - 0.3) * row)
            canvas.rect(mark, fade(ink, 0.2), 5)
            for place, bit in enumerate(objective.label):
                at = (mark.centre[0], box.y + (top + place + 0.5) * row)
                canvas.text(bit, at, 12, ink, align="centre", bold=True)
