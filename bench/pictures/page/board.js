const COLOURS = {
  wall: "#333333",
  floor: "#ffffff",
  [OPEN]: ["#fff3b0", "#cdf5e1"],
  [CLOSED]: ["#f2b950", "#5cc9a7"],
  current: "#e58fc0",
  path: "#0050d0",
  start: "#00703c",
  goal: "#c62828",
};
const LARGEST_CELL = 160, LEAST_BADGE = 7; // a side and a radius, on the screen

// Which part of the maze is in view. Boards that are side by side share one.
class Camera {
  fit(drawing, board) {
    this.centre = [drawing.width / 2, drawing.height / 2];
    const [width, height] = board.size.map((side) => Math.max(1, side - 2 * LEAST_BADGE));
    this.cell = Math.min(LARGEST_CELL, width / drawing.width, height / drawing.height);
    this.leastCell = this.cell / 2;
    this.isFitted = true;
  }

  // The point `about` stays where it is on the screen.
  zoom(factor, about = this.centre) {
    const before = this.cell;
    this.cell = Math.max(this.leastCell, Math.min(LARGEST_CELL, before * factor));
    this.centre = this.centre.map((middle, axis) => about[axis] + ((middle - about[axis]) * before) / this.cell);
    this.isFitted = false;
  }

  pan(screenShift) {
    this.centre = this.centre.map((middle, axis) => middle - screenShift[axis] / this.cell);
    this.isFitted = false;
  }

  keepInView(point, board) {
    const isNearEdge = (axis) => Math.abs(point[axis] + 0.5 - this.centre[axis]) * this.cell > 0.42 * board.size[axis];
    if (!this.isFitted && [0, 1].some(isNearEdge)) this.centre = point.map((along) => along + 0.5);
  }
}

const asImageWord = (colour) => new DataView(Uint32Array.of(parseInt(colour.slice(1) + "ff", 16)).buffer).getUint32(0);

// Setting a canvas's size is slow even when it stays the same.
function resize(canvas, width, height) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

// Draws a maze and a search on it. It is one small image, scaled, and words only for what is in view.
class Board {
  constructor(canvas, camera) {
    Object.assign(this, { canvas, camera, pen: canvas.getContext("2d"), image: new OffscreenCanvas(1, 1) });
  }

  get size() { return [this.canvas.clientWidth, this.canvas.clientHeight]; }

  toMaze(screen) {
    return this.size.map((side, axis) => this.camera.centre[axis] + (screen[axis] - side / 2) / this.camera.cell);
  }

  toScreen(point) {
    return this.size.map((side, axis) => side / 2 + (point[axis] - this.camera.centre[axis]) * this.camera.cell);
  }

  under(event) {
    const box = this.canvas.getBoundingClientRect();
    return this.toMaze([event.clientX - box.left, event.clientY - box.top]);
  }

  draw(drawing, recording) {
    const { canvas, pen } = this, { cell } = this.camera, origin = this.toScreen([0, 0]);
    resize(canvas, ...this.size.map((side) => Math.round(side * devicePixelRatio)));
    pen.reset();
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.translate(...origin);
    this.paintImage(drawing, recording);
    pen.imageSmoothingEnabled = cell * devicePixelRatio < 2;
    pen.drawImage(this.image, 0, 0, drawing.width * cell, drawing.height * cell);
    const [left, top] = this.toMaze([0, 0]).map((along) => Math.max(0, Math.floor(along)));
    const [right, bottom] = this.toMaze(this.size).map((along, axis) => Math.min(along, [drawing.width, drawing.height][axis]));
    const view = { left, top, right, bottom };
    if (cell >= 10) this.drawGrid(view);
    if (recording && cell >= 6) this.drawNodes(drawing, recording, view);
    const hasScores = Boolean(recording) && this.scoreFont(recording) >= 8;
    if (recording && recording.step === recording.steps) this.drawPath(drawing, recording, hasScores);
    if (hasScores) this.drawScores(drawing, recording, view);
    for (const end of ["start", "goal"]) this.drawEnd(drawing, end, hasScores);
  }

