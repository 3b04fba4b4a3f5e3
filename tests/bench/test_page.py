"""The page of `solve --steps` and of `edit`, in a real browser."""

import http.client
import json
import random
import re
import subprocess
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from browser import CONTROL, SHIFT, Browser
from conftest import wait_until


@pytest.fixture
def browser(tmp_path):
    with closing(Browser(tmp_path)) as opened:
        yield opened
        assert opened.errors == []


@pytest.fixture
def edit(mazebench):
    """Starts the command, and returns its address."""
    servers = []

    def start(*flags):
        command = [mazebench.program, "edit", *flags]
        servers.append(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        return servers[-1].stdout.readline().strip()

    yield start
    for server in servers:
        server.terminate()
        server.communicate()


def length_in(status):
    return float(re.search(r"length ([0-9.]*[0-9])", status)[1])


def replay(mazebench, browser, *flags):
    answer = mazebench.solve(*flags, "--steps=steps.html")
    browser.open("steps.html")
    return answer


def test_the_replay_steps_plays_and_ends_with_the_length(mazebench, browser):
    mazebench("gen", "--size=15", "--braid=1", "-o", "<script>.png")
    answer = replay(mazebench, browser, "<script>.png", "--kernel=astar", "--graph=grid")
    assert browser.texts("h1")[0].endswith("of <script>.png")
    browser.click("#step")
    for key in ("ArrowRight", "ArrowRight", "ArrowLeft"):
        browser.press(key)
    assert browser.statuses()[0].startswith(f"Step 2 of {answer['settled']}:")
    browser.choose("#speed", 12)
    browser.click("#play")
    wait_until(lambda: "length" in browser.statuses()[0])
    assert length_in(browser.statuses()[0]) == answer["length"]
    assert browser.texts("#play") == ["Play"]


@pytest.mark.parametrize(
    "flags",
    [
        "--kernel=astar --graph=grid --moves=8",
        "--kernel=bidirectional --graph=grid",
        "--kernel=bidirectional --weights=1000",
        "--kernel=dijkstra --queue=pairing --graph=corner",
        "--kernel=textbook-astar --weights=9",
        "--kernel=bidirectional-bfs",
        "--kernel=dfs",
        "--kernel=greedy",
    ],
)
def test_the_node_expanded_is_the_top_row_of_its_queue(mazebench, browser, flags):
    draw = random.Random(5)
    rows = ["".join(draw.choice("#...") for _ in range(24)) for _ in range(16)]
    Path("field.txt").write_text("\n".join(["S" + "." * 23, *rows, "." * 23 + "G"]))
    replay(mazebench, browser, "field.txt", *flags.split())
    steps = browser("""(async () => {
        const { recording } = player.panes[0], steps = [];
        for (let step = 0; step < recording.steps; step++) {
            await player.jump(step);
            const tops = [...document.querySelectorAll("tbody")].map(
                (table) => [...table.rows[0]?.cells ?? []].map((cell) => cell.textContent));
            await player.jump(step + 1);
            const place = recording.place(recording.current);
            steps.push([place % 2, player.drawing.point(place >> 1).join(), tops[place % 2]]);
        }
        return steps;
    })()""")
    checked = [step for step in steps if step[1] not in ("0,0", "23,17")]
    assert len(checked) > 20
    for _, expanded, (top, _, f, g, h) in checked:
        assert top == expanded
        assert g == "–" or float(f) == pytest.approx(float(g) + float(h))


def test_the_view_fits_a_laptop_and_follows_the_search(mazebench, browser):
    replay(mazebench, browser, "eller:size=251", "--kernel=dijkstra", "--graph=grid")
    in_view = browser.box("canvas")

    def is_in_view(x, y):
        at = browser.cell(x, y)
        return (
            in_view["left"] < at[0] < in_view["right"]
            and in_view["top"] < at[1] < in_view["bottom"]
        )

    assert is_in_view(0, 0) and is_in_view(250, 250)
    for _ in range(8):
        browser.press("+")
    browser.press("End")
    pixel = browser("player.panes.map(({recording: r}) => r.place(r.current) >> 1)[0]")
    y, x = divmod(pixel, 251)
    assert is_in_view(x, y) and not is_in_view(0, 0)
    assert browser.box("footer")["bottom"] <= 650 and browser.box("aside")["right"] <= 1366
    browser.mouse("mouseMoved", *browser.cell(x, y))
    assert browser.texts(".hover")[0].startswith(f"{x},{y} closed: f ")
    browser.press("Home")
    assert "closed" not in browser.texts(".hover")[0]


def test_a_search_that_reports_nothing_says_why(mazebench, browser):
    answer = replay(mazebench, browser, "eller:size=21", "--kernel=boost-dijkstra")
    (status,) = browser.statuses()
    assert "does not report its steps" in status and length_in(status) == answer["length"]


def test_drawing_erasing_dragging_undoing_and_saving(mazebench, browser, edit):
    browser.open(edit())
    assert length_in(browser.statuses()[0]) == 28
    browser.drag(browser.cell(20, 2), browser.cell(20, 24))
    assert length_in(browser.statuses()[0]) == 28 + 2 * 11
    browser.drag(browser.cell(20, 14))
    assert length_in(browser.statuses()[0]) == 28 + 2 * 2
    browser.drag(browser.cell(34, 12), browser.cell(30, 20), browser.cell(30, 14))
    assert length_in(browser.statuses()[0]) == 24 + 2
    for modifiers, length in ((CONTROL, 32), (CONTROL, 50), (CONTROL | SHIFT, 32)):
        browser.press("z", modifiers)
        assert length_in(browser.statuses()[0]) == length
    browser.click("#compare")
    browser.choose("#moves", 8)
    astar, dijkstra = browser.statuses()
    browser.press("s", CONTROL)
    wait_until(Path("maze.txt").exists)
    length = round(mazebench.solve("maze.txt", "--moves=8")["length"], 2)
    assert length_in(astar) == length_in(dijkstra) == length and astar != dijkstra


def test_any_drawing_is_saved_to_the_same_length(mazebench, browser, edit):
    browser.open(edit())
    draw = random.Random(1)
    for trial in range(60):
        width, height = draw.randint(3, 12), draw.randint(3, 12)
        pixels = draw.choices("#.", [draw.choice((0, 1, 3, 9)), 6], k=width * height)
        start, goal = draw.sample(range(len(pixels)), 2)
        pixels[start] = pixels[goal] = "."
        maze = {"width": width, "pixels": "".join(pixels), "start": start, "goal": goal}
        browser(f"editor.replace(new Drawing({json.dumps(maze)}))")
        (status,) = browser.statuses()
        Path("saved.txt").write_text(browser("player.drawing.asText()"))
        answer = mazebench.solve("saved.txt", status=int("no path" in status))
        assert not answer["found"] or answer["length"] == length_in(status), trial


def test_a_generator_gives_the_maze_of_its_spec(mazebench, browser, edit):
    browser.open(edit("eller:size=9", "--kernel=jump-points"))
    for name, value in (("generator", "wilson"), ("width", 31), ("seed", 7)):
        browser.choose(f"#{name}", value)
    browser.click("#generate")
    wait_until(lambda: browser("player.drawing.width") == 31)
    length = mazebench.solve("wilson:size=31x25,braid=0.3,seed=7")["length"]
    assert length_in(browser.statuses()[0]) == length
    browser.choose("#width", 20000)
    browser.click("#generate")
    assert "262,144 pixels" in browser.texts("#notice")[0]
    assert "262144 pixels" in mazebench.refusal("edit", "eller:size=99999")


@pytest.mark.parametrize(("fault", "said"), [("abort()", "crashed"), ("for (;;) {}", "hangs")])
def test_a_faulty_search_costs_one_answer(mazebench, browser, edit, fault, said):
    body = "static void search_run(Search *search, const SearchEnd *start, const SearchEnd *goal,"
    source = (mazebench.shared / "examples/example_search.c").read_text()
    opening = source[source.index(body) : source.index("{", source.index(body)) + 1]
    browser.open(
        edit(
            mazebench.search("mine.c", (opening, f"{opening} if (goal->position.y == 3) {fault};"))
        )
    )
    assert length_in(browser.statuses()[0]) == 28
    browser.drag(browser.cell(34, 12), browser.cell(34, 3))
    assert said in browser.statuses()[0]
    browser.drag(browser.cell(34, 3), browser.cell(34, 4))
    assert length_in(browser.statuses()[0]) == 36


def test_the_server_takes_only_its_own_page_s_requests(mazebench, edit):
    address = urlsplit(edit())
    drawing = {"width": 3, "pixels": "...", "start": 0, "goal": 2, "moves": 4, "weights": 1}
    drawing |= {"kernel": "astar", "queue": "default", "graph": "grid", "heuristic": "default"}

    def status(query=address.query, path="/search", headers=(), **changes):
        with closing(http.client.HTTPConnection(address.netloc, timeout=60)) as connection:
            body = "" if "Content-Length" in headers else json.dumps(drawing | changes)
            connection.request("POST", f"{path}?{query}", body, dict(headers))
            return connection.getresponse().status

    assert address.hostname == "127.0.0.1"
    listening = f" 0100007F:{address.port:04X} 00000000:0000 0A "
    assert listening in Path("/proc/net/tcp").read_text()
    assert status() == status(headers={"Origin": f"http://{address.netloc}"}) == 200
    assert status("") == status("token=" + "0" * 32) == 403
    assert status(headers={"Host": "example.org"}) == 403
    assert status(headers={"Origin": "http://example.org"}) == 403
    assert status(headers={"Content-Length": str(2**20 + 1)}) == 413
    mazebench.search("mine.c")
    mazebench("gen", "--size=9", "-o", "maze.png")
    assert status(kernel="./mine.c") == status(path="/generate", spec="maze.png") == 400
    assert status(goal=3) == status(width=0) == status(pixels="#..") == status(moves="8") == 400
    assert status() == 200
    assert "in use" in mazebench.refusal("edit", f"--port={address.port}")
