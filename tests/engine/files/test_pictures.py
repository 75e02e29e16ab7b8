"""PNGs of every colour type and depth, written here byte by byte."""

import struct
import zlib

import numpy as np
import pytest

from engine.files import plain_png
from engine.files.pictures import Bitmap, read_bitmap

GREY, COLOUR, PALETTE, GREY_ALPHA, COLOUR_ALPHA = 0, 2, 3, 4, 6


def write_png(path, kind, depth, samples, **chunks):
    """One row of pixels."""
    bits = "".join(f"{each:0{depth}b}" for each in np.ravel(samples))
    row = int(bits + "0" * (-len(bits) % 8), 2).to_bytes(-(-len(bits) // 8))
    header = struct.pack(">IIBBBBB", len(samples), 1, depth, kind, 0, 0, 0)
    parts = {"IHDR": header, **chunks, "IDAT": zlib.compress(b"\0" + row), "IEND": b""}
    with path.open("wb") as stream:
        stream.write(b"\x89PNG\r\n\x1a\n")
        for name, data in parts.items():
            body = name.encode() + data
            stream.write(len(data).to_bytes(4) + body + zlib.crc32(body).to_bytes(4))
    bitmap, (light, opacity) = read_bitmap(path), plain_png.planes(path.read_bytes())
    # A browser's decoder gives the same.
    assert (light.dtype, light.tolist()) == (bitmap.light.dtype, bitmap.light.tolist())
    assert (
        opacity == (np.iinfo(light.dtype).max if bitmap.opacity is None else bitmap.opacity)
    ).all()
    return bitmap.sample(len(samples), 1)[:, 0]


@pytest.mark.parametrize(
    ("kind", "depth"),
    [(GREY, 1), (GREY, 2), (GREY, 4), (GREY, 8), (GREY, 16), (COLOUR, 8), (COLOUR, 16)],
)
def test_every_bit_counts_and_a_transparent_value_is_nothing(tmp_path, kind, depth):
    full, count = 2**depth - 1, 3 if kind == COLOUR else 1
    greys = np.array([0, 1, full - 1, full])
    clear = (1).to_bytes(2) * count
    light, opacity = write_png(tmp_path / "a.png", kind, depth, np.c_[(greys,) * count], tRNS=clear)
    assert light == pytest.approx(greys / full, abs=1e-7)
    assert opacity.tolist() == (greys != 1).tolist()


@pytest.mark.parametrize("depth", [8, 16])
@pytest.mark.parametrize("kind", [GREY_ALPHA, COLOUR_ALPHA])
def test_every_bit_of_opacity_counts(tmp_path, kind, depth):
    greys, alphas = np.random.default_rng(0).integers(2**depth, size=(2, 9))
    pixels = np.c_[(*(greys,) * (3 if kind == COLOUR_ALPHA else 1), alphas)]
    found = write_png(tmp_path / "a.png", kind, depth, pixels)
    assert found == pytest.approx(np.array([greys, alphas]) / (2**depth - 1), abs=1e-7)


@pytest.mark.parametrize("depth", [2, 4, 8])
def test_a_palette_has_its_own_opacities(tmp_path, depth):
    chunks = {"PLTE": bytes([0] * 3 + [51] * 3 + [0, 255, 0]), "tRNS": bytes([0, 102])}
    found = write_png(tmp_path / "a.png", PALETTE, depth, [0, 1, 2], **chunks)
    assert found == pytest.approx(np.array([[0, 0.2, 0.587], [0, 0.4, 1]]), abs=0.002)


def test_averaging_down_weighs_each_pixel_by_its_area_and_opacity():
    light, opacity = np.random.default_rng(0).integers(1, 65536, (2, 7, 10), np.uint16)

    def means(pixels):
        return np.kron(pixels, np.ones((3, 4))).reshape(3, 7, 4, 10).mean(axis=(1, 3)) / 65535

    expected = [means(light * (opacity / 65535)) / means(opacity), means(opacity)]
    assert Bitmap(light, opacity).sample(4, 3) == pytest.approx(np.array(expected), abs=1e-6)
