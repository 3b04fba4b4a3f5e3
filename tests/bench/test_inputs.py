import gzip
import math
import resource
import struct
import zlib
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

SPEC = "wilson:size=41x31,braid=0.3,seed=2"
GRAPH = "p sp 3 3\na 1 2 4000000000\na 2 3 4000000000\na 3 1 1\n"
MAP = "type octile\nheight 2\nwidth 3\nmap\n.W.\n...\n"


@pytest.mark.parametrize("ending", ["png", "pbm", "txt", "map"])
def test_converted_mazes_read_back(mazebench, ending):
    mazebench("convert", SPEC, "-o", f"maze.{ending}")
    Path("packed").write_bytes(gzip.compress(Path(f"maze.{ending}").read_bytes()))
    assert (
        mazebench.solve(f"maze.{ending}")["length"]
        == mazebench.solve("packed")["length"]
        == mazebench.solve(SPEC)["length"]
    )


@pytest.mark.parametrize("graph", ["grid", "corner", "junction"])
def test_converted_graphs_read_back(mazebench, graph):
    ends = (
        mazebench("convert", SPEC + ",weights=99", "--graph", graph, "-o", "g.gr")
        .stdout.split(";")[1]
        .split()
    )
    original = mazebench.solve(SPEC + ",weights=99", "--graph", graph)
    copy = mazebench.solve("g.gr", *ends, "--kernel=astar")
    assert (copy["length"], copy["nodes"]) == (original["length"], original["nodes"])


def test_a_graph_can_be_written_again_beside_its_picture(mazebench):
    mazebench("convert", SPEC, "-o", "maze.png")
    first, second = (mazebench("convert", "maze.png", "-o", "maze.gr").stdout for _ in range(2))
    assert first == second
    assert "maze.co is the input" in mazebench.refusal("convert", "maze.gr", "-o", "maze.GR")


@pytest.mark.parametrize(("blank", "end"), [(" ", "\n"), (" ", "\r\n"), (" \t", " \n")])
def test_coordinates_are_read_however_they_are_spaced(mazebench, blank, end):
    places = ["v 1 -73530767 41085396", "v 2 0 -2147483647", "v 3 2147483647 -1"]
    Path("roads.gr").write_text("p sp 3 2\na 1 2 5\na 2 3 0\n")

    def write(lines):
        text = "".join(line.replace(" ", blank) + end for line in ["p aux sp co 3", *lines])
        Path("roads.co").write_bytes(text.encode())

    write(places[::-1])
    mazebench("convert", "roads.gr", "-o", "copy.gr")
    assert Path("copy.co").read_text().splitlines()[2:] == places
    for line, cause in [("v 3 2147483648 1", "size"), ("v -3 1 1", "node"), ("v 1 1 1", "twice")]:
        write([*places[:2], line])
        assert cause in mazebench.refusal("convert", "roads.gr", "-o", "copy.gr")


def test_open_ground_survives_conversion(mazebench):
    Path("field.map").write_text(
        "type octile\nheight 4\nwidth 5\nmap\n.....\n..@..\n..@..\n.....\n"
    )
    mazebench("convert", "field.map", "-o", "field.png")
    assert mazebench.solve("field.png", "--start=1,1", "--goal=3,1")["length"] == 4


def thick_maze(mazebench, scale=9):
    mazebench("convert", SPEC, "-o", "thin.png")
    thin = Image.open("thin.png").convert("RGB")
    return thin.resize((thin.width * scale, thin.height * scale), Image.NEAREST)


@pytest.mark.parametrize("ending", ["png", "bmp", "gif", "jpg"])
def test_a_margin_and_a_caption_change_nothing(mazebench, ending):
    maze = thick_maze(mazebench)
    maze.save("plain.png")
    page = Image.new("RGB", (500, 400), "ivory")
    page.paste(maze, (40, 50))
    ImageDraw.Draw(page).text(
        (5, 370), "A maze of the day, with a caption that is wider than the maze itself....", "navy"
    )
    page.save(f"page.{ending}", quality=92)
    assert (
        mazebench.solve(f"page.{ending}", "-o", "solved.png")["length"]
        == mazebench.solve("plain.png")["length"]
    )
    solved = Image.open("solved.png").convert("RGB")
    assert solved.size == page.size
    assert (0, 0, 255) in solved.getdata() and (255, 0, 0) in solved.getdata()


@pytest.mark.parametrize("caption_at", [(2, 2), (90, 425), (2, 200)])
def test_a_small_caption_changes_nothing(mazebench, caption_at):
    spec = "kruskal:size=401,braid=0.2"
    mazebench("convert", spec, "-o", "plain.png")
    page = Image.new("1", (480, 440), 1)
    page.paste(Image.open("plain.png"), (70, 20))
    ImageDraw.Draw(page).text(caption_at, "Maze 7", 0)
    page.save("page.png")
    answer = mazebench.solve("page.png")
    assert (answer["length"], answer["start"]) == (mazebench.solve(spec)["length"], [71, 20])


