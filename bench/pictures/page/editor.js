const MOST_UNDOS = 200;

async function post(path, body) {
  const reply = await fetch(path + location.search, { method: "POST", body: JSON.stringify(body) }).catch(() => {
    throw new Error("mazebench edit has stopped. The drawing is still here, and Save works");
  });
  if (!reply.ok) throw new Error(await reply.text());
  return reply;
}

const fillWith = (select, names) => select.append(...names.map((name) => new Option(name)));

// Changes the drawing, and asks the command to search it after each change.
class Editor {
  constructor(player, data) {
    Object.assign(this, { player, data, past: [], future: [], isSaved: true });
    document.body.classList.add("is-editing");
    fillWith(byId("generator"), data.generators);
    byId("moves").value = data.moves;
    byId("weights").value = data.weights;
    byId("moves").onchange = byId("weights").onchange = () => this.askAll();
    byId("compare").checked = data.chosenKernels.length > 1 || data.chosenQueues.length > 1;
    byId("compare").onchange = () => this.setPaneCount();
    byId("generate").onclick = () => this.generate();
    byId("undo").onclick = () => this.travel(this.past, this.future);
    byId("redo").onclick = player.keys["Ctrl+y"] = () => this.travel(this.future, this.past);
    byId("save").onclick = player.keys["Ctrl+s"] = () => this.save();
    player.keys["Ctrl+z"] = (event) => byId(event.shiftKey ? "redo" : "undo").onclick();
    player.onPress = (pane, event) => this.beginStroke(pane, event);
    onbeforeunload = (event) => (this.isSaved ? undefined : event.preventDefault());
    player.step = Infinity;
    this.setPaneCount();
    this.showHistory();
  }

  setPaneCount() {
    const { player } = this, wanted = byId("compare").checked ? 2 : 1;
    while (player.panes.length < wanted) this.addPane(player.panes.length);
    player.setPanes(player.panes.slice(0, wanted));
    this.askAll();
  }

  addPane(number) {
    const { data } = this, pane = this.player.addPane();
    const menus = (pane.menus = Object.fromEntries([...pane.root.querySelectorAll("select")].map((menu) => [menu.name, menu])));
    menus.kernel.append(...data.kernels.map(({ name, summary }) => Object.assign(new Option(name), { title: summary ?? "" })));
    for (const name of ["queue", "graph", "heuristic"]) fillWith(menus[name], data[name + "s"]);
    const usual = number > 0 && data.chosenQueues.length < 2 ? "dijkstra" : (data.chosenKernels[0] ?? "astar");
    menus.kernel.value = data.chosenKernels[number] ?? usual;
    menus.queue.value = data.chosenQueues[number] ?? "default";
    menus.graph.value = data.graph;
    menus.heuristic.value = data.heuristic;
    pane.root.onchange = (event) => {
      if (event.target === menus.kernel) this.suitKernel(menus);
      this.askAll();
    };
    this.suitKernel(menus);
  }

  suitKernel(menus) {
    const kernel = this.data.kernels.find(({ name }) => name === menus.kernel.value);
    menus.queue.disabled = !kernel.takesQueue;
    menus.heuristic.disabled = !kernel.isInformed;
    if (kernel.needsGrid) menus.graph.value = "grid";
    if (kernel.needsMoves) byId("moves").value = kernel.needsMoves;
  }

  askAll() {
    this.player.setPlaying(false);
    this.player.redraw();
    for (const pane of this.player.panes) this.ask(pane);
  }

