"""`python -m games.picoputt bench`: speeds on this machine, all from one run."""

from engine import BackendError, Command
from engine.shell.bench import Figures, calls_per_second, machine, window_rates
from engine.shell.context import current_context, renderer
from engine.shell.window import has_display
from games.picoputt.round import Round
from games.picoputt.view.play import Play
from games.picoputt.view.tour import Tour

WINDOW = (960, 640)
_PUTT = {"at": (77, 128.5), "momentum": (0.4, 0), "radius": 58}
_TURNS_A_CALL = 50


def turns_per_second(backend: str, seconds: float) -> float:
    with Round("classic", backend, seed=1) as game:
        game.putt(**_PUTT)  # type: ignore[arg-type]
        return _TURNS_A_CALL * calls_per_second(lambda: game.advance(_TURNS_A_CALL), seconds)


def _window(backend: str, seconds: float) -> Figures:
    screens: list[Play] = []
    tour = Tour("classic", backend, seed=1)

    def open_screen() -> Play:
        screens.append(tour.play())
        screens[0].world.advance(0, [Command("putt", _PUTT)])
        screens[0].pace.waiting, screens[0].taught = 0, True
        return screens[0]

    frames, turns = window_rates(WINDOW, open_screen, seconds, lambda: screens[0].world.clock.now)
    return {
        "size": "{} x {}".format(*WINDOW),
        "backend": tour.backend,
        "frames_per_second": round(frames, 1),
        "turns_per_second": round(turns),
    }


def benchmark(backend: str, seconds: float = 2.0) -> Figures:
    # The window comes first: it cannot open once a hidden GL context is in use.
    window = _window(backend, 2 * seconds) if has_display() else None
    reference = turns_per_second("numpy", seconds)
    backends: dict[str, Figures | str] = {}
    for name in ("numpy", "cpu", "gl") if backend == "auto" else (backend,):
        try:
            rate = reference if name == "numpy" else turns_per_second(name, seconds)
        except BackendError as error:
            if name == backend:
                raise
            backends[name] = str(error)
        else:
            backends[name] = {
                "turns_per_second": round(rate),
                "times_numpy": round(rate / reference, 1),
            }
    try:
        graphics = renderer(current_context())
    except BackendError:
        graphics = "none"
    return {
        "machine": machine(),
        "renderer": graphics,
        "level": "Classic, 385 x 257, with drag",
        "backends": backends,
        "window": window,
    }
