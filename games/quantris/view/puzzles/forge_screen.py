"""What a board's screen gains when its puzzle has a bag, whoever is playing."""

from collections.abc import Sequence
from types import MappingProxyType

from engine import Undone
from engine.ecs import Action, World
from engine.gfx import Box, Canvas
from engine.gfx.theme import ACCENT, fade
from engine.ui import Pointer, widgets
from games.quantris.model import Falling, Placement, Puzzle, State, Tile
from games.quantris.model.events import Landed
from games.quantris.model.forge import Forge, Helped, cycled_to
from games.quantris.model.lookahead.advice import bag_order, plan_for, presses_for
from games.quantris.model.lookahead.shortest import Plan
from games.quantris.model.lookahead.solver import SearchLimitError
from games.quantris.model.slow_work import Work
from games.quantris.view.hint_and_rival import HINT_SECONDS_PER_FRAME, Hint, Job
from games.quantris.view.layout import Layout
from games.quantris.view.play_screen import BoardScreen
from games.quantris.view.puzzles import forge_panels
from games.quantris.view.readout import trials_of
from games.quantris.view.shown_input import Given

_TRAY = 180.0
_INPUT = Action("next input", ("I",), "Show the table's next input on the board")


class BagHint(Hint):
    """The first move of the shortest way on. It stands while the player looks through the bag."""

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._search: Job[Plan | str] | None = None

    def _forget(self, event: object) -> None:
        if isinstance(event, Landed | Undone):
            self._search = None

    def _plan(self) -> Work[Plan | str]:
        try:
            plan = yield from plan_for(self._world)
        except SearchLimitError:
            return "The bot finds no short way from here."
        return "What is left in the bag cannot do it." if plan is None else plan

    def ask(self) -> None:
        self._search = self._search or Job(self._plan())

    def update(self) -> None:
        if self._search:
            self._search.spend(2 * HINT_SECONDS_PER_FRAME)

    @property
    def move(self) -> tuple[Tile, Placement] | None:
        """Its piece may still be in the bag, so the screen draws it and there is no `goal`."""
        plan = self._search and self._search.result
        if plan and isinstance(plan, tuple):
            return plan[0].tile, plan[0].landing(self._world.resource(State).stack)
        return None

    @property
    def advice(self) -> tuple[str, list[str]] | None:
        if not (self._search and self._world.find(Falling)):
            return None
        if (plan := self._search.result) is None:
            return "The bot is thinking…", []
        if isinstance(plan, str):
            return f"{plan} Undo with U.", []
        if not (route := presses_for(self._world, plan)):
            return "The bot's piece has no room. Undo with U.", []
        words = (f"{len(plan)} more will do. " if plan else "") + "The bot would press"
        return words, [self._world.actions[action].keys[0] for action in route]


class ForgeScreen(BoardScreen):
    """With no bag it is a plain `BoardScreen`."""

    def __init__(self, world: World, *actions: Action) -> None:
        self.forge = world.find(Forge)
        self._inputs = [Given(each) for each in self.forge.behaviour.inputs] if self.forge else []
        # Only a screen that the player steers has actions of its own.
        super().__init__(world, *actions, *([_INPUT] if actions and len(self._inputs) > 1 else []))
        self.slots: dict[Tile, Box] = {}
        self.rows: list[Box] = []
        self.row = 0
        if self.forge:
            self.hint, self.tray = BagHint(world), _TRAY
            buttons = {name: pad for name, pad in self.buttons.items() if name != "fall"}
            self.buttons = MappingProxyType(buttons | {"next": "PAD_LB", _INPUT.name: "PAD_LEFT"})
            self._handlers[_INPUT.name] = lambda: self.show_row(self.row + 1)
            self.show_failing_row()

    def show_row(self, row: int) -> None:
        self.row = row % len(self._inputs)
        self.board_view.given = self._inputs[self.row]

    def show_failing_row(self) -> None:
        """All 0 would show nothing of a circuit of controls, so begin with what needs doing."""
        assert self.forge
        trials = trials_of(self.forge.behaviour, self.world.resource(State))
        self.show_row(next((at for at, it in enumerate(trials) if not it.verdict.passed), self.row))

    def on_pointer(self, pointer: Pointer) -> None:
        order = bag_order(self.world) if self.kept and pointer.kind == "press" else []
        for tile, slot in self.slots.items():
            if slot.holds(pointer.at) and tile in order:
                for _ in range(cycled_to(order, tile)[1]):
                    self.tap("next")
        for row, box in enumerate(self.rows):
            if pointer.kind == "press" and box.holds(pointer.at):
                self.show_row(row)
        super().on_pointer(pointer)

    def hints(self) -> Sequence[widgets.Hint]:
        row = super().hints()
        if not self.forge:
            return row
        own = [
            (["TAB"], "Next piece"),
            *([(["I"], "Next input")] if _INPUT in self.actions else []),
        ]
        return [*own, *(hint for hint in row if "LEFT" not in hint[0])]

    def draw_panels(self, canvas: Canvas, layout: Layout) -> None:
        if not (forge := self.forge):
            return super().draw_panels(canvas, layout)
        behaviour, kinds = forge.behaviour, list(dict.fromkeys(self.world.resource(Puzzle).tiles))
        measured = layout.area(0, behaviour.wire + 0.15, 0, behaviour.size - 0.3)
        canvas.rect(measured._replace(x=layout.board.right - 2, width=4), fade(ACCENT, 0.8), 2)
        bag, table, model = forge_panels.split(layout.panels, forge, len(kinds))
        order, helped = bag_order(self.world), bool(self.world.find(Helped))
        self.slots = forge_panels.draw_bag(canvas, bag, forge, kinds, order, helped)
        state = self.world.resource(State)
        aids = self.board_view.aids
        self.rows = forge_panels.draw_table(canvas, table, behaviour, state, aids, self.row)
        if isinstance(self.hint, BagHint) and (move := self.hint.move):
            self.board_view.draw_hint(canvas, layout, *move)
        if forge.model:
            forge_panels.draw_model(canvas, model, forge.model)
        return None
