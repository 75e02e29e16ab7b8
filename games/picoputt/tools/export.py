"""Writing ψ and the time series to files for other programs."""

import csv
import io
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from engine import FileError
from engine.ecs import World
from engine.errors import Problem
from engine.files.writing import write_atomically, write_dated
from engine.wave import Real
from engine.wave.grid import Region
from games.picoputt.lab.lines import Y_COLUMNS, outward
from games.picoputt.lab.setups import potential_of
from games.picoputt.model.components import Course, Series
from games.picoputt.session import wave_of
from games.picoputt.systems.time_series import COLUMNS

FORMAT = 1


def time_series(world: World) -> dict[str, Real]:
    columns = dict(zip(COLUMNS, np.array(world.resource(Series).rows).T, strict=True))
    return _on_its_axes(columns, world)


def _on_its_axes(columns: dict[str, Real], world: World) -> dict[str, Real]:
    line = world.resource(Course).size[1] == 1
    return {name: each for name, each in columns.items() if not (line and name in Y_COLUMNS)}


def export_world(world: World, path: Path) -> list[Path]:
    """Write one .npz, or a .csv of the series with `NAME-psi.csv` beside it."""
    if path.suffix.lower() == ".npz":
        write_atomically(path, _npz(world))
        return [path]
    if path.suffix.lower() == ".csv":
        wave = path.with_stem(f"{path.stem}-psi")
        write_atomically(path, _csv(time_series(world)), also={wave: _csv(_cells(world))})
        return [path, wave]
    raise FileError(Problem(str(path), "an export's name must end in .npz or .csv."))


def export_dated(world: World, folder: Path, name: str) -> Path:
    """Write both forms under a new name, and return the .npz."""
    tables = {".csv": _csv(time_series(world)), "-psi.csv": _csv(_cells(world))}
    return write_dated(folder, name, {".npz": _npz(world), **tables})


def _npz(world: World) -> bytes:
    particle, stream = wave_of(world), io.BytesIO()
    landscape = particle.terrain.landscape
    # Single precision would lose a potential's detail beside a large constant.
    potential = potential_of(world) if particle.datum else landscape.potential
    cells = {"psi": particle.psi, "potential": potential, "walls": ~landscape.free}
    maps = {name: outward(each) for name, each in cells.items()}
    if particle.links and particle.links.magnetic:  # ψ's phase means nothing without these.
        maps["link_phase"] = particle.links.phase
    np.savez_compressed(stream, allow_pickle=False, format=FORMAT, **maps, **time_series(world))
    return stream.getvalue()


def _cells(world: World) -> dict[str, Real]:
    psi = wave_of(world).psi
    x, y = np.broadcast_arrays(*Region.whole(psi.shape).centres())
    columns = {"x": x, "y": y}
    for spin, part in [("", psi)] if psi.ndim == 2 else enumerate(psi):
        columns |= {f"real{spin}": part.real, f"imag{spin}": part.imag}
    if (links := wave_of(world).links) and links.magnetic:
        columns["link_phase"] = np.pad(links.phase, ((0, 1), (0, 0)))
    return _on_its_axes(columns, world)


def _csv(columns: Mapping[str, Real]) -> bytes:
    writer = csv.writer(stream := io.StringIO(newline=""))
    writer.writerow(columns)
    rows = zip(*(values.ravel().tolist() for values in columns.values()), strict=True)
    writer.writerows(["" if value != value else f"{value:.9g}" for value in row] for row in rows)
    return stream.getvalue().encode()
