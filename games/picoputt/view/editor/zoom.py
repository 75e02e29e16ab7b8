"""Which part of the course is in view."""

from pymunk import Vec2d

from engine.gfx import Box, Frame, Spot

MOST = 6.0
_NOTCH = 1.25


class Zoom:
    def __init__(self) -> None:
        self.factor = 1.0
        self.room, self.size = Box(0, 0, 1, 1), (1, 1)
        self._shift = Vec2d(0, 0)

    @property
    def frame(self) -> Frame:
        """It may reach beyond the room, but never leaves more of it empty than it must."""
        whole = self.room.fit(*self.size)
        box = whole.centred(whole.width * self.factor, whole.height * self.factor)
        spare = (max(box.width - self.room.width, 0), max(box.height - self.room.height, 0))
        x, y = (min(max(self._shift[i], -spare[i] / 2), spare[i] / 2) for i in (0, 1))
        return Frame(box._replace(x=box.x + x, y=box.y + y), self.size)

    @property
    def visible(self) -> Box:
        box = self.frame.box
        return self.room.centred(min(box.width, self.room.width), min(box.height, self.room.height))

    def pan(self, by: Spot) -> None:
        self._shift = Vec2d(*self.frame.box.centre) - self.room.centre + by

    def roll(self, notches: float, about: Spot) -> None:
        """What lies under the pointer stays there."""
        point = self.frame.point(about)
        self.factor = min(max(self.factor * _NOTCH**notches, 1), MOST)
        self.pan(Vec2d(*about) - self.frame.spot(point))

    def reset(self) -> None:
        self.factor = 1.0
