"""Playing sounds. With no audio device, or one that fails, the games are simply silent."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from engine.audio import synth
from engine.audio.sounds import Sound
from engine.notices import notify
from engine.saves.settings import settings
from engine.ui.host import Host


@contextmanager
def _hushed() -> Iterator[None]:
    """Finding no device, ALSA, JACK and OpenAL write straight to the terminal, from C."""
    terminal, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    try:
        yield
    finally:
        os.dup2(terminal, 2)
        os.close(terminal)
        os.close(nowhere)


def audio_driver(pyglet: Any) -> str | None:
    """The name of the driver, if one can make a sound."""
    try:
        with _hushed() if sys.platform == "linux" else nullcontext():
            name = type(pyglet.media.get_audio_driver()).__name__
    except Exception:  # Each driver has errors of its own.
        return None
    return None if name in ("SilentDriver", "NoneType") else name.removesuffix("Driver")


class Speaker:
    def __init__(self, pyglet: Any, host: Host) -> None:
        self._pyglet, self._host = pyglet, host
        self._working: bool | None = None
        self._effects: dict[Sound, Any] = {}
        self._music: Any = None

    def update(self, sounds: set[Sound]) -> None:
        """Play the sounds that scenes have asked for, and keep the music at its volume."""
        if self._working is None and settings().volume:
            self._working = audio_driver(self._pyglet) is not None
            self._tune = self._host.start(synth.music) if self._working else None
        if self._working:
            try:
                self._play(sounds)
            except Exception as error:  # A device can be unplugged at any time.
                self._working = False
                notify(f"The sound has stopped: {error}")

    def _load(self, sound: Sound) -> Any:
        return self._pyglet.media.load("sound.wav", file=io.BytesIO(sound.wav), streaming=False)

    def _play(self, sounds: set[Sound]) -> None:
        volume = settings().volume
        if volume:
            for sound in sounds:
                if sound not in self._effects:
                    self._effects[sound] = self._load(sound)
                self._effects[sound].play().volume = volume
        if self._music is None and self._tune and self._tune.done():
            self._music = self._pyglet.media.Player()
            self._music.loop, self._music.volume = True, 0
            self._music.queue(self._load(Sound(self._tune.result())))
            self._music.play()
        if self._music and self._music.volume != volume * settings().music:
            self._music.volume = volume * settings().music

    def close(self) -> None:
        if self._music and self._working:
            self._music.delete()
