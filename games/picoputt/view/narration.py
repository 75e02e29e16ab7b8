"""A round in words."""

from engine import Lost, Won
from games.picoputt.matches import Match
from games.picoputt.model.events import Detected, Measured, Putted

_VERDICTS = ("Albatross!", "Eagle!", "Birdie!", "Par!", "Bogey", "Double bogey")


def halves(score: float) -> str:
    """A score such as 2½."""
    if score % 0.5:
        return f"{score:.4g}".replace("-", "−")
    whole, half = divmod(round(2 * abs(score)), 2)
    return ("−" if score < 0 else "") + (f"{whole or ''}½" if half else str(whole))


def to_par(score: float, par: float) -> str:
    return "level" if score == par else ("+" if score > par else "") + halves(score - par)


def verdict(score: float, par: float | None) -> str:
    if score in (0.5, 1):
        return "Hole in one!" if score == 1 else "Hole in a half!"
    if par is None:
        return "In the hole!"
    over = score - par
    if over in range(-3, 3):
        return _VERDICTS[int(over) + 3]
    return "Under par!" if over < 0 else "In the hole!"


def result(match: Match) -> tuple[str, str]:
    """A headline and a sentence for a round that is over."""
    leaders, par = match.leaders(), sum(match.pars)
    first, *others = sorted(sum(match.card(player)) for player in range(len(match.players)))
    margin = f"{halves(abs(first - par))} {'under' if first < par else 'over'} par"
    margin = margin if first != par else "level par"
    text = f"{match.title}: round in {halves(first)}, {margin}."
    if not others:
        return margin.capitalize() + ("!" if first <= par else ""), text
    if leaders[1:]:
        return f"{', '.join(leaders[:-1])} and {leaders[-1]} tie", text
    return f"{leaders[0]} wins by {halves(others[0] - first)}!", text


def narrate(event: object, turn: int, par: float | None) -> str:
    """A line for a stroke or for the end, and otherwise nothing."""
    match event:
        case Putted(putt):
            (x, y), (px, py) = putt.at, putt.momentum
            club = f"club radius {putt.radius:.0f}"
            return f"Putt at ({x:.0f}, {y:.0f}) with momentum ({px:.2f}, {py:.2f}) and {club}"
        case Measured(outcome):
            return "Measure: the ball is at ({:.0f}, {:.0f})".format(*outcome.position)
        case Detected(found=found):
            return f"Detector: the ball is {'inside' if found else 'not inside'}"
        case Won(score):
            against = "" if par is None else f" on par {halves(par)}"
            return f"Won at turn {turn} with a score of {halves(score)}{against}"
    return f"Lost. {event.reason}" if isinstance(event, Lost) else ""
