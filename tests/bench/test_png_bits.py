"""PNGs of one bit a pixel, which are not inflated by libpng."""

import random
import struct
import zlib
from pathlib import Path

import pytest
from PIL import Image

WIDTH, HEIGHT = 3001, 1500


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def noise(filters=range(5), rows=HEIGHT, chunk_bytes=8192):
    """Any bytes are a picture, whatever filter they are said to have."""
    draw = random.Random(1)
    lines = (bytes([draw.choice(filters)]) + draw.randbytes(-(-WIDTH // 8)) for _ in range(rows))
    packed = zlib.compress(b"".join(lines))
    pieces = [b"", packed[:1]]
    pieces += [packed[at : at + chunk_bytes] for at in range(1, len(packed), chunk_bytes)]
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", WIDTH, HEIGHT, 1, 0, 0, 0, 0))
    data = b"".join(chunk(b"IDAT", piece) for piece in pieces)
    return b"\x89PNG\r\n\x1a\n" + header + data + chunk(b"IEND", b"")


@pytest.mark.parametrize("chunk_bytes", [97, 10**7])
def test_every_filter_gives_what_pillow_gives(mazebench, chunk_bytes):
    Path("noise.png").write_bytes(noise(chunk_bytes=chunk_bytes))
    mazebench("convert", "noise.png", "--outside=open", "-o", "noise.map")
    ours = "".join(Path("noise.map").read_text().splitlines()[4:])
    assert ours == "".join("@."[pixel > 0] for pixel in Image.open("noise.png").getdata())


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda: noise()[:300_000], "cut short"),
        (lambda: noise().replace(noise()[9000:9008], bytes(8)), "CRC"),
        (lambda: noise(filters=[0, 5]), "unknown filter"),
        (lambda: noise(rows=HEIGHT - 1), "too few pixels"),
    ],
)
def test_damage_is_named(mazebench, damage, cause):
    Path("noise.png").write_bytes(damage())
    assert cause in mazebench.refusal("solve", "noise.png")
