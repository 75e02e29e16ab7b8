"""The screen on which a building puzzle is played."""

import math
from collections.abc import Sequence
from types import MappingProxyType

from engine import Command, Started, resource
from engine.ecs import Action, World
from engine.gfx import Canvas
from engine.gfx.theme import TEXT, WARNING, Colour
from engine.ui import Help, Pointer, key_hints, widgets
from games.picoputt.model.workshop import COMMANDS, RUN, Bench, Built, Fitting, Parts
from games.picoputt.systems.building import bag, left
from games.picoputt.systems.runs import shortfall
from games.picoputt.view.hud.rails import Button
from games.picoputt.view.play_screen import Organiser, PlayScreen
from games.picoputt.view.workshop.builder import Builder
from games.picoputt.view.workshop.grip import Grip
from games.picoputt.view.workshop.guides import draw_pegs, draw_sort, mime_drag

_HOW_TO_BUILD = (
    "Here the putt is fixed, and you build the course. Drag parts from the bag onto the pegs, "
    "turn them by their green knobs, and run the wave. You win when every bar at the top has "
    "what it needs. The blue trace shows where the last run went, and you can change things at "
    "any moment. The score is the number of parts, and the lowest is best."
)
_STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
_TURNS = {"turn left": 1, "turn right": -1}
_OWN = (
    Action("run", ("SPACE", "ENTER"), "Run the wave"),
    *(Action(name, (name.upper(),)) for name in _STEPS),
    Action("turn left", ("Q",), "Turn anticlockwise"),
    Action("turn right", ("E",), "Turn clockwise"),
    Action("remove", ("DELETE", "BACKSPACE"), "Put back in the bag"),
    Action("next part", ("N",), "Choose the next part"),
    Action("take", ("W",), "Take the next from the bag"),
    Action("undo", ("U", "CTRL+Z"), "Undo"),
    Action("restart", ("R",), "Clear the bench"),
)
_GOLF = {
    "aim", "smaller", "larger", "practice", "measure", "detect", "drag", "ghost", "debug",
    "previous view", "next view", *COMMANDS,
}  # fmt: skip
_PAD = {
    "take": "PAD_A", "run": "PAD_X", "next part": "PAD_Y", "remove": "PAD_LT", "fast": "PAD_RT",
    "turn left": "PAD_LB", "turn right": "PAD_RB", "undo": "PAD_BACK",
    **{name: f"PAD_{name.upper()}" for name in _STEPS},
}  # fmt: skip
_REPEAT_AFTER, _REPEAT_EVERY = 0.3, 0.05
# A slower run is played at a multiple of the usual speed.
_LONGEST_RUN = 5


