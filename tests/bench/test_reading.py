"""A file gives the answer that its author meant, or a refusal, and never another answer."""

import struct
from pathlib import Path
from random import Random

import pytest
import renderings
from PIL import Image, ImageDraw


@pytest.mark.parametrize(
    ("render", "count"),
    [(renderings.text, 300), (renderings.picture, 70), (renderings.obstacles, 150)],
)
def test_any_rendering_gives_the_reference_length(mazebench, render, count):
    refusals = 0
    for seed in range(count):
        case = render(Random(seed))
        answer = mazebench.solve_or_refuse(case.path, *case.flags)
        refusals += answer is None
        if answer is not None:
            wanted = pytest.approx(case.length, rel=case.tolerance, abs=30 * case.tolerance)
            assert answer.get("length") == wanted, (seed, case)
    assert refusals <= count // 30


def test_our_solved_picture_solves_the_same(mazebench):
    for seed in range(30):
        first = mazebench.solve(renderings.picture(Random(seed)).path, "-o", "solved.png")
        again = mazebench.solve("solved.png")
        assert [again[key] for key in ("length", "start", "goal")] == [
            first[key] for key in ("length", "start", "goal")
        ], seed


class Drawn:
    """A maze with walls of one pixel and corridors of nine."""

    def __init__(self, seed=1):
        width, height, self.cells, self.doors = renderings.maze(Random(seed), has_marks=False)
        clean, self.middle = renderings.enlarge(width, height, self.cells, 1, 9)
        self.floor = renderings.floor_of(clean)
        self.ends = [self.middle(door) for door in self.doors]
        self.length = renderings.shortest(self.floor, *self.ends)
        self.picture = clean.convert("RGB")


def test_a_drawn_path_does_not_spill_over_a_wall(mazebench):
    drawn = Drawn()
    drawn.picture.save("maze.png")
    mazebench.solve("maze.png", "-o", "solved.png")
    solved = Image.open("solved.png").convert("RGB")
    inked = {at for at in drawn.floor if solved.getpixel(at) != (255, 255, 255)}
    assert len(inked) > 2 * drawn.length
    assert all(
        renderings.shortest(inked, drawn.ends[0], at) is not None for at in sorted(inked)[::7]
    )


@pytest.mark.parametrize("colour", ["red", "blue", "green"])
def test_a_line_from_end_to_end_is_a_path(mazebench, colour):
    drawn = Drawn()
    start, goal = drawn.doors
    whole = renderings.shortest(drawn.cells, start, goal)
    route = {
        renderings.shortest(drawn.cells, start, cell): cell
        for cell in drawn.cells
        if renderings.shortest(drawn.cells, start, cell)
        + renderings.shortest(drawn.cells, cell, goal)
        == whole
    }
    points = [drawn.middle(route[step]) for step in range(whole + 1)]
    ImageDraw.Draw(drawn.picture).line(points, colour, 3)
    drawn.picture.save("maze.png")
    answer = mazebench.solve("maze.png")
    assert answer["length"] == drawn.length
    assert "drawn path" in answer["reading"]


@pytest.mark.parametrize("grey", [140, 200])
def test_light_grey_walls_are_walls(mazebench, grey):
    drawn = Drawn()
    width, height = drawn.picture.size
    inner = (1, 1, width - 1, height - 1)
    drawn.picture.paste(drawn.picture.crop(inner).point(lambda tone: tone or grey), inner)
    drawn.picture.save("maze.png")
    assert mazebench.solve("maze.png")["length"] == drawn.length
    assert mazebench.solve("maze.png", "--wall-below=128")["length"] < drawn.length


def test_the_outside_is_the_users_to_choose(mazebench):
    drawn = Drawn(seed=5)
    page = Image.new("RGB", (drawn.picture.width + 20, drawn.picture.height + 20), "white")
    page.paste(drawn.picture, (10, 10))
    page.save("page.png")
    start, goal = ((x + 10, y + 10) for x, y in drawn.ends)
    flags = ("--start={},{}".format(*start), "--goal={},{}".format(*goal))
    round_about = renderings.shortest(renderings.floor_of(page.convert("L")), start, goal)
    assert round_about < drawn.length
    assert mazebench.solve("page.png", *flags)["length"] == drawn.length
    assert mazebench.solve("page.png", *flags, "--outside=open")["length"] == round_about
    assert "outside walled off" in mazebench("solve", "page.png").stdout


