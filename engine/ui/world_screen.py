"""What the screen of any game does with its world: keys to commands, time, sounds and layers."""

from collections.abc import Callable, Sequence

from engine.audio.sounds import Sound
from engine.ecs.commands import Command
from engine.ecs.entries import Layer
from engine.ecs.world import World
from engine.gfx import Canvas, Frame
from engine.gfx.shaders import use_shaders_of
from engine.ui import widgets
from engine.ui.app import Scene
from engine.ui.help_page import key_hints
from engine.ui.menu import Item, Menu
from engine.ui.pace import Pace


def draw_layers(world: World, canvas: Canvas, frame: Frame) -> None:
    with world.active():
        for layer in world.registry.all(Layer).values():
            layer.draw(canvas, frame)


class WorldScreen(Scene):
    """It owns the world."""

    def __init__(self, world: World) -> None:
        self.world, self.pace = world, Pace(world.clock.per_tick)
        self._unsounded = list(world.opening)
        world.listeners += [self._unsounded.append, self.hear]
        use_shaders_of(world.registry)

    def hear(self, event: object) -> None:
        pass

    def hints(self) -> Sequence[widgets.Hint]:
        """The keys that matter most, for the footer."""
        return key_hints(self.controls)

    @property
    def at_stake(self) -> bool:
        """Whether the player has come far enough to regret a stray key."""
        return False

    def give_up(self, label: str, key: str, then: Callable[[], object]) -> None:
        """Do something that ends the round, asking first if much would be lost."""
        if self.at_stake and not self.world.score.over:
            items = [Item("Keep playing", key="ESCAPE"), Item(label, then, key)]
            self.app.push(Menu("Give up this round?", items, "It cannot be taken up again."))
        else:
            then()

    def send(self, command: Command) -> None:
        self.world.send(command)

    def run(self, steps: int) -> None:
        self.world.advance(steps)

    def update(self, seconds: float) -> None:
        self.pace.spend(seconds, self.run)
        for event in self._unsounded:
            if isinstance(sound := getattr(event, "sound", event), Sound):
                self.app.host.play(sound)
        self._unsounded.clear()

    def on_action(self, name: str) -> None:
        if name in self.world.actions:
            self.send(Command(name))

    def on_release(self, name: str) -> None:
        if name in self.world.actions:
            self.send(Command(name, released=True))

    def close(self) -> None:
        self.world.close()