  paintImage(drawing, recording) {
    const image = new ImageData(drawing.width, drawing.height), words = new Uint32Array(image.data.buffer);
    const wall = asImageWord(COLOURS.wall);
    const [forward, backward] = [0, 1].map((side) => [COLOURS.floor, COLOURS[OPEN][side], COLOURS[CLOSED][side]].map(asImageWord));
    const states = recording?.states ?? new Uint8Array(2 * words.length);
    for (let pixel = 0; pixel < words.length; pixel++) {
      const there = states[2 * pixel], back = states[2 * pixel + 1];
      words[pixel] = drawing.pixels[pixel] === WALL ? wall : back > there ? backward[back] : forward[there];
    }
    if (recording?.current != null) words[recording.place(recording.current) >> 1] = asImageWord(COLOURS.current);
    resize(this.image, drawing.width, drawing.height);
    this.image.getContext("2d").putImageData(image, 0, 0);
  }

  drawGrid({ left, top, right, bottom }) {
    const { pen } = this, { cell } = this.camera;
    pen.fillStyle = "#00000014";
    for (let x = left; x < right; x++) pen.fillRect(x * cell, top * cell, 1, (bottom - top) * cell);
    for (let y = top; y < bottom; y++) pen.fillRect(left * cell, y * cell, (right - left) * cell, 1);
  }

  drawNodes(drawing, recording, { left, top, right, bottom }) {
    const { pen } = this, { cell } = this.camera;
    pen.strokeStyle = "#888888";
    for (const pixel of recording.nodePixels) {
      const [x, y] = drawing.point(pixel);
      if (x >= left && x < right && y >= top && y < bottom) pen.strokeRect(x * cell + 1.5, y * cell + 1.5, cell - 3, cell - 3);
    }
  }

  drawPath(drawing, recording, isUnderScores) {
    const { pen } = this, { cell } = this.camera, { path } = recording;
    pen.beginPath();
    path.forEach((pixel, i) => {
      if (2 * pixel !== path[i - 1] + path[i + 1]) pen.lineTo(...drawing.point(pixel).map((along) => (along + 0.5) * cell));
    });
    Object.assign(pen, { strokeStyle: COLOURS.path + (isUnderScores ? "40" : "e0"), lineWidth: Math.max(1.5, cell / 4), lineJoin: "round" });
    pen.stroke();
  }

  // The size at which the longest score fits a cell. The three are stacked, so each has its width.
  scoreFont(recording) {
    const characters = recording.written(recording.rounded(recording.largestScore)).length;
    return this.camera.cell * Math.min(0.26, 1.35 / characters);
  }

  drawScores(drawing, recording, { left, top, right, bottom }) {
    const { pen } = this, { cell } = this.camera, font = this.scoreFont(recording);
    Object.assign(pen, { fillStyle: "#000000", textAlign: "center", textBaseline: "middle" });
    for (const line of [0, 1, 2]) {
      pen.font = `${line ? "" : "bold "}${font}px sans-serif`;
      for (let y = top; y < bottom; y++)
        for (let x = left; x < right; x++) {
          const pixel = drawing.pixel([x, y]), { states } = recording;
          const place = 2 * pixel + (states[2 * pixel + 1] > states[2 * pixel]);
          if (states[place] === UNSEEN || drawing.pixels[pixel] === WALL) continue;
          pen.fillText(recording.scoresOf(recording.stayAt[place])[line], (x + 0.5) * cell, (y + 0.22 + 0.29 * line) * cell);
        }
    }
  }

  // Among scores, its badge moves to the cell's corner.
  drawEnd(drawing, end, hasScores) {
    const { pen } = this, { cell } = this.camera, radius = Math.max(LEAST_BADGE, cell * (hasScores ? 0.17 : 0.46));
    const [x, y] = drawing.point(drawing[end]).map((along) => along * cell);
    const middle = hasScores ? [x + 2, y + 2] : [x + cell / 2, y + cell / 2];
    Object.assign(pen, { fillStyle: COLOURS[end], strokeStyle: COLOURS[end], lineWidth: 2 });
    if (hasScores) pen.strokeRect(x, y, cell, cell);
    pen.beginPath();
    pen.arc(...middle, radius, 0, 2 * Math.PI);
    pen.fill();
    Object.assign(pen, { fillStyle: "#ffffff", textAlign: "center", textBaseline: "middle", font: `bold ${1.4 * radius}px sans-serif` });
    pen.fillText(end[0].toUpperCase(), middle[0], middle[1] + 0.08 * radius);
  }
}
