"""How much detail a frame gets."""

from engine.saves.settings import settings

# Lateness adds up from frame to frame, but one hitch counts for little.
_FRAME_SECONDS, _HITCH_SECONDS, _PATIENCE_SECONDS = 1 / 59.5, 0.004, 0.03


class Detail:
    """Chooses how finely the course is lit, from the quality setting and the frame times."""

    def __init__(self) -> None:
        self._late = 0.0
        self._reduced = False

    def note(self, seconds: float, late_anyway: bool) -> None:
        """`late_anyway` says that the solver is to blame, so less detail would not help."""
        if not late_anyway:
            self._late = max(self._late + min(seconds - _FRAME_SECONDS, _HITCH_SECONDS), 0)
        # One way only: going back up would make the picture flicker between the two.
        self._reduced |= self._late > _PATIENCE_SECONDS

    @property
    def plain(self) -> bool:
        quality = settings().quality
        return quality == "low" or (quality == "auto" and self._reduced)
