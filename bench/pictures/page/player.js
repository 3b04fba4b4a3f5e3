const byId = (id) => document.getElementById(id);

// The replay: which step is shown, in which panes, and the controls that move it and the view.
class Player {
  constructor(drawing) {
    Object.assign(this, { drawing, camera: new Camera(), panes: [], step: 0, isPlaying: false, isDrawPending: false });
    this.onPress = () => null; // may return what a drag is to do, in place of moving the view
    this.keys = {
      " ": () => this.setPlaying(!this.isPlaying),
      ArrowLeft: () => this.jump(Math.min(this.step, this.lastStep) - 1),
      ArrowRight: () => this.jump(this.step + 1),
      Home: () => this.jump(0),
      End: () => this.jump(Infinity),
      "+": () => this.zoom(1.5),
      "-": () => this.zoom(1 / 1.5),
      0: () => this.fit(),
    };
    this.keys["="] = this.keys["+"];
    const buttons = { play: " ", back: "ArrowLeft", step: "ArrowRight", zoomIn: "+", zoomOut: "-", fit: "0" };
    for (const [id, key] of Object.entries(buttons)) byId(id).onclick = this.keys[key];
    byId("scrub").oninput = (event) => this.jump(Number(event.target.value));
    addEventListener("keydown", (event) => this.onKey(event));
    new ResizeObserver(() => (this.camera.isFitted ? this.fit() : this.redraw())).observe(byId("panes"));
  }

  get lastStep() { return Math.max(0, ...this.panes.map((pane) => pane.recording?.steps ?? 0)); }

  onKey(event) {
    const name = (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + (event.key.length > 1 ? event.key : event.key.toLowerCase());
    const isForControl = event.target.matches(event.key === " " ? "button, input, select" : "input[type=number], input[type=range], select");
    if (!this.keys[name] || event.altKey || (isForControl && !name.startsWith("Ctrl+"))) return;
    event.preventDefault();
    this.keys[name](event);
  }

  addPane() {
    const pane = new Pane(this.camera), { canvas } = pane.board;
    let drag = null;
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      const pan = (to, from) => this.camera.pan([to.clientX - from.clientX, to.clientY - from.clientY]);
      drag = (event.button === 0 && !event.shiftKey && this.onPress(pane, event)) || pan;
      pane.pointer = event;
    };
    canvas.onpointermove = (event) => {
      drag?.(event, pane.pointer);
      pane.pointer = event;
      if (drag) this.redraw();
      else pane.showHover(this.drawing);
    };
    canvas.onlostpointercapture = () => (drag = null);
    canvas.onpointerleave = () => {
      pane.pointer = null;
      pane.showHover(this.drawing);
    };
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.camera.zoom(2 ** (-event.deltaY / 300), pane.board.under(event));
      this.redraw();
    };
    this.setPanes([...this.panes, pane]);
    return pane;
  }

  setPanes(panes) {
    this.panes = panes;
    byId("panes").replaceChildren(...panes.map((pane) => pane.root));
    byId("panes").classList.toggle("has-two", panes.length > 1);
    this.fit();
  }

  fit() {
    this.camera.fit(this.drawing, this.panes[0].board);
    this.redraw();
  }

  zoom(factor) {
    this.camera.zoom(factor);
    this.follow();
    this.redraw();
  }

  follow() {
    const { recording, board } = this.panes[0];
    if (byId("follow").checked && recording?.current != null)
      this.camera.keepInView(this.drawing.point(recording.place(recording.current) >> 1), board);
  }

  // A step past the last one stays at the end, whatever the next answer's length.
  seek(step) {
    this.step = step >= this.lastStep ? Infinity : Math.max(0, step);
    for (const pane of this.panes) pane.recording?.seek(this.step);
    Object.assign(byId("scrub"), { max: this.lastStep, value: Math.min(this.step, this.lastStep) });
    this.redraw();
  }

  jump(step) {
    this.setPlaying(false);
    this.seek(step);
    this.follow();
  }

  setPlaying(isPlaying) {
    cancelAnimationFrame(this.frame);
    this.isPlaying = isPlaying;
    byId("play").textContent = isPlaying ? "Pause" : "Play";
    if (!isPlaying) return;
    let position = this.step === Infinity ? 0 : this.step, before = null;
    const advance = (now) => {
      position += (2 ** byId("speed").value * (now - (before ?? now))) / 1000;
      before = now;
      if (Math.floor(position) !== this.step) {
        this.seek(Math.floor(position));
        this.follow();
      }
      if (this.step === Infinity) this.setPlaying(false);
      else this.frame = requestAnimationFrame(advance);
    };
    this.frame = requestAnimationFrame(advance);
  }

  // Once, after all that one event changes.
  redraw() {
    if (this.isDrawPending) return;
    this.isDrawPending = true;
    queueMicrotask(() => {
      this.isDrawPending = false;
      for (const pane of this.panes) pane.show(this.drawing);
      this.showLegend();
    });
  }

  showLegend() {
    const recordings = this.panes.map((pane) => pane.recording);
    const inks = [["open", COLOURS[OPEN][0]], ["closed", COLOURS[CLOSED][0]], ["just expanded", COLOURS.current], ["path", COLOURS.path]];
    if (recordings.some((recording) => recording?.sides > 1))
      inks.push(["open, from the goal", COLOURS[OPEN][1]], ["closed, from the goal", COLOURS[CLOSED][1]]);
    if (recordings.some((recording) => recording?.nodePixels.length)) inks.push(["a node of the graph", COLOURS.floor]);
    byId("legend").replaceChildren(...inks.map(([name, colour]) => {
      const entry = element("span");
      entry.append(element("i", { style: `background: ${colour}` }), name);
      return entry;
    }));
  }
}