class WorkshopScreen(PlayScreen):
    """Time passes only in a run."""

    buttons = MappingProxyType(_PAD)

    def __init__(self, world: World, caption: str, organiser: Organiser) -> None:
        super().__init__(world, caption, organiser)
        with world.active():
            self._sorts = {f"take {n}": sort for n, sort in enumerate(bag().values(), 1)}
        own = [*_OWN, *(Action(name, (name[-1],)) for name in self._sorts)]
        dropped = _GOLF | {action.name for action in own}
        self.actions = (*own, *(it for it in self.actions if it.name not in dropped))
        self.builder = Builder(world, self.send)
        self.grip = Grip(self.builder, self._edit)
        self.running, self.pace.waiting = False, 0
        self._repeating, self._repeat_at = "", math.inf
        self._taken = -1
        self._novice = True
        """Until a part has been turned."""

    def verdict(self, score: float) -> str:
        par = self.course.par or score
        return (
            "It works!" if score == par else "Under par!" if score < par else "It works, over par"
        )

    @property
    def at_stake(self) -> bool:
        return False

    def hear(self, event: object) -> None:
        super().hear(event)
        if isinstance(event, Built | Started):
            self.running, self.pace.paused, self.pace.waiting = False, False, 0
            self.struck |= isinstance(event, Built)
            self._ending_at = math.inf

    def run(self, steps: int) -> None:
        if self.running:
            super().run(steps * math.ceil(self.builder.rules.seconds / _LONGEST_RUN))
            self.running = not self.world.resource(Bench).over

    def update(self, seconds: float) -> None:
        self.grip.follow(self.frame)
        if self._novice and (piece := self.builder.piece):
            self._novice = piece.angle == 90
        if self._repeating and self.clock >= self._repeat_at:
            self._repeat_at = self.clock + _REPEAT_EVERY
            self._change(self._repeating)
        super().update(seconds)

    def _change(self, name: str) -> None:
        builder = self.builder
        if name in _STEPS:
            builder.nudge(*_STEPS[name])
        elif name in _TURNS:
            builder.turn_by(_TURNS[name])
        elif name == "remove":
            builder.remove()
        elif name == "restart":
            builder.rebuild({})
        elif name == "take":
            with self.world.active():
                stock = [sort.name for sort in self._sorts.values() if left(sort.name)]
            self._taken += 1
            if stock:
                builder.place(stock[self._taken % len(stock)])
        else:
            over = self.frame.box.holds(self.grip.at)
            builder.place(self._sorts[name].name, self.frame.point(self.grip.at) if over else None)

    def _edit(self, name: str) -> None:
        self.builder.mark()
        self._change(name)

    def on_action(self, name: str) -> None:
        if name == "run" or (name == "step" and not self.running):
            self.send(Command(RUN))
            self.running, self.pace.paused, self._ending_at = True, name == "step", math.inf
            self.grip.hold = None
        elif name in (*_STEPS, *_TURNS):
            if not self.builder.selected:
                self.builder.select_next()
            self._edit(name)
            self._repeating, self._repeat_at = name, self.clock + _REPEAT_AFTER
        elif name in ("remove", "restart", "take", *self._sorts):
            self.grip.hold = None
            self._edit(name)
        elif name in ("undo", "next part"):
            self.grip.hold = None
            (self.builder.undo if name == "undo" else self.builder.select_next)()
        else:
            super().on_action(name)

    def on_release(self, name: str) -> None:
        if name == self._repeating:
            self._repeating = ""
        if name not in ("undo", "restart"):
            super().on_release(name)

    def on_blur(self) -> None:
        super().on_blur()
        self.grip.hold, self.pace.paused = None, self.running

    def _sort_under(self) -> str:
        boxes = self.side_buttons.boxes
        return next((it for it in self._sorts if it in boxes and boxes[it].holds(self.grip.at)), "")

    def on_pointer(self, pointer: Pointer) -> None:
        self.grip.at = pointer.at
        if pointer.kind == "press" and (tile := self._sort_under()):
            with self.world.active():
                if left(name := self._sorts[tile].name):
                    self.grip.take(name, pointer.at)
        elif not self.side_buttons.point(pointer) and not self.fault:
            self.grip.point(pointer, self.frame)

    def show_help(self) -> None:
        keys = [
            (["Drag"], "Place or move a part"), (["Wheel"], "Turn it"),
            (["1", "2", "3"], "Take from the bag"), ([*map(str.upper, _STEPS)], "Move by a peg"),
        ]  # fmt: skip
        self.app.push(Help("How to build", _HOW_TO_BUILD, [*keys, *key_hints(self.controls)]))

    def rails(self) -> tuple[Sequence[Button], Sequence[Button]]:
        tools = [Button("menu", "☰", "Menu"), Button("undo", "↶", "Undo")]
        tools.append(Button("restart", "✕", "Clear"))
        if self.course.hints:
            tools.append(Button("ask", "✦", "Hint"))
        tools += [Button("tools", "◈", "Tools"), Button("help", "?", "Help")]
        ready = bool(self.builder.layout) and not self.running and not resource(Bench).over
        # The bag's buttons are blank, and `draw` fills them.
        return tools, [
            *(Button(name, "", "") for name in self._sorts),
            Button("run", "▶", "Run", ready),
        ]

    def idle(self) -> set[str]:
        return {"ask", "take", "next part", "remove", *_TURNS}

    def hints(self) -> Sequence[widgets.Hint]:
        return [(["SPACE"], "Run"), (["TAB"], "Fast-forward"), (["P"], "Pause"), (["H"], "Help")]

    def advice(self) -> tuple[str, Colour]:
        bench, parts, report = resource(Bench), resource(Parts).named, self.report
        assert report
        if self.running:
            return report.story(), TEXT
        if bench.over and (reason := shortfall()) and not self._sort_under():
            late = bench.trials[-1].late
            fates = [f" {report.lost:.0%} was lost."] if report.lost >= 0.005 else []
            if late >= 0.03:
                fates.append(f" {late:.0%} was still on its way.")
            return reason + "".join(fates), WARNING
        point, reach = self.frame.point(self.grip.at), 12 / self.frame.zoom
        cut = self._sorts.get(self._sort_under()) or self.builder.piece_near(point, reach)
        if cut := cut or (None if bench.over else self.builder.piece):
            where, about = "", parts[cut.part].describe(cut)
            if isinstance(cut, Fitting):
                where = " at ({:g}, {:g}), {:g}°".format(*cut.at, cut.angle % 180)
                if self._novice and cut.at == self.builder.selected and cut.angle == 90:
                    about += " Its green knobs turn it."
            return f"{cut.part.capitalize()}{where}. {about}", TEXT
        task = self.caddie.latest or self.course.hint
        return "It works. You can go on building." if bench.over else task, TEXT

    def draw_over_course(self, canvas: Canvas) -> None:
        if not self.running:
            draw_pegs(canvas, self.frame, self.builder.rules.pegs)
        if self._ending_at < math.inf and self.app.top is self:
            self._draw_cheer(canvas, self.verdict(self.world.score.points))
        self.grip.draw(canvas, self.frame, not self.running and self._ending_at == math.inf)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self.fault:
            return
        with self.world.active():
            for action, sort in self._sorts.items():
                draw_sort(canvas, sort.name, self.side_buttons.boxes[action])
            self.grip.draw_carried(canvas)
        if not self.struck and self._sorts and self.app.top is self and not self.grip.hold:
            mime_drag(canvas, self.side_buttons.boxes["take 1"], self.clock)


def screen_for(world: World, caption: str, organiser: Organiser) -> PlayScreen:
    return (WorkshopScreen if world.find(Bench) else PlayScreen)(world, caption, organiser)
