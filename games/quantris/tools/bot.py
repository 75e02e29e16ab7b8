"""The bot at the keys of a real game."""

from collections.abc import Iterator

from games.quantris.model.components import Score, Work
from games.quantris.model.lookahead.advice import Sight, advise, look
from games.quantris.session import Session

# The bot may never lose, so its score to beat is the one after so many meters.
RIVAL_METERS = 10


def _sight(session: Session) -> Sight | None:
    with session.world.active():
        return look()


def play(session: Session, meters: int, pace: int = 0) -> Work[int]:
    """Play until so many meters have passed or the game ends, and return the score.

    It waits `pace` ticks before each press. No game time passes while it thinks.
    """
    while not session.over and session.get(Score).meters < meters:
        if sight := _sight(session):
            yield from _place(session, sight, pace)
        else:
            yield from _wait(session, 1)
    return session.get(Score).points


def _place(session: Session, first: Sight, pace: int) -> Iterator[None]:
    goal = yield from advise(first)
    action = ""
    while action != "drop":
        yield from _wait(session, pace)
        # Gravity moves the piece meanwhile, so find the way afresh for every press.
        now = _sight(session)
        if now is None or now.stack is not first.stack:
            return
        route = now.stack.route(now.tile, now.where, goal) if goal else ("drop",)
        if not route:
            return
        session.press(action := route[0])
        yield


def _wait(session: Session, ticks: int) -> Iterator[None]:
    for _ in range(ticks):
        session.advance(1)
        yield
