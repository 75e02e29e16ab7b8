"""Loading shaders from files, a mod's before our own, and loading them again when saved."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar

from engine.ecs.entries import LoadedMod
from engine.ecs.registry import Registry
from engine.errors import BackendError, EngineError
from engine.files.documents import read_text
from engine.files.folders import SHADERS
from engine.files.watching import FileWatch
from engine.gfx.device import Device, Program, ShaderError
from engine.notices import faults

_INCLUDE = re.compile(r'#include "(.+)"')
# Drivers differ over source numbers, so each file gets a range of line numbers instead.
_LINES_A_FILE = 10_000
# Mesa and AMD write the place as 0:12, and NVIDIA as 0(12).
_PLACE = re.compile(r"(?<![\w.])0[:(](\d+)\)?(?:\(\d+\))?")
_MOST_FILES = 32

_mod_folders: list[Path] = []
_last_good: dict[tuple[str, ...], list[str]] = {}


def use_shaders_of(registry: Registry) -> None:
    """From now on, a file in a mod's `shaders` folder replaces ours of the same path."""
    _mod_folders[:] = [
        mod.folder / "shaders" for mod in reversed([*registry.all(LoadedMod).values()])
    ]


def _source(name: Path, folders: Sequence[Path], files: list[Path]) -> str:
    """A shader with its includes in place. `#line` keeps errors on the lines of the files."""
    index = len(files)
    if index > _MOST_FILES:
        raise BackendError(f"The shader {name} includes itself.")
    files.append(next((each / name for each in folders if (each / name).exists()), SHADERS / name))
    lines = read_text(files[index]).split("\n")
    for number, line in enumerate(lines, 1):
        if include := _INCLUDE.match(line):
            start = f"#line {len(files) * _LINES_A_FILE + 1}"
            body = _source(name.parent / include[1], folders, files)
            lines[number - 1] = f"{start}\n{body}\n#line {index * _LINES_A_FILE + number + 1}"
        elif line.startswith("#version"):
            lines[number - 1] += f"\n#line {index * _LINES_A_FILE + number + 1}"
    return "\n".join(lines)


def _located(error: Exception, files: list[Path]) -> str:
    for line in str(error).splitlines():
        if "error" in line.lower() and (place := _PLACE.search(line)):
            index, number = divmod(int(place[1]), _LINES_A_FILE)
            return f"{files[min(index, len(files) - 1)]}:{number}{line[place.end() :]}"
    return f"{files[-1]}: {' '.join(str(error).split())[:300]}"


class Shader:
    """A compute shader (one name), or a vertex and a fragment shader.

    `constants` are uniforms that are set whenever it is compiled.
    """

    live: ClassVar[set["Shader"]] = set()
    reloads = 0

    def __init__(
        self, device: Device, names: tuple[str, ...], *attributes: str, **constants: Any
    ) -> None:
        self._device, self._names, self._attributes = device, names, attributes
        self._constants = constants
        self._load()
        Shader.live.add(self)

    def _load(self) -> None:
        files: list[Path] = []
        try:
            faults.pop(self._names, None)
            self._compile([_source(Path(name), _mod_folders, files) for name in self._names])
        except (ShaderError, EngineError) as error:
            message = _located(error, files)
            own = [_source(Path(name), (), []) for name in self._names]
            try:
                self._compile(_last_good.get(self._names, own))
            except ShaderError:
                raise BackendError(f"A shader does not compile: {message}") from None
            faults[self._names] = f"{message}\nThe last good version is still running."
        self._watch = FileWatch(files)

    def _compile(self, sources: list[str]) -> None:
        self._program = self._device.program(sources, self._attributes)
        self.set(**self._constants)
        _last_good[self._names] = sources

    def set(self, **uniforms: Any) -> Program:
        try:
            self._program.set(uniforms)
        except ShaderError as error:
            faults[self._names] = f"{self._names[-1]}: {error}"
        return self._program

    def release(self) -> None:
        Shader.live.discard(self)
        faults.pop(self._names, None)
        self._program.release()

    @classmethod
    def reload_saved(cls, seconds: float) -> None:
        for shader in cls.live:
            if shader._watch.changed(seconds):
                shader._program.release()
                shader._load()
                cls.reloads += 1
