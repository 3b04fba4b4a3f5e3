"""Seeded mazes, written and drawn in many ways, each with the length that a plain search finds."""

from collections import deque
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageDraw


@dataclass
class Rendering:
    path: str
    length: int | None
    style: dict
    flags: tuple = ()
    tolerance: float = 0


def shortest(floor, start, goal):
    lengths, queue = {start: 0}, deque([start])
    while queue and goal not in lengths:
        x, y = here = queue.popleft()
        for step in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if step in floor and step not in lengths:
                lengths[step] = lengths[here] + 1
                queue.append(step)
    return lengths.get(goal)


def carve(random, across, down):
    """Returns the floor of a closed maze, with a few loops, of 2 * `across` + 1 columns."""
    floor, stack = {(1, 1)}, [(1, 1)]
    while stack:
        x, y = stack[-1]
        onward = [
            (u, v)
            for u, v in ((x + 2, y), (x - 2, y), (x, y + 2), (x, y - 2))
            if 0 < u < 2 * across and 0 < v < 2 * down
            if (u, v) not in floor or random.random() < 0.01
        ]
        if not onward:
            stack.pop()
            continue
        u, v = random.choice(onward)
        floor |= {((x + u) // 2, (y + v) // 2), (u, v)}
        stack.append((u, v))
    return floor


def maze(random, has_marks):
    """Returns the size, the floor and the ends, which are openings unless they are marked."""
    across, down = random.randint(5, 12), random.randint(5, 12)
    width, height, floor = 2 * across + 1, 2 * down + 1, carve(random, across, down)
    if has_marks:
        ends = random.sample(sorted((x, y) for x, y in floor if x % 2 and y % 2), 2)
    elif random.random() < 0.5:
        ends = [(random.randrange(1, width, 2), y) for y in (0, height - 1)]
    else:
        ends = [(x, random.randrange(1, height, 2)) for x in (0, width - 1)]
    return width, height, floor | set(ends), ends


def field(random):
    width, height = random.randint(4, 20), random.randint(4, 14)
    cells = [(x, y) for x in range(width) for y in range(height)]
    floor = set(random.sample(cells, int(len(cells) * random.uniform(0.6, 0.9))))
    return width, height, floor, random.sample(sorted(floor), 2)


ALPHABETS = ["# ", "#.", "* ", "*.", "X ", "X.", "% ", "█ ", "█░", "10", "@.", "+ "]
MARKS = ["SG", "SE", "AB", "se", "SF", "PQ", "23", "@$"]


def text(random):
    wall, blank = alphabet = random.choice(ALPHABETS)
    is_field = blank != " " and random.random() < 0.4
    style = {
        "alphabet": alphabet,
        "marks": random.choice([m for m in MARKS if wall not in m] + [""] * 4 * (not is_field)),
        "separator": random.choice(["", "", "", " ", ",", ", ", ";", "\t"]),
        "indent": random.choice(["", "", "    "]),
        "header": random.choice(["", "", "My maze\n\n", "{} {}\n", "\n\n"]),
        "newline": random.choice(["\n", "\r\n"]),
    }
    width, height, floor, ends = field(random) if is_field else maze(random, style["marks"])
    marks = dict(zip(ends, style["marks"], strict=False))

    def cell(x, y):
        line = "+" if x % 2 == y % 2 else "|" if y % 2 else "-"
        return marks.get((x, y), blank if (x, y) in floor else line if wall == "+" else wall)

    rows = (style["separator"].join(cell(x, y) for x in range(width)) for y in range(height))
    content = style["header"].format(width, height) + "".join(
        f"{style['indent']}{row}\n" for row in rows
    )
    Path("maze.txt").write_text(content, encoding="utf-8", newline=style["newline"])
    return Rendering("maze.txt", shortest(floor, *ends), style)


def enlarge(width, height, floor, wall, corridor):
    """Returns the picture, and a function from a cell to its middle pixel."""

    def edge(index):
        return (index + 1) // 2 * wall + index // 2 * corridor

    picture = Image.new("1", (edge(width), edge(height)))
    pen = ImageDraw.Draw(picture)
    for x, y in floor:
        pen.rectangle((edge(x), edge(y), edge(x + 1) - 1, edge(y + 1) - 1), 1)

    def middle(cell):
        return tuple(
            0 if i == 0 else edge(side) - 1 if i == side - 1 else (edge(i) + edge(i + 1) - 1) // 2
            for i, side in zip(cell, (width, height), strict=True)
        )

    return picture, middle


def floor_of(picture):
    return {
        (i % picture.width, i // picture.width) for i, tone in enumerate(picture.getdata()) if tone
    }


def picture(random):
    wall, corridor = random.choice([(1, 1), (3, 3), (1, 4), (1, 7), (2, 8), (3, 9), (6, 6)])
    margin = random.choice([0, 1, 5, 45, 45])
    style = {
        "sizes": (wall, corridor),
        "margin": margin,
        "frame": margin == 45 and random.random() < 0.5,
        "caption": margin == 45 and random.random() < 0.5,
        "marks": random.choice([(), (), ("lime", "red"), ("blue", "red"), ("green", "orange")]),
        "ink": random.choice(["black", "black", "dimgrey", "navy"]),
        "paper": random.choice(["white", "white", "ivory"]),
        "ending": random.choice(["png", "png", "bmp", "gif", "ppm"]),
        "scale": random.choice([1, 1, random.uniform(0.55, 1.6)]) if corridor > 5 else 1,
    }
    if style["ink"] == "navy" and "blue" in style["marks"]:
        style["ink"] = "black"
    width, height, floor, ends = maze(random, style["marks"])
    clean, middle = enlarge(width, height, floor, wall, corridor)
    page = Image.new("RGB", (clean.width + 2 * margin, clean.height + 2 * margin), style["paper"])
    page.paste(style["ink"], (margin, margin), clean.point(lambda tone: 255 * (not tone)))
    pen, radius = ImageDraw.Draw(page), (corridor - 1) // 2
    for end, colour in zip(ends, style["marks"], strict=False):
        x, y = (margin + value for value in middle(end))
        pen.rectangle((x - radius, y - radius, x + radius, y + radius), colour)
    if style["frame"]:
        pen.rectangle((3, 3, page.width - 4, page.height - 4), outline=style["ink"], width=2)
    if style["caption"]:
        pen.text((margin, page.height - 28), "Maze 7", style["ink"])
    if style["scale"] != 1:
        page = page.resize([round(side * style["scale"]) for side in page.size], Image.BILINEAR)
    page.save(f"maze.{style['ending']}")
    length = shortest(floor_of(clean), *map(middle, ends)) * style["scale"]
    return Rendering(
        f"maze.{style['ending']}", length, style, tolerance=0 if style["scale"] == 1 else 0.1
    )


def obstacles(random):
    page = Image.new("1", (random.randint(60, 110), random.randint(60, 110)), 1)
    pen = ImageDraw.Draw(page)
    style = {"obstacles": random.randint(1, 14)}
    for _ in range(style["obstacles"]):
        x, y = random.randrange(page.width - 10), random.randrange(page.height - 10)
        shape = random.choice([pen.rectangle, pen.ellipse])
        shape((x, y, x + random.randint(2, 30), y + random.randint(2, 30)), 0)
    floor = floor_of(page)
    start, goal = random.sample(sorted(floor), 2)
    page.save("field.png")
    flags = ("--start={},{}".format(*start), "--goal={},{}".format(*goal))
    return Rendering("field.png", shortest(floor, start, goal), style, flags)
