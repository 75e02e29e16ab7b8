"""Asking the solver for a par, while editing goes on."""

import os
from dataclasses import replace
from functools import partial
from threading import Event

from engine.ecs import Replay
from engine.files.levels import Level
from engine.gfx.theme import ACCENT
from engine.ui import Host, Item, Menu, Scene
from games.picoputt.model.components import Course
from games.picoputt.tools.solve.optimiser import Report, search
from games.picoputt.view.editor.editing import Editing
from games.picoputt.view.editor.file_dialogs import error_page
from games.picoputt.view.editor.plan import Plan
from games.picoputt.view.editor.playtest import PlayTest
from games.picoputt.view.narration import halves

_MOST_PUTTS = 4


def _physics(plan: Plan) -> object:
    """A new name or hint does not outdate a search."""
    return (plan.sketches, plan.header.get("size"), plan.header.get("drag"))


class _Running:
    """Its thread only waits. The rounds are played in other processes, as esper needs."""

    def __init__(self, host: Host, level: Level[Course], plan: Plan) -> None:
        self.level, self.physics, self.stop = level, _physics(plan), Event()
        self.report: Report | None = None
        # The search tries rounds up to par, the fewest putts first.
        free = replace(level, header=replace(level.header, par=_MOST_PUTTS))
        workers = max((os.cpu_count() or 1) - 1, 1)
        run = partial(search, free, "draft", pool=host.pool, workers=workers)
        self.result = host.start(partial(run, progress=self._note, cancelled=self.stop.is_set))

    def _note(self, report: Report) -> None:
        self.report = report


class ParSearch:
    def __init__(self, scene: Scene, editing: Editing, test: PlayTest) -> None:
        self._scene, self._editing, self._test = scene, editing, test
        self._search: _Running | None = None

    @property
    def label(self) -> str:
        return "Stop" if self._search else "Find a par"

    @property
    def status(self) -> str:
        if self._search is None:
            return ""
        if (report := self._search.report) is None:
            return "Starting the solver…"
        best = f"best P(win) {report.best_chance:.0%}"
        return f"The solver has tried {report.done} of {report.total} rounds: {best}. P stops it."

    def start(self, level: Level[Course]) -> None:
        self._search = _Running(self._scene.app.host, level, self._editing.draft.plan)

    def stop(self) -> bool:
        """It returns whether there was a search to stop."""
        running, self._search = self._search, None
        if running:
            running.stop.set()
        return running is not None

    def poll(self) -> None:
        if (running := self._search) is None:
            return
        if running.physics != _physics(self._editing.draft.plan):
            self.stop()
            self._editing.notify("The course has changed, so the solver has stopped.")
        elif running.result.done():
            self.stop()
            if error := running.result.exception():
                self._scene.app.push(error_page("The solver cannot search", error))
            else:
                self._scene.app.push(self._verdict(running.level, running.result.result()))

    def _verdict(self, level: Level[Course], replay: Replay | None) -> Menu:
        if replay is None:
            text = (
                f"The solver found none with up to {_MOST_PUTTS} putts. There may still be one: "
                "win a play-test, and take that score as the par."
            )
            return Menu("No winning round", [Item("Back", key="ESCAPE")], text)
        score, set_par = replay.score, self._editing.set_par
        watch = partial(self._test.watch, self._scene.app, level, replay)
        items = [Item(f"Set the par to {halves(score + 1)}", partial(set_par, score + 1), "P")]
        if score > 0:
            items.append(Item(f"Set the par to {halves(score)}", partial(set_par, score)))
        items += [
            Item("Watch its round", watch, "W", stays=True),
            Item("Leave the par as it is", key="ESCAPE"),
        ]
        text = "It aims better than a hand does, so one more stroke makes a fair par."
        return Menu(f"The solver wins in {halves(score)}", items, text, ACCENT)
