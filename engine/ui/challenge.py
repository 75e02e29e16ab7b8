"""A replay that came in a link: its score is a claim until it has been played again here."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from engine.ecs.replay import Playback, Replay
from engine.ecs.tick import TICKS_PER_SECOND, Streams
from engine.ecs.world import World
from engine.errors import EngineError
from engine.gfx.theme import ACCENT, DANGER
from engine.notices import plain
from engine.saves.hand_ins import help_in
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
        self._caveats += ["It was played with help."] * bool(help_in([replay]))
        self._caveats += ["A program made the moves."] * bool(replay.options.get("scripted"))
        self._say_claim()

    def _say(self, headline: str, more: str) -> None:
        self.text = "\n".join([headline, more, *self._caveats])

    def _say_claim(self) -> None:
        done = f"{self._playback.progress:4.0%}"
        self._say(
            f"The link claims {self._claim}.",
            f"Its moves are being played again on this machine, to check that: {done}",
        )

    def _watch_the_clock(self) -> None:
        if time.perf_counter() > self._deadline:
            raise _FrameSpentError

    def update(self, seconds: float) -> None:
        self._deadline = time.perf_counter() + _SECONDS_A_FRAME
        try:
            with suppress(_FrameSpentError):
                while self.checking:
                    self._play_on()
                    self._watch_the_clock()
        except EngineError as error:
            self._refute(plain(str(error))[:300])
        if self.checking:
            self._say_claim()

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
        elif world.score.points != replay.score or replay.won not in (None, world.score.won):
            self._refute(
                f"Played here, it gives {self._result(world.score.points, world.score.won)}."
            )
        else:
            self.checking, self.colour = False, ACCENT
            self._say(
                f"✓ Confirmed: {self._result(world.score.points, world.score.won)}.",
                "Its moves were played again on this machine, with that result. Your turn.",
            )

    def _refute(self, cause: str) -> None:
        self.checking, self.colour = False, DANGER
        self._say(f"✗ Not confirmed: the link claims {self._claim}.", cause)

    def close(self) -> None:
        self._world.close()


def check_mods(replay: Replay, loaded: dict[str, str]) -> None:
    if replay.mods != loaded:
        wanted, present = (", ".join(map(" ".join, it.items())) for it in (replay.mods, loaded))
        raise EngineError(
            f"It was played with {wanted[:200] or 'no mods'}, and this game has "
            f"{present or 'no mods'}. A link never loads a mod."
        )
