"""The buttons above the course, the messages on it and the hints below it."""

from collections.abc import Callable
from functools import partial

from engine.gfx import Box, Canvas, shorten
from engine.gfx.theme import DANGER, MUTED, TEXT, WARNING
from engine.notices import counted, plain_line
from engine.ui import Hotspot, Hotspots, widgets
from games.picoputt.view.editor.editing import Editing, sentence
from games.picoputt.view.editor.gestures import Gestures

_WELCOME = "Pick a wall or a well from the row below, and drag on the course. T plays it."


def draw_head(
    canvas: Canvas,
    hotspots: Hotspots,
    editing: Editing,
    box: Box,
    run: Callable[[str], None],
    par: str,
) -> None:
    draft, y = editing.draft, box.centre[1]
    snap = f"Snap {editing.step or 'off'}"
    buttons = [
        ("test", "Play-test", 84, "T", "Play the level, and come back with the same key"),
        ("save", "Save", 56, "CTRL+S", "Save the level"),
        ("par", par, 76, "P", "Let the solver search for a winning round"),
        ("snap", snap, 68, "G", "The cells that places and sizes snap to"),
        ("redo", "Redo", 52, "CTRL+Y", "Redo"),
        ("undo", "Undo", 52, "CTRL+Z", "Undo"),
        ("menu", "Menu", 56, "ESCAPE", "New, open, save under a new name, leave"),
    ]
    if count := sum(map(len, editing.live.problems.values())):
        label = counted(count, "problem")
        buttons.append(("problem", label, 92, "Click", "Go to the next problem"))
    idle = {"undo": not draft.undos, "redo": not draft.redos}
    x = box.right
    for name, label, width, key, tip in buttons:
        hotspot = Hotspot(Box(x - width, y - 15, width, 30), partial(run, name), ([key], tip))
        hotspots.button(canvas, label, hotspot, lit=name == "test", dim=idle.get(name, False))
        x -= width + 6
    if count:
        canvas.rect(hotspot.box, DANGER, 7, stroke=1.5)
    file = plain_line(draft.path.name) if draft.path else "not saved yet"
    room = x - box.x - 8
    canvas.text(f"LEVEL EDITOR · {file}", (box.x, y - 10), 11, MUTED, width=room)
    name = editing.live.course.name or (plain_line(draft.path.stem) if draft.path else "New level")
    used = canvas.text(name, (box.x, y + 10), 19, bold=True, width=room - 64)
    if draft.unsaved:
        canvas.text("unsaved", (box.x + used + 10, y + 12), 11.5, WARNING)


def draw_messages(canvas: Canvas, editing: Editing, course: Box, status: str) -> None:
    draft = editing.draft
    fresh = len(draft.plan.sketches) <= 2 and not (draft.undos or draft.selection or editing.tool)
    if top := status or _WELCOME * fresh:
        widgets.banner(canvas, top, (course.centre[0], course.y + 28), TEXT)
    text, colour = editing.notice, WARNING
    # The panel already shows those of what it holds.
    chosen = [*draft.selection] if len(draft.selection) == 1 else [None]
    for id, problems in editing.live.problems.items():
        owner = "" if id is None else f"{draft.plan.sketches[id].kind.name.capitalize()}: "
        if not text and id not in chosen:
            text, colour = owner + sentence(problems[0]), DANGER
    for id, losses in editing.live.losses.items():
        if not text and id in draft.plan.sketches:
            text = f"{draft.plan.sketches[id].kind.name.capitalize()}: {sentence(losses[0])}"
    if text:
        widgets.banner(canvas, text[:200], (course.centre[0], course.bottom - 34), colour)


def draw_foot(
    canvas: Canvas, hotspots: Hotspots, editing: Editing, gestures: Gestures, box: Box
) -> None:
    if gestures.pointer:
        x, y = gestures.frame.point(gestures.pointer)
        canvas.text(f"{x:.0f}, {y:.0f}", (box.x, box.centre[1]), 11.5, MUTED)
    room = box.inset(56, 0)
    if not gestures.busy and (tip := hotspots.tip):
        row = [(tip[0], shorten(tip[1].replace("`", ""), 12, room.width - 100))]
    else:
        row = _hints(editing, gestures)
    widgets.hints(canvas, row, room)


def _hints(editing: Editing, gestures: Gestures) -> list[widgets.Hint]:
    always: list[widgets.Hint] = [(["T"], "Play-test"), (["H"], "Help")]
    if gestures.zoom.factor > 1:
        always[:0] = [(["SPACE", "Drag"], "Pan"), (["0"], "Whole course")]
    if gestures.busy:
        return [(["ESCAPE"], "Cancel")]
    if editing.tool:
        return [(["Click"], "Place"), (["Drag"], "Place and size"), (["ESCAPE"], "Cancel")]
    if gestures.pointer and gestures.on_knob(gestures.pointer):
        return [(["Drag"], "Turn")]
    if gestures.pointer and (handle := gestures.handle_at(gestures.pointer)):
        return [(["Drag"], handle.tip)]
    again: list[widgets.Hint] = (
        [(["A"], f"Another {editing.last_tool.name}")] if editing.last_tool else []
    )
    if editing.draft.selected:
        row = [(["Drag"], "Move"), (["BRACKETLEFT", "BRACKETRIGHT"], "Resize")]
        return [*row, (["Q", "E"], "Turn"), (["DELETE"], "Delete"), *again, *always]
    row = [(["Click"], "Select"), (["Drag"], "Move, or select several"), (["Wheel"], "Zoom")]
    return [*row, *again, *always]