  // One request at a time for each pane. Changes that come meanwhile are sent together after it.
  async ask(pane) {
    pane.isStale = true;
    if (pane.root.ariaBusy === "true") return;
    pane.root.ariaBusy = "true";
    while (pane.isStale) {
      pane.isStale = false;
      const { drawing } = this.player;
      const choices = Object.entries(pane.menus).map(([name, menu]) => [name, menu.value]);
      const costs = { moves: Number(byId("moves").value), weights: Math.round(byId("weights").value) };
      let recording = null, problem = "";
      try {
        const reply = await post("search", { ...drawing.toJSON(), ...costs, ...Object.fromEntries(choices) });
        recording = new Recording(await reply.arrayBuffer(), drawing.pixels.length);
      } catch (error) {
        problem = `No answer: ${error.message}.`;
      }
      if (drawing !== this.player.drawing) continue;
      Object.assign(pane, { recording, problem });
      this.player.seek(Infinity);
    }
    pane.root.ariaBusy = "false";
  }

  // A press on a wall erases, one on the floor draws, and one on an end drags it.
  beginStroke(pane, press) {
    const { drawing } = this.player, cellUnder = (event) => pane.board.under(event).map(Math.floor);
    const isOnBadge = (end) => {
      const middle = drawing.point(drawing[end]).map((along) => along + 0.5), at = pane.board.under(press);
      return Math.hypot(at[0] - middle[0], at[1] - middle[1]) * this.player.camera.cell <= LEAST_BADGE;
    };
    const first = cellUnder(press);
    const end = (drawing.has(first) && drawing.endAt(drawing.pixel(first))) || ["start", "goal"].find(isOnBadge);
    if (!end && !drawing.has(first)) return null;
    const ink = drawing.pixels[drawing.pixel(first)] === WALL ? FLOOR : WALL;
    this.remember();
    let last = null;
    const stroke = (event) => {
      const at = cellUnder(event);
      if (at.join() === last?.join()) return;
      if (end) drawing.moveEnd(end, at);
      else drawing.paint(last ?? at, at, ink);
      last = at;
      this.askAll();
    };
    if (!end) stroke(press);
    return stroke;
  }

  remember() {
    this.past = [...this.past.slice(1 - MOST_UNDOS), this.player.drawing.copy()];
    this.future = [];
    this.isSaved = false;
    this.showHistory();
  }

  showHistory() {
    byId("undo").disabled = this.past.length === 0;
    byId("redo").disabled = this.future.length === 0;
  }

  travel(from, to) {
    if (from.length === 0) return;
    to.push(this.player.drawing);
    this.isSaved = false;
    this.replace(from.pop());
    this.showHistory();
  }

  replace(drawing) {
    const { player } = this, isResized = drawing.width !== player.drawing.width || drawing.height !== player.drawing.height;
    player.drawing = drawing;
    if (isResized) {
      for (const pane of player.panes) pane.recording = null;
      player.fit();
    }
    this.askAll();
  }

  async generate() {
    const [width, height, braid, seed] = ["width", "height", "braid", "seed"].map((id) => Number(byId(id).value));
    const generator = byId("generator").value, { mostPixels } = this.data;
    try {
      if (![width, height].every((side) => Number.isInteger(side) && side >= 3) || width * height > mostPixels)
        throw new Error(`A side must be 3 or more, and the page takes at most ${counted(mostPixels)} pixels, such as 512 × 512`);
      const spec = `${generator}:size=${width}x${height},braid=${braid},seed=${seed}`;
      const drawing = this.data.generators.includes(generator) ? new Drawing(await (await post("generate", { spec })).json())
        : Drawing.emptyField(width, height);
      byId("notice").textContent = "";
      this.remember();
      this.replace(drawing);
    } catch (error) {
      byId("notice").textContent = `${error.message}.`;
    }
  }

  save() {
    const href = URL.createObjectURL(new Blob([this.player.drawing.asText()], { type: "text/plain" }));
    element("a", { href, download: "maze.txt" }).click();
    URL.revokeObjectURL(href);
    this.isSaved = true;
    const flags = (byId("moves").value === "8" ? " --moves 8" : "") + (byId("weights").value > 1 ? ` --weights ${byId("weights").value}` : "");
    byId("notice").textContent = `Saved. To solve it: mazebench solve maze.txt${flags}`;
  }
}
