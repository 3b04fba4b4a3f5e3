const SIDE_NAMES = ["from the start", "from the goal"];

// What each search orders its queue by. Any other's queue is shown in the order of its pops.
const KEY_MEANINGS = [
  [["dijkstra", "textbook-dijkstra"], "g"],
  [["astar", "textbook-astar", "landmarks", "jump-points"], "f"],
  [["bidirectional"], "2g + h, less the estimate back to the side's own end"],
  [["greedy"], "h"],
  [["bfs", "bidirectional-bfs"], "the number of arcs from where the search began"],
];

const element = (tag, properties = {}) => Object.assign(document.createElement(tag), properties);
const counted = (number) => number.toLocaleString("en");

// One search: its board, and the words and tables beside it.
class Pane {
  constructor(camera) {
    this.root = document.getElementById("pane").content.firstElementChild.cloneNode(true);
    this.board = new Board(this.part("canvas"), camera);
    this.recording = null;
    this.problem = ""; // why there is no recording
    this.pointer = null;
  }

  part(selector) { return this.root.querySelector(selector); }

  show(drawing) {
    this.board.draw(drawing, this.recording);
    this.part(".status").textContent = this.recording ? this.status() : this.problem;
    this.part(".status").classList.toggle("is-fault", Boolean(this.problem || this.recording?.fault));
    this.showQueues(drawing);
    this.showHover(drawing);
  }

  status() {
    const { kernel, step, steps, closedCount, open, isCut, isPeer } = this.recording;
    if (steps === 0) {
      const why = isPeer ? "is another library's search, which does not report its steps"
        : "reported no steps: either it settled no node, or it does not call search_report";
      return `${this.result()} There is nothing to replay, as ${kernel} ${why}.`;
    }
    const progress = `Step ${counted(step)} of ${counted(steps)}: ${counted(closedCount)} closed, ${counted(open[0].length + open[1].length)} open.`;
    if (step < steps) return progress;
    return `${progress} ${isCut ? "The recording stops here, as the search goes on too long. " : ""}${this.result()}`;
  }

  result() {
    const { fault, outcome, length, unit, isOptimal } = this.recording;
    if (fault) return `The answer is wrong: ${fault}.`;
    if (outcome === "no path") return "There is no path.";
    if (outcome !== "found") return `No answer: ${outcome}.`;
    const written = unit > 1 ? length.toFixed(2) : length;
    return isOptimal ? `The shortest path has length ${written}.` : `It found a path of length ${written}; a shorter one may exist.`;
  }

  showQueues(drawing) {
    const { recording } = this;
    const meaning = KEY_MEANINGS.find(([kernels]) => kernels.includes(recording?.kernel))?.[1];
    const sides = recording?.hasQueue ? SIDE_NAMES.slice(0, recording.sides) : [];
    this.part(".queues").replaceChildren(...sides.map((name, side) => {
      const table = element("table");
      table.createCaption().textContent = `Front of the queue${sides.length > 1 ? ` ${name}` : ""}`;
      table.createTHead().insertRow().append(...["x,y", "key", "f", "g", "h"].map((textContent) => element("th", { textContent })));
      const body = table.createTBody();
      for (const stay of recording.frontOfQueue(side, 12 / sides.length, Boolean(meaning))) {
        const row = Object.assign(body.insertRow(), { className: recording.isExpandedNext(stay) ? "is-next" : "" });
        row.style.background = COLOURS[OPEN][side];
        const key = recording.key(stay), isCost = meaning && !meaning.includes("arcs");
        const cells = [drawing.point(recording.place(stay) >> 1).join(), isCost ? recording.written(recording.rounded(key)) : key];
        for (const text of [...cells, ...recording.scoresOf(stay)]) row.insertCell().textContent = text;
      }
      return table;
    }));
    const order = meaning ? `The queue gives the least key first, and the key is ${meaning}. Ties are` : "The key is what the search reported. Rows are";
    this.part(".key").textContent = sides.length ? `${order} in the order in which they are popped. The bold row is expanded next.`
      : recording?.steps ? "This search reports no queue." : "";
  }

  showHover(drawing) {
    const { recording } = this, at = this.pointer && this.board.under(this.pointer).map(Math.floor);
    if (!at || !drawing.has(at)) {
      this.part(".hover").textContent = "Point at a cell for its scores.";
      return;
    }
    const lines = SIDE_NAMES.flatMap((name, side) => {
      const place = 2 * drawing.pixel(at) + side, state = recording?.states[place];
      if (!state) return [];
      const scores = recording.scoresOf(recording.stayAt[place]).map((score, i) => `${"fgh"[i]} ${score}`);
      return [`${at.join()} ${recording.sides > 1 ? name : state === OPEN ? "open" : "closed"}: ${scores.join(", ")}`];
    });
    this.part(".hover").textContent = lines.join("\n") || at.join();
  }
}
