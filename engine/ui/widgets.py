"""Small pieces of interface that any scene can draw."""

from collections.abc import Sequence

from engine.gfx import Box, Canvas, Spot, text_width, wrap
from engine.gfx.canvas import LINE_SPACING, kept
from engine.gfx.theme import ACCENT, GROUND, LINE, MUTED, PANEL, RAISED, TEXT, Colour, fade
from engine.ui.key_bindings import PAD

_KEY_NAMES = {
    "LEFT": "←", "RIGHT": "→", "UP": "↑", "DOWN": "↓", "ESCAPE": "Esc", "BRACKETLEFT": "[",
    "BRACKETRIGHT": "]", "COMMA": ",", "PERIOD": ".", "PAGEUP": "PgUp", "PAGEDOWN": "PgDn",
    "MINUS": "−", "EQUAL": "=",
}  # fmt: skip
_KEY_SIZE, _KEY_GAP = 11, 3
_GESTURES = {"Click": "Tap", "Wheel": "Pinch"} | {it: it for it in ("Drag", "Drag back", "Release")}

# Keys, or words such as "Drag", and what they do.
Hint = tuple[Sequence[str], str]


def panel(canvas: Canvas, box: Box, radius: float = 10, opacity: float = 1) -> None:
    canvas.rect(box, fade(PANEL, opacity), radius)
    canvas.rect(box, fade(LINE, 0.7 * opacity), radius, stroke=1)


def dialog(canvas: Canvas, width: float, height: float) -> Box:
    """Dim the screen and put a panel in its middle."""
    canvas.rect(canvas.box, fade(GROUND, 0.72))
    box = canvas.box.centred(width, height)
    panel(canvas, box, 14)
    return box


def bar(canvas: Canvas, box: Box, share: float, colour: Colour) -> None:
    canvas.rect(box, RAISED, box.height / 2)
    canvas.rect(box._replace(width=box.width * min(share, 1)), colour, box.height / 2)


def paragraph_height(text: str, width: float, size: float = 14) -> float:
    return len(wrap(text, size, width)) * size * LINE_SPACING if text else 0


def key_name(key: str) -> str:
    if key.startswith(PAD):
        button = key.removeprefix(PAD)
        device, _, button = button.rpartition("_")
        name = button if len(button) <= 2 and button != "UP" else key_name(button)
        return f"{'Stick' if device else 'Pad'} {name}"
    return _KEY_NAMES.get(key) or "+".join(
        part.replace("_", " ").capitalize() for part in key.split("+")
    )


def _caps(keys: Sequence[str]) -> list[tuple[str, float]]:
    return [(name, max(text_width(name, _KEY_SIZE, True) + 11, 19)) for name in map(key_name, keys)]


def keys_width(keys: Sequence[str]) -> float:
    return sum(width + _KEY_GAP for _, width in _caps(keys))


def usable(canvas: Canvas, row: Sequence[Hint]) -> Sequence[Hint]:
    """All of the hints, or for a player with no keys those that a finger can follow."""
    if not canvas.keyless:
        return row
    row = [([_GESTURES[key] for key in keys if key in _GESTURES], label) for keys, label in row]
    return [hint for hint in row if hint[0]]


def keycaps(canvas: Canvas, keys: Sequence[str], at: Spot, *, always: bool = False) -> float:
    """Keys in a row, from `at` rightwards and centred on its height. Returns their width."""
    if canvas.keyless and not always:
        return 0
    x, y = at
    for name, width in _caps(keys):
        canvas.rect(Box(x, y - 9.5, width, 19), LINE, 4)
        canvas.text(name, (x + width / 2, y), _KEY_SIZE, TEXT, align="centre", bold=True)
        x += width + _KEY_GAP
    return x - at[0]


def hints(canvas: Canvas, row: Sequence[Hint], box: Box) -> None:
    """The keys that matter now, centred in a box. The last always stays, as it offers the rest."""
    frozen = tuple((tuple(keys), label) for keys, label in usable(canvas, row))
    _draw_hints(canvas, frozen, box, *canvas.key_names.items())


@kept
def _draw_hints(canvas: Canvas, row: Sequence[Hint], box: Box, *renamed: tuple[str, str]) -> None:
    gap, size, names = 16, 12, dict(renamed)
    row = [([*dict.fromkeys(names.get(key, key) for key in keys)], label) for keys, label in row]
    shown = [(keys, label, keys_width(keys) + 3 + text_width(label, size)) for keys, label in row]
    while (total := sum(each[2] + gap for each in shown) - gap) > box.width and len(shown) > 1:
        del shown[-2]
    x, y = box.centre[0] - total / 2, box.centre[1]
    for keys, label, width in shown:
        canvas.text(label, (x + keycaps(canvas, keys, (x, y), always=True) + 3, y), size, MUTED)
        x += width + gap


def banner(
    canvas: Canvas, text: str, centre: Spot, colour: Colour = TEXT, opacity: float = 1
) -> None:
    """A short message on a dark pill, readable over anything."""
    width = min(text_width(text, 14) + 32, 760)
    height = paragraph_height(text, width - 30) + 12
    box = Box(*centre, 0, 0).centred(width, height)
    panel(canvas, box, 16, 0.94 * opacity)
    ink = fade(colour, opacity)
    canvas.paragraph(text, (box.x + 15, box.y + 6), width - 30, 14, ink, align="centre")


def button(canvas: Canvas, box: Box, label: str, chosen: bool, size: float = 15) -> None:
    canvas.rect(box, ACCENT if chosen else RAISED, 8)
    canvas.text(label, box.centre, size, GROUND if chosen else TEXT, align="centre", bold=chosen)
