"""Run a game's real entry point, writing a report on its state after every frame."""

import itertools
import json
import pkgutil
import runpy
import sys
from pathlib import Path

from engine.ui.app import App

report, probe, module = Path(sys.argv[1]), pkgutil.resolve_name(sys.argv[2]), sys.argv[3]
frames = itertools.count()
draw = App.draw


def draw_and_report(app, canvas):
    draw(app, canvas)
    state = {"frame": next(frames), "scene": type(app.top).__name__, "scale": canvas.scale}
    draft = report.with_suffix(".draft")
    draft.write_text(json.dumps(state | probe(app)))
    draft.replace(report)


App.draw = draw_and_report
sys.argv = sys.argv[3:]
runpy.run_module(module, run_name="__main__")
