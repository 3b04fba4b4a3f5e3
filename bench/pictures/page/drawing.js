const [WALL, FLOOR] = ["#", "."].map((character) => character.charCodeAt(0));

// A maze: a byte for each pixel, and the numbers of the start's and the goal's.
class Drawing {
  constructor({ width, pixels, start, goal }) {
    Object.assign(this, { width, height: pixels.length / width, start, goal });
    this.pixels = new TextEncoder().encode(pixels);
  }

  static emptyField(width, height) {
    const middle = Math.floor(height / 2) * width, inset = Math.floor(width / 6);
    return new Drawing({ width, pixels: ".".repeat(width * height), start: middle + inset, goal: middle + width - 1 - inset });
  }

  toJSON() {
    return { width: this.width, pixels: new TextDecoder().decode(this.pixels), start: this.start, goal: this.goal };
  }

  copy() { return new Drawing(this.toJSON()); }
  point(pixel) { return [pixel % this.width, Math.floor(pixel / this.width)]; }
  has([x, y]) { return x >= 0 && y >= 0 && x < this.width && y < this.height; }
  pixel([x, y]) { return y * this.width + x; }
  endAt(pixel) { return ["start", "goal"].find((end) => this[end] === pixel); }

  // A stroke has no diagonal gaps, however far the pointer jumped.
  paint(from, to, ink) {
    const at = [...from], spans = [0, 1].map((axis) => Math.abs(to[axis] - from[axis]));
    const progress = (axis) => (Math.abs(at[axis] - from[axis]) + 0.5) / spans[axis];
    for (let left = spans[0] + spans[1]; left >= 0; left--) {
      if (this.has(at) && !this.endAt(this.pixel(at))) this.pixels[this.pixel(at)] = ink;
      const axis = progress(0) < progress(1) ? 0 : 1;
      at[axis] += Math.sign(to[axis] - from[axis]);
    }
  }

  moveEnd(end, to) {
    const pixel = this.pixel(to);
    if (this.has(to) && this.pixels[pixel] === FLOOR && !this.endAt(pixel)) this[end] = pixel;
  }

  asText() {
    const marked = [...this.toJSON().pixels];
    [marked[this.start], marked[this.goal]] = ["S", "G"];
    return marked.map((character, pixel) => character + ((pixel + 1) % this.width ? "" : "\n")).join("");
  }
}