@pytest.mark.parametrize(
    ("orientation", "stored_as"),
    [
        (2, Image.FLIP_LEFT_RIGHT),
        (3, Image.ROTATE_180),
        (4, Image.FLIP_TOP_BOTTOM),
        (5, Image.TRANSPOSE),
        (6, Image.ROTATE_90),
        (7, Image.TRANSVERSE),
        (8, Image.ROTATE_270),
    ],
)
def test_a_photo_is_read_upright_whatever_trails_it(mazebench, orientation, stored_as):
    drawn, exif = Drawn(), Image.Exif()
    exif[0x112] = orientation
    drawn.picture.transpose(stored_as).save("photo.jpg", exif=exif, quality=95)
    Path("photo.jpg").write_bytes(Path("photo.jpg").read_bytes() + b"trailer" * 9)
    answer = mazebench.solve("photo.jpg")
    assert sorted(map(tuple, (answer["start"], answer["goal"]))) == sorted(drawn.ends)
    assert answer["length"] == drawn.length


@pytest.mark.parametrize("most", [1, 15, 255, 1000, 65535])
@pytest.mark.parametrize("kind", ["P2", "P3", "P5", "P6"])
def test_greymaps_and_pixmaps(mazebench, kind, most):
    drawn = Drawn()
    source = drawn.picture if kind in ("P3", "P6") else drawn.picture.convert("L")
    samples = [most * bool(sample) for sample in source.tobytes()]
    body = (
        " ".join(map(str, samples)).encode()
        if kind in ("P2", "P3")
        else b"".join(sample.to_bytes(1 + (most > 255), "big") for sample in samples)
    )
    header = f"{kind}\n# drawn\n{source.width} {source.height}\n{most}\n".encode()
    Path("maze").write_bytes(header + body)
    assert mazebench.solve("maze")["length"] == drawn.length
    Path("maze").write_bytes(header + body[:-20])
    assert "short" in mazebench.refusal("solve", "maze")


@pytest.mark.parametrize("mode", ["1", "L", "RGB"])
def test_a_bitmap_with_the_short_header(mazebench, mode):
    drawn = Drawn()
    drawn.picture.convert(mode).save("usual.bmp")
    usual = Path("usual.bmp").read_bytes()
    (pixels_at,), (bits,) = struct.unpack_from("<I", usual, 10), struct.unpack_from("<H", usual, 28)
    palette = b"".join(usual[at : at + 3] for at in range(54, pixels_at, 4))
    rest = struct.pack("<IHHHH", 12, *drawn.picture.size, 1, bits) + palette + usual[pixels_at:]
    Path("os2.bmp").write_bytes(
        b"BM" + struct.pack("<III", 14 + len(rest), 0, 26 + len(palette)) + rest
    )
    assert mazebench.solve("os2.bmp")["length"] == drawn.length


def test_walls_of_any_character_can_be_named(mazebench):
    Path("maze.txt").write_text("¤¤¤¤¤\n¤S¤G¤\n¤   ¤\n¤¤¤¤¤\n", encoding="utf-8")
    refusal = mazebench.refusal("solve", "maze.txt")
    assert "'¤'" in refusal and "--walls" in refusal
    assert mazebench.solve("maze.txt", "--walls=¤")["length"] == 4


def test_two_readings_that_differ_are_refused(mazebench):
    Path("maze.txt").write_text("S1G\n010\n000\n")
    assert "--walls" in mazebench.refusal("solve", "maze.txt")
    assert [mazebench.solve("maze.txt", f"--walls={wall}")["length"] for wall in "10"] == [6, 2]


