"""The benchmarks run to the end in a real window. What they measure is never judged here."""

import json
import subprocess
import sys

from tests.support.desktop import ROOT

BRIEFLY = """
import json
from engine.tools import bench
bench._WARM_UP_SECONDS = 0
from engine.platform.desktop.host import Desktop
from games.{game}.tools import bench
{call}
"""


def figures(desktop, game, call):
    command = [sys.executable, "-c", BRIEFLY.format(game=game, call=call)]
    return json.loads(subprocess.check_output(command, cwd=ROOT, env=desktop.env, timeout=300))


def test_quantris_counts_frames(desktop):
    assert figures(desktop, "quantris", "print(bench.frame_rate(Desktop(), 0.2))") > 0


def test_picoputt_reports_every_back_end_and_stage(desktop):
    call = "bench._SECONDS = 0.05; print(json.dumps(bench.benchmark(Desktop(), 'auto', False)))"
    report = figures(desktop, "picoputt", call)
    backends = report["backends"]
    shares = [backends["cpu"][f"{stage}_percent"] for stage in ("steps", "drag", "sums", "ecs")]
    # Drag is a difference of two timings, so it alone may come out as anything in so short a run.
    assert all(0 < share < 100 for share in shares[2:]) and shares[0] > 0
    assert backends["gl"]["dispatches_a_turn"] <= 8
    assert set(report["window_at_960_x_640"]) == {"classic", "windmill"}