def test_the_way_round_a_round_maze_is_no_solution(mazebench):
    picture = Image.new("L", (500, 540), 255)
    pen = ImageDraw.Draw(picture)
    for radius in range(60, 221, 20):
        gaps = (250, 290) if radius == 220 else (90 + 180 * (radius // 20 % 2),)
        half = math.degrees(8 / radius)
        for gap, following in zip(gaps, (*gaps[1:], gaps[0] + 360), strict=True):
            pen.arc(
                (250 - radius, 250 - radius, 250 + radius, 250 + radius),
                gap + half,
                following - half,
                0,
                3,
            )
    pen.line((250, 30, 250, 52), 0, 3)
    pen.text((10, 510), "round", 0)
    picture.save("round.png")
    assert mazebench.solve("round.png")["length"] > 1000  # the openings are 150 apart


@pytest.mark.parametrize("seed", range(12))
def test_light_walls_are_never_solved_as_dark_ones(mazebench, seed):
    mazebench("gen", "--size=21", f"--seed={seed}", "-o", "maze.png")
    Image.open("maze.png").convert("L").point(lambda value: 255 - value).save("light.png")
    assert "--invert" in mazebench.refusal("solve", "light.png")
    assert (
        mazebench.solve("light.png", "--invert")["length"] == mazebench.solve("maze.png")["length"]
    )


def test_an_ambiguous_picture_is_drawn_as_read(mazebench):
    Path("three.txt").write_text("# # #\n#   #\n## ##\n")
    assert "3 openings" in mazebench.refusal("solve", "three.txt", "-o", "read.png")
    assert Image.open("read.png").convert("RGB").getpixel((1, 0)) == (255, 0, 0)


@pytest.mark.parametrize(
    "text",
    ["###\n#S \n#.#\n#E#", "\ufeff###\r\n#S\r\n# #\r\n#G#\r\n\r\n", "Title\n\n###\r#S#\r# #\r#e#"],
)
def test_text_as_people_type_it(mazebench, text):
    Path("maze").write_bytes(text.encode())
    assert mazebench.solve("maze")["length"] == 2


def test_water_and_scenarios(mazebench):
    Path("a.map").write_text(MAP)
    assert mazebench.solve("a.map", "--start=0,0", "--goal=2,0", "--moves=8")["length"] == 4
    assert mazebench.solve("a.map", "--start=1,0", "--goal=2,1", "--moves=8")[
        "length"
    ] == pytest.approx(2**0.5)
    for length, status in (("4", 0), ("4.00", 0), ("5", 1), ("3.98", 1)):
        Path("a.scen").write_text(f"version 1\n0\tstale/a.map\t3\t2\t0\t0\t2\t0\t{length}\n")
        mazebench.run("--scen=a.scen", status=status)
    assert "is for a map of 3 x 2" in mazebench.refusal(
        "run", "--scen=a.scen", "--maze", "eller:size=9", "--stage=search"
    )


def test_dimacs_queries(mazebench):
    Path("g.gr").write_text(GRAPH)
    for header, query in (("p2p", "q 1 3"), ("ss", "s 1")):
        Path("queries").write_text(f"c note\np aux sp {header} 1\n{query}\n")
        assert (
            mazebench.run("--maze=g.gr", "--scen=queries", "--stage=search")["benchmarks"][0][
                "length"
            ]
            == 8_000_000_000
        )


def png_header(width, height):
    chunks = (b"IHDR" + struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0), b"IDAT")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (png_header(90000, 90000), "promises"),
        (b"P4 90000 90000\n\0", "promises"),
        (b"p sp 5 2000000000\na 1 2 3\n", "promises"),
        (b"type octile\nheight 90000\nwidth 90000\nmap\n.\n", "promises"),
        (b"BM" + struct.pack("<IIIIiiHHI", 0, 0, 54, 40, 4, 4, 1, 8, 1) + bytes(99), "run-length"),
        (MAP.replace("W", "?").encode(), "line 5: column 2"),
        (GRAPH.replace("a 2 3", "a 2 9").encode(), "line 3: the arc's head"),
        ("#.#".encode("utf-16"), "UTF-16"),
        (b"###\n#\t#\n", "line 2: column 2 is a tab"),
        (gzip.compress(GRAPH.encode())[:-12], "gzip"),
    ],
)
def test_bad_input_names_its_cause(mazebench, content, cause):
    Path("input").write_bytes(content)
    message = mazebench.refusal("solve", "input")
    assert (
        message.startswith("mazebench: input: ") and cause in message and message.count("\n") == 1
    )


