"""BMPs with a palette, which are not read by stb_image."""

import random
import struct
from pathlib import Path

import pytest
from PIL import Image

WIDTH, HEIGHT = 77, 31


def noise(depth, is_grey=False, header="windows"):
    """Any bytes are pixels. The palette starts with a light and a dark colour."""
    draw = random.Random(depth)
    colours = [draw.randbytes(1) * 3 if is_grey else draw.randbytes(3) for _ in range(1 << depth)]
    colours[:2] = b"\xff\xff\xff", b"\0\0\0" if is_grey else b"\x50\x10\0"
    if header == "os2":
        rest = struct.pack("<IHHHH", 12, WIDTH, HEIGHT, 1, depth) + b"".join(colours)
    else:
        size, height = (124, -HEIGHT) if header == "top-down" else (40, HEIGHT)
        rest = struct.pack("<IiiHH", size, WIDTH, height, 1, depth).ljust(size, b"\0")
        rest += b"".join(colour + b"\0" for colour in colours)
    pixels = draw.randbytes(4 * -(-WIDTH * depth // 32) * HEIGHT)
    return b"BM" + struct.pack("<III", 0, 0, 14 + len(rest)) + rest + pixels


@pytest.mark.parametrize("header", ["windows", "top-down", "os2"])
@pytest.mark.parametrize("is_grey", [False, True])
@pytest.mark.parametrize("depth", [1, 4, 8])
def test_every_palette_gives_what_pillow_gives(mazebench, depth, is_grey, header):
    Path("noise.bmp").write_bytes(noise(depth, is_grey, header))
    mazebench("convert", "noise.bmp", "--wall-below=128", "--outside=open", "-o", "noise.map")
    ours = "".join(Path("noise.map").read_text().splitlines()[4:])
    greys = Image.open("noise.bmp").convert("RGB").convert("L").getdata()
    assert ours == "".join("@."[grey >= 128] for grey in greys)


@pytest.mark.parametrize(
    ("at", "replacement", "cause"),
    [
        (slice(-3, None), b"", "cut short"),
        (slice(10, 14), struct.pack("<I", 20), "damaged"),
        (slice(18, 22), struct.pack("<i", -5), "damaged"),
        (slice(22, 26), struct.pack("<i", -(2**31)), "cut short"),
        (slice(30, 34), struct.pack("<I", 2), "run-length"),
    ],
)
def test_damage_is_named(mazebench, at, replacement, cause):
    data = bytearray(noise(4))
    data[at] = replacement
    Path("noise.bmp").write_bytes(data)
    assert cause in mazebench.refusal("solve", "noise.bmp")
