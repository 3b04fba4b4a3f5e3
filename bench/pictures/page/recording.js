const NEVER = 2 ** 32 - 1;
const STAY_BYTES = 40;
const [UNSEEN, OPEN, CLOSED] = [0, 1, 2];

// One run of a search, as recording.c wrote it. A stay is a node's time with one set of scores, and
// a place is twice a pixel's number, plus 1 for the side that starts from the goal.
class Recording {
  constructor(buffer, pixelCount) {
    const first = 8 + new Uint32Array(buffer, 0, 1)[0];
    Object.assign(this, JSON.parse(new TextDecoder().decode(buffer.slice(8, first))));
    this.scores = new Float64Array(buffer, first, (this.stays * STAY_BYTES) / 8);
    this.times = new Uint32Array(buffer, first, (this.stays * STAY_BYTES) / 4);
    const pixels = new Uint32Array(buffer, first + this.stays * STAY_BYTES);
    this.path = pixels.subarray(0, this.pathPixels);
    this.nodePixels = pixels.subarray(this.pathPixels);
    this.stayAt = new Int32Array(2 * pixelCount);
    this.states = new Uint8Array(2 * pixelCount);
    this.poppedAt = new Uint32Array(2 * pixelCount).fill(NEVER);
    this.sides = 1;
    this.hasQueue = false;
    this.largestScore = 0;
    for (let stay = this.stays - 1; stay >= 0; stay--) {
      const place = this.place(stay);
      if (this.settledAt(stay) !== NEVER) this.poppedAt[place] = this.settledAt(stay);
      if (place % 2) this.sides = 2;
      this.hasQueue ||= this.openedAt(stay) < this.settledAt(stay);
      this.largestScore = Math.max(this.largestScore, this.cost(stay) + this.estimate(stay));
    }
  }

  key(stay) { return this.scores[5 * stay]; }
  cost(stay) { return this.scores[5 * stay + 1]; }
  estimate(stay) { return this.scores[5 * stay + 2]; }
  place(stay) { return this.times[10 * stay + 6]; }
  openedAt(stay) { return this.times[10 * stay + 7]; }
  settledAt(stay) { return this.times[10 * stay + 8]; }
  goneAt(stay) { return this.times[10 * stay + 9]; }

  // Works out the state of every place after so many steps.
  seek(wanted) {
    const step = (this.step = Math.min(wanted, this.steps));
    this.states.fill(UNSEEN);
    this.open = [[], []];
    this.closedCount = 0;
    this.current = null;
    for (let stay = 0; stay < this.stays && this.openedAt(stay) <= step; stay++) {
      if (this.goneAt(stay) <= step) continue;
      const place = this.place(stay), isClosed = this.settledAt(stay) <= step;
      this.stayAt[place] = stay;
      this.states[place] = isClosed ? CLOSED : OPEN;
      if (isClosed) this.closedCount++;
      else this.open[place % 2].push(stay);
      if (this.settledAt(stay) === step) this.current = stay;
    }
  }

  isExpandedNext(stay) { return this.poppedAt[this.place(stay)] === this.step + 1; }

  // Equal keys, or with `byKey` false all of them, are in the order in which they will be popped.
  frontOfQueue(side, count, byKey) {
    const poppedAt = (stay) => this.poppedAt[this.place(stay)];
    const order = (a, b) => byKey * (this.key(a) - this.key(b)) || poppedAt(a) - poppedAt(b) || b - a;
    return this.open[side].sort(order).slice(0, count);
  }

  // With eight moves a cost has one decimal.
  rounded(score) { return this.unit > 1 ? Math.round((10 * score) / this.unit) / 10 : score; }
  written(score) { return score.toFixed(this.unit > 1 ? 1 : 0); }

  // f, g and h. The rounding falls on h, so that the three still add up.
  scoresOf(stay) {
    if (this.cost(stay) < 0) return ["–", "–", this.written(this.rounded(this.estimate(stay)))];
    const f = this.rounded(this.cost(stay) + this.estimate(stay)), g = this.rounded(this.cost(stay));
    return [f, g, f - g].map((score) => this.written(score));
  }
}
