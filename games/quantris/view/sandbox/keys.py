"""The sandbox's keys, the buttons that stand for them, and its help."""

from engine.ecs import Action
from engine.ui import HELP

ACTIONS = (
    Action("back", ("LEFT",), "Step back"),
    Action("on", ("RIGHT", "SPACE"), "Step on"),
    Action("start", ("HOME",), "Go to the start"),
    Action("end", ("END",), "Go to the end"),
    Action("up", ("UP",), "Scroll up"),
    Action("down", ("DOWN",), "Scroll down"),
    Action("earlier", ("PAGEUP",), "Scroll left"),
    Action("later", ("PAGEDOWN",), "Scroll right"),
    Action("roll", ("R",), "Roll again"),
    Action("sample", ("S",), "Sample"),
    Action("panels", ("A",), "Panels on or off"),
    Action("delete", ("DELETE", "BACKSPACE"), "Delete"),
    Action("more", ("EQUAL", "PLUS", "NUM_ADD"), "Add a wire"),
    Action("fewer", ("MINUS", "NUM_SUBTRACT"), "Remove a wire"),
    Action("undo", ("CTRL+Z", "U"), "Undo"),
    Action("redo", ("CTRL+Y",), "Redo"),
    Action("open", ("CTRL+O",), "Open, or start afresh"),
    Action("save", ("CTRL+S",), "Save as OpenQASM, or copy"),
    Action("link", ("Q",), "Copy a Quirk link"),
    Action("share", ("C",), "Share it as a link to this game"),
    Action("leave", ("ESCAPE",), "Leave, keeping a draft"),
    HELP,
)
REPEATED = ("back", "on", "up", "down", "earlier", "later")
HEADER = {
    "Menu": "leave", "Help": "help", "Share": "share", "Save": "save", "Open": "open",
    "Redo": "redo", "Undo": "undo",
}  # fmt: skip
STEPS = {"Start": "start", "‹ Back": "back", "Step ›": "on", "End": "end"}
GUIDE = "Drag a gate onto a wire, or tap it and then its place. Drag the handle to step through."
HOW_TO = (
    "Drag gates from the palette onto the wires, or between two columns to make room. A control "
    "joins the nearest gate in its column. Tap an operation to set its angles, its bit or its "
    "condition, and drag it off the circuit to delete it. Drag the background to scroll.\n\n"
    "The spheres, amplitudes and bits are those of one run, at the handle. The thicker a wire, the "
    "likelier it is to read 1. A dial shows its phase, and a chain that it is entangled.\n\n"
    "To open a circuit, drop its file on the window, or paste OpenQASM or a Quirk link."
)
