"""Working the editor as a user does, with no window."""

from engine.platform.offscreen.host import Offscreen
from engine.ui.app import App, Pointer
from games.picoputt.view.editor.draft import Draft
from games.picoputt.view.editor.editor_screen import Editor


class Hand:
    def __init__(self, camera, registry, name=None):
        self.camera, self.app = camera, App(Offscreen())
        self.app.push(Editor(Draft.open(name, registry), "numpy"))
        self.look()

    @property
    def editor(self):
        return self.app.scenes[0]

    @property
    def draft(self):
        return self.editor.draft

    @property
    def table(self):
        (sketch,) = self.draft.selected
        return sketch.table

    @property
    def problems(self):
        return [each for found in self.editor.editing.live.problems.values() for each in found]

    def look(self):
        self.app.frame(1 / 60)
        return self.camera.shoot(self.app) if self.app.scenes else None

    def key(self, *keys):
        for key in keys:
            self.app.key_down(key)
            self.app.key_up(key)
        self.look()

    def type(self, text):
        for char in text:
            self.app.type(char)

    def sweep(self, start, end):
        for kind, spot in (("move", start), ("press", start), ("move", end), ("release", end)):
            self.app.point(Pointer(kind, spot))
        self.look()

    def press(self, name):
        spot = self.editor.hotspots.named[name].box.centre
        self.sweep(spot, spot)

    def drag(self, start, end):
        self.sweep(*map(self.editor.gestures.frame.spot, (start, end)))

    def click(self, point):
        self.drag(point, point)

    def place(self, kind, start, end=None):
        self.press(f"tool {kind}")
        self.drag(start, end or start)

    def fill(self, key, text):
        self.press(f"key {key}")
        self.type(text or "\b")
        self.key("ENTER")

    def choose(self, label):
        menu = self.app.top
        spot = menu.boxes[[item.label for item in menu.items].index(label)].centre
        self.sweep(spot, spot)
