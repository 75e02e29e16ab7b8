"""A round in words."""

from collections.abc import Iterable, Iterator

from engine import Lost, Won
from games.picoputt.model.components import TURNS_PER_SECOND
from games.picoputt.model.events import Detected, Measured, Putted

_VERDICTS = ("Albatross!", "Eagle!", "Birdie!", "Par!", "Bogey", "Double bogey")


def halves(score: float) -> str:
    """A score such as 2½."""
    if score % 0.5:
        return f"{score:.4g}".replace("-", "−")
    whole, half = divmod(round(2 * abs(score)), 2)
    return "−" * (score < 0) + (f"{whole or ''}½" if half else str(whole))


def to_par(score: float, par: float) -> str:
    return "level" if score == par else "+" * (score > par) + halves(score - par)


def verdict(score: float, par: float | None) -> str:
    if 0 < score <= 1:
        return "Hole in one!" if score == 1 else "Hole in a half!"
    if par is None:
        return "In the hole!"
    over = score - par
    if over in range(-3, 3):
        return _VERDICTS[int(over) + 3]
    return "Under par!" if over < 0 else "In the hole!"


def narrate(events: Iterable[object], turn: int, par: float | None) -> Iterator[str]:
    """A line for each stroke and for the win."""
    when = f"{turn / TURNS_PER_SECOND:5.1f} s "
    for event in events:
        match event:
            case Putted(putt):
                (x, y), (px, py) = putt.at, putt.momentum
                yield (
                    f"{when} Putt at ({x:.0f}, {y:.0f}) with momentum ({px:.2f}, {py:.2f}) "
                    f"and club radius {putt.radius:.0f}"
                )
            case Measured(outcome):
                x, y = outcome.position
                yield f"{when} Measure: the ball is at ({x:.0f}, {y:.0f})"
            case Detected(found=found):
                yield f"{when} Detector: the ball is {'inside' if found else 'not inside'}"
            case Lost(reason=reason):
                yield f"{when} Lost. {reason}"
            case Won(score):
                against = "" if par is None else f" on par {halves(par)}"
                yield f"{when} Won at turn {turn} with a score of {halves(score)}{against}"
