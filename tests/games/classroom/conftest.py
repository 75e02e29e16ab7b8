import csv
import json
import shutil
from dataclasses import replace

import pytest

from engine import Command
from engine.ecs import record
from engine.files.folders import EXAMPLE_MODS
from engine.platform.offscreen.host import Offscreen
from engine.saves.hand_ins import Attempt, HandIn
from games.classroom.grade_report import grade_and_report
from games.picoputt import plugin as picoputt
from games.picoputt import session as holes
from games.picoputt.levels import load_level
from games.picoputt.model.components import Options
from games.quantris import plugin as quantris
from games.quantris import session as puzzles
from games.quantris.puzzles import load_puzzle

SWAP = "next next clockwise drop drop clockwise drop drop"


class Course:
    """A teacher's pack, and the folder into which students hand."""

    def __init__(self, root):
        self.pack = shutil.copytree(EXAMPLE_MODS / "first-week", root / "first-week")
        self.folder, self.out = root / "handed-in", root / "grades.csv"
        self.folder.mkdir()

    def ridge(self, *strokes, seed=1, options=None, pack=None, backend="cpu"):
        """A stroke is a putt's strength or an action. Play goes on to the win, or for 10 s."""
        rules = picoputt.registry([pack or self.pack])
        level, options = load_level("first-week:ridge", rules), options or Options()
        with holes.open_world(level, rules, backend, seed, options, "first-week:ridge") as world:
            for stroke in strokes:
                putt = {"at": [42, 48.5], "momentum": [stroke, 0], "radius": 50}
                world.send(Command(stroke) if isinstance(stroke, str) else Command("putt", putt))
                world.advance(30)
            while not world.score.won and world.clock.now < 3000:
                world.advance(5)
            return record(world)

    def puzzle(self, name, presses, pause=20, seed=1):
        rules = quantris.registry([self.pack])
        puzzle = load_puzzle(f"first-week:{name}", rules)
        with puzzles.open_world("puzzle", seed, puzzle, rules) as world:
            for press in presses.split():
                world.advance(pause)
                world.press(press)
            return record(world)

    def swap(self, **options):
        return self.puzzle("swap", SWAP, **options)

    def hand_in(self, student, *replays, file=None, **changes):
        attempts = tuple(Attempt(replace(replay, **changes)) for replay in replays)
        work = HandIn(student, "first-week", attempts)
        path = self.folder / (file or work.file_name)
        path.parent.mkdir(exist_ok=True)
        path.write_text(work.to_json(), encoding="utf-8")
        return path

    def edit(self, path, change):
        change(data := json.loads(path.read_text("utf-8")))
        path.write_text(json.dumps(data), encoding="utf-8")

    def grade(self, pack=None, replays=None):
        grade_and_report(Offscreen(), pack or self.pack, self.folder, self.out, replays)
        with self.out.open(encoding="utf-8-sig", newline="") as stream:
            return list(csv.DictReader(stream))

    def results(self):
        """Of the attempts that were made: (student, task) to (won, score, flags)."""
        rows = (row for row in self.grade() if row["flags"] != "missing")
        return {(it["student"], it["task"]): (it["won"], it["score"], it["flags"]) for it in rows}


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)