@pytest.mark.parametrize(
    "flags",
    [
        "gen --size 2 -o a.png",
        "gen --braid 2 -o a.png",
        "gen -o a.tiff",
        "gen -o no/a.png",
        "gen --nope",
        "solve absent.png",
        "solve eller:size=9,size=9",
        "solve eller --kernel greedy --queue radix",
        "run --queue nope",
        "run --shard 2/2",
        "run --suite nope",
    ],
)
def test_bad_usage_leaves_nothing(mazebench, flags):
    assert mazebench.refusal(*flags.split()).count("\n") == 1
    assert not list(Path().iterdir())


def limited(limit, value):
    return {"preexec_fn": lambda: resource.setrlimit(limit, (value, value))}


def test_too_large_is_refused_with_both_figures(mazebench):
    for command in ("solve kruskal:size=100000", "run --maze kruskal:size=100000"):
        message = mazebench.refusal(*command.split(), **limited(resource.RLIMIT_AS, 2**30))
        assert "GB of memory, and" in message and "is available" in message


def test_a_failed_write_keeps_the_old_file(mazebench):
    mazebench("gen", "--size=9", "-o", "maze.png")
    before = Path("maze.png").read_bytes()
    mazebench.refusal(
        "gen", "--size=2001", "-o", "maze.png", **limited(resource.RLIMIT_FSIZE, 4096)
    )
    assert "is the input" in mazebench.refusal("solve", "maze.png", "-o", "./maze.png")
    assert [path.read_bytes() for path in Path().iterdir()] == [before]


def test_a_side_of_over_a_million(mazebench):
    mazebench("gen", "--algo=eller", "--size=1200001x3", "-o", "long.png")
    assert mazebench.solve("long.png")["length"] == 1200000


@pytest.mark.parametrize("flags", [[], ["--explored"], ["--fit=1400"]])
def test_a_large_picture_is_whole_on_any_number_of_threads(mazebench, flags):
    spec = "kruskal:size=1501,braid=0.5"
    pictures = []
    for threads in (1, 3):
        mazebench("solve", spec, f"--threads={threads}", "-o", "out.png", *flags)
        data, at, stream = Path("out.png").read_bytes(), 8, b""
        while at < len(data):
            length, kind = struct.unpack_from(">I4s", data, at)
            stream += data[at + 8 : at + 8 + length] * (kind == b"IDAT")
            at += length + 12
        pictures.append(zlib.decompress(stream))  # which checks the sum that joins the blocks
    assert pictures[0] == pictures[1]
    if flags == ["--explored"]:
        mazebench("convert", spec, "-o", "plain.png")
        walls, white = (Image.open("out.png").histogram()[ink] for ink in (0, 1))
        assert walls == Image.open("plain.png").histogram()[0]
        assert white < 0.01 * walls


@pytest.mark.parametrize("x", [0, 62, 63, 64, None])
def test_eight_moves_find_a_single_diagonal(mazebench, x):
    lower = "@" * 70 if x is None else "@" * x + ".." + "@" * (68 - x)
    Path("strip.map").write_text(f"type octile\nheight 2\nwidth 70\nmap\n{'.' * 70}\n{lower}\n")
    goal = "69,0" if x is None else f"{x + 1},1"
    answer = mazebench.solve("strip.map", "--moves=8", "--start=0,0", f"--goal={goal}")
    assert answer["length"] == pytest.approx(69 if x is None else x + math.sqrt(2))
    assert isinstance(answer["length"], float)
    assert answer["graph"] == "grid" or x is None


@pytest.mark.parametrize(
    ("flags", "kernels"),
    [
        ([], ["cell-bfs", "cell-bfs"]),
        (["--graph=junction"], ["dijkstra", "bidirectional"]),
        (["--weights=9"], ["cell-near-far", "cell-near-far"]),
        (["--weights=9", "--graph=junction"], ["delta-stepping", "delta-stepping"]),
    ],
)
def test_a_large_maze_has_one_length_on_any_number_of_threads(mazebench, flags, kernels):
    spec = "kruskal:size=5001,braid=0.5"
    one, two = (mazebench.solve(spec, f"--threads={n}", "--verify", *flags) for n in (1, 2))
    assert [one["kernel"], two["kernel"]] == kernels
    assert (one["length"], one["optimal"]) == (two["length"], two["optimal"])


def test_rooms_are_flooded(mazebench):
    Path("room.txt").write_text("S.......\n" + "........\n" * 6 + "...#...G\n")
    answer = mazebench.solve("room.txt")
    assert (answer["kernel"], answer["length"]) == ("wavefront", 14)
