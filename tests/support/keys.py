"""A scene that answers some keys and notes what it hears. Run as a module, it has a window."""

from engine.ecs.entries import Action
from engine.ui.app import App, Scene

# Every key that types and that a game uses.
USED = (*"QWERTYUIOPASDFGHJKLZXCVBNM1234567890", "MINUS", "EQUAL", "PERIOD")
USED += ("BRACKETLEFT", "BRACKETRIGHT")


class Listener(Scene):
    def __init__(self, keys=(*USED, "CTRL+S", "CTRL+Z", "TAB", "LEFT")):
        self.actions = [Action(key, (key,)) for key in keys]
        self.pressed, self.held, self.text = [], [], ""

    def on_action(self, name):
        self.pressed.append(name)
        self.held.append(name)

    def on_release(self, name):
        self.held.remove(name)

    def on_text(self, text):
        self.text += text


def probe(app):
    return {name: getattr(app.top, name) for name in ("pressed", "held", "text")}


if __name__ == "__main__":
    from engine.platform.desktop.host import Desktop

    (host := Desktop()).run(App(host), "Keys", (480, 300), Listener)