@pytest.mark.parametrize(
    ("name", "header", "first_id", "is_two_way"),
    [
        ("g.wel", "", 0, False),
        ("g.txt", "# Directed graph\n", 0, False),
        ("g.txt", "# Undirected graph\n", 0, True),
        ("g.csv", "source target weight\n", 0, False),
        ("g", "%%MatrixMarket matrix coordinate integer general\n30 30 70\n", 1, False),
        ("g", "%%MatrixMarket matrix coordinate real symmetric\n%\n30 30 70\n", 1, True),
    ],
)
def test_edge_lists_match_a_plain_search(mazebench, name, header, first_id, is_two_way):
    random, nodes = Random(3), range(first_id, first_id + 30)
    edges = [(*random.sample(nodes, 2), random.randrange(100)) for _ in range(70)]
    content = header + "".join("{} {} {}\n".format(*edge) for edge in edges)
    Path(name).write_text(content.replace(" ", ",") if name == "g.csv" else content)
    lengths = {edges[0][0]: 0}
    for tail, head, cost in len(nodes) * (edges + is_two_way * [(b, a, c) for a, b, c in edges]):
        if tail in lengths:
            lengths[head] = min(lengths.get(head, 1e9), lengths[tail] + cost)
    assert len(lengths) > 15
    for goal in sorted(lengths)[::3]:
        answer = mazebench.solve(name, f"--start={edges[0][0]}", f"--goal={goal}")
        assert answer["length"] == lengths[goal]


def test_the_ending_tells_a_list_from_a_grid(mazebench):
    for name in ("a.wel", "a.txt"):
        Path(name).write_text("0 1 1\n0 0 1\n1 0 0\n")
    assert mazebench.solve("a.wel", "--start=1", "--goal=0")["length"] == 0
    assert mazebench.solve("a.txt", "--start=0,0", "--goal=2,2")["length"] == 4
    assert ".el" in mazebench.refusal("solve", "a.txt", "--start=1", "--goal=0")


@pytest.mark.parametrize(
    ("name", "content", "called"),
    [
        ("a", b'<?xml version="1.0"?>\n<svg></svg>', "SVG"),
        ("a", b"\x93NUMPY\x01\x00", "NumPy"),
        ("a.graph", b"3 2\n2\n1 3\n2\n", "METIS"),
    ],
)
def test_other_formats_are_refused_by_name(mazebench, name, content, called):
    Path(name).write_bytes(content)
    assert called in mazebench.refusal("solve", name)


@pytest.mark.parametrize(
    ("goal", "published", "status", "said"),
    [(4, 0, 0, "1 of 2 found"), (1, 0, 0, ""), (2, 2, 0, "skipped 1"), (1, 7, 1, "at fault")],
)
def test_what_a_scenario_gets_wrong(mazebench, goal, published, status, said):
    Path("a.map").write_text("height 1\nwidth 5\nmap\n.E@..\n")
    queries = f"0 a.map 5 1 3 0 4 0 1\n0 a.map 5 1 0 0 {goal} 0 {published}\n"
    Path("a.scen").write_text("version 1\n" + queries)
    rows = mazebench.run("--scen=a.scen", "--stage=search", "--kernel=astar", status=status)
    assert rows["benchmarks"][0]["real_time"] > 0
    assert said in mazebench.last.stdout + mazebench.last.stderr


@pytest.mark.parametrize(
    "sheet",
    [
        "My maze,,\n,,\n1,0,1\n1,0,1\n1,0,1\n,,\n",
        "```csv\n1,0,1\n1,0,1\n1,0,1\n```\n",
        "1.0e+00 0.0e+00 1.0e+00\n1E+00 0E+00 1E+00\n1 0 1\n",
    ],
)
def test_a_grid_as_programs_save_it(mazebench, sheet):
    Path("maze.csv").write_text(sheet)
    assert mazebench.solve("maze.csv")["length"] == 2


def test_an_empty_cell_among_digits_is_no_floor(mazebench):
    Path("maze.csv").write_text("1,0,1\n1,,1\n1,0,1\n")
    assert "line 2: cell 2" in mazebench.refusal("solve", "maze.csv")
