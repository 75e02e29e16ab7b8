"""Writing ψ and the time series to files for other programs."""

import csv
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from engine import FileError
from engine.ecs import World
from engine.errors import Problem
from engine.files.writing import unwritable
from engine.wave import Real
from engine.wave.grid import Region
from games.picoputt.model.components import Series
from games.picoputt.session import wave_of
from games.picoputt.systems.series import COLUMNS

FORMAT = 1


def time_series(world: World) -> dict[str, Real]:
    return dict(zip(COLUMNS, np.array(world.resource(Series).rows).T, strict=True))


def export_world(world: World, path: Path) -> list[Path]:
    """Write one .npz, or a .csv of the series with `NAME-psi.csv` beside it."""
    particle, series = wave_of(world), time_series(world)
    psi, landscape = particle.psi, particle.terrain.landscape
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.suffix.lower() == ".npz":
            maps = {"psi": psi, "potential": landscape.potential, "walls": ~landscape.free}
            with path.open("wb") as stream:
                np.savez_compressed(stream, allow_pickle=False, format=FORMAT, **maps, **series)
            return [path]
        if path.suffix.lower() == ".csv":
            x, y = np.broadcast_arrays(*Region.whole(psi.shape).centres())
            cells = {"x": x, "y": y, "real": psi.real, "imag": psi.imag}
            wave = path.with_stem(f"{path.stem}-psi")
            _write_csv(path, series)
            _write_csv(wave, cells)
            return [path, wave]
    except OSError as error:
        raise unwritable(path, error) from None
    raise FileError(Problem(str(path), "an export's name must end in .npz or .csv."))


def _write_csv(path: Path, columns: Mapping[str, Real]) -> None:
    with path.open("w", newline="", encoding="utf-8") as stream:
        writer = csv.writer(stream)
        writer.writerow(columns)
        rows = zip(*(values.ravel().tolist() for values in columns.values()), strict=True)
        writer.writerows(
            ["" if value != value else f"{value:.9g}" for value in row] for row in rows
        )
