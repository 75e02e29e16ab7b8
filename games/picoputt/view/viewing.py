"""The actions for looking at a course, whether it is played or watched."""

from engine.ecs import Action
from games.picoputt.view.hud.instruments import TOGGLES

VIEWING = (
    Action("pause", ("P",), "Pause, and see the heading"),
    Action("fast", ("TAB", "F"), "Hold to fast-forward"),
    Action("slow", ("S",), "Slow motion"),
    Action("step", ("PERIOD",), "Single step"),
    Action("samples", ("M",), "100 sample positions"),
    *TOGGLES,
    Action("debug", ("D",), "Debug views"),
    Action("previous view", ("LEFT", "DOWN")),
    Action("next view", ("RIGHT", "UP")),
    Action("export", ("X",), "Export ψ and the plot"),
    Action("tools", ("Z",), "All the tools"),
)

PAD_BUTTONS = {
    "aim": "PAD_A", "measure": "PAD_X", "detect": "PAD_Y", "pause": "PAD_BACK",
    "slow": "PAD_LT", "fast": "PAD_RT", "smaller": "PAD_LB", "larger": "PAD_RB",
}  # fmt: skip
