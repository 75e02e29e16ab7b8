"""A replay that came in a link: its score is a claim until it has been played again here."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from engine.ecs.replay import Playback, Replay
from engine.ecs.tick import TICKS_PER_SECOND, Streams
from engine.ecs.world import World
from engine.errors import EngineError
from engine.files.folders import ASSETS
from engine.gfx import Box, Canvas
from engine.gfx.theme import ACCENT, DANGER, GROUND, MUTED, RAISED, TEXT
from engine.notices import plain
from engine.saves.hand_ins import help_in
from engine.ui import widgets
from engine.ui.app import Scene
from engine.ui.menu import Item, Menu
from engine.ui.sharing import guarded

_SECONDS_A_FRAME = 0.012
# A recording may end at its win, which another back end reaches a moment later.
_GRACE_TICKS = 2 * TICKS_PER_SECOND


class _FrameSpentError(Exception):
    """Any number of commands can share one step, so time is also watched between them."""


class Challenge(Menu):
    overlay = False

    def __init__(
        self,
        title: str,
        replay: Replay,
        world: World,
        result: Callable[[float, bool | None], str],
        choices: tuple[Callable[[], Scene], Callable[[], Scene]],
        caveats: Sequence[str] = (),
    ) -> None:
        """It owns the new world. `result` words a score and a win. `choices` play and watch."""
        play, watch = choices
        items = [
            Item("Try it yourself", lambda: self.app.push(guarded(play)), "P", stays=True),
            Item("Watch it", lambda: self.app.push(guarded(watch)), "W", stays=True),
            Item("Back", key="ESCAPE"),
        ]
        super().__init__(title, items)
        self._replay, self._world, self._result = replay, world, result
        self._playback = Playback(replay, world, self._watch_the_clock)
        self._grace, self._deadline, self.checking = _GRACE_TICKS, 0.0, True
        self._claim = result(replay.score, replay.won)
        self._caveats = [*caveats]
        if help_in([replay]):
            self._caveats.append("It was played with help.")
        if replay.options.get("scripted"):
            self._caveats.append("A program made the moves.")
        self._say(f"The link claims {self._claim}.", "Its moves are being replayed, as a check.")

    def _say(self, headline: str, more: str) -> None:
        self.text = "\n".join([headline, more, *self._caveats])

    def _watch_the_clock(self) -> None:
        if time.perf_counter() > self._deadline:
            raise _FrameSpentError

    def update(self, seconds: float) -> None:
        # Where drawing is slow, the check still gets half of the time.
        self._deadline = time.perf_counter() + max(_SECONDS_A_FRAME, seconds / 2)
        try:
            with suppress(_FrameSpentError):
                while self.checking:
                    self._play_on()
                    self._watch_the_clock()
        except EngineError as error:
            self._refute(plain(str(error))[:300])

    def _play_on(self) -> None:
        playback, world, replay = self._playback, self._world, self._replay
        if playback.progress < 1:
            playback.advance(0)
            playback.advance(min(playback.left, world.clock.per_tick))
        elif replay.won and not world.score.won and self._grace:
            self._grace -= 1
            world.advance(world.clock.per_tick)
        elif world.resource(Streams).impossible:
            self._refute("Its seed could not have given the measurements that it records.")
        elif not replay.ends_at(world.score):
            self._refute(
                f"Played here, it gives {self._result(world.score.points, world.score.won)}."
            )
        else:
            self.checking, self.colour = False, ACCENT
            self._say(
                f"✓ Confirmed: {self._result(world.score.points, world.score.won)}.",
                "Its moves give that result on this machine too.",
            )

    def _refute(self, cause: str) -> None:
        self.checking, self.colour = False, DANGER
        self._say(f"✗ Not confirmed: the link claims {self._claim}.", cause)

    def draw_picture(self, canvas: Canvas, box: Box) -> None:
        canvas.picture(ASSETS / "pictures" / f"{self._replay.game}.jpg", box)

    def draw(self, canvas: Canvas) -> None:
        page = canvas.box.centred(900, 500)
        widgets.panel(canvas, page, 14)
        inner = page.inset(28)
        self.draw_picture(canvas, picture := Box(inner.right - 510, inner.y + 20, 510, 340))
        x, y, width = inner.x, inner.y + 28, picture.x - inner.x - 28
        canvas.text(f"A CHALLENGE IN {self._replay.game.upper()}", (x, y), 12, MUTED)
        canvas.text(self.title, (x, y + 32), 30, bold=True, width=width)
        headline, _, more = self.text.partition("\n")
        with canvas.clip(Box(x, y + 60, width, picture.bottom - y - 50)):
            y += 82 + canvas.paragraph(headline, (x, y + 66), width, 21, self.colour)
            if self.checking:
                canvas.rect(bar := Box(x, y - 9, width, 4), RAISED, 2)
                canvas.rect(
                    bar._replace(width=4 + (width - 4) * self._playback.progress), ACCENT, 2
                )
            canvas.paragraph(more, (x, y), width, 14, MUTED)
        pitch = (inner.width + 10) / self.count
        for index, item in enumerate(self.items):
            self.boxes[index] = box = Box(x + index * pitch, inner.bottom - 56, pitch - 10, 56)
            chosen = index == self.selected
            canvas.rect(box, ACCENT if chosen else RAISED, 9)
            canvas.text(item.label, (box.x + 20, box.centre[1]), 17, GROUND if chosen else TEXT)
            left = box.right - 14 - widgets.keys_width([item.key])
            widgets.keycaps(canvas, [item.key], (left, box.centre[1]))

    def close(self) -> None:
        self._world.close()


def check_mods(replay: Replay, loaded: dict[str, str]) -> None:
    if replay.mods != loaded:
        wanted, present = (", ".join(map(" ".join, it.items())) for it in (replay.mods, loaded))
        raise EngineError(
            f"It was played with {wanted[:200] or 'no mods'}, and this game has "
            f"{present or 'no mods'}. A link never loads a mod."
        )
