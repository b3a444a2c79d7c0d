// The time spent on a puzzle.

import { clockText } from "../shared/words.js";

export class Clock {
  #face;
  #banked = 0;
  #since = null;
  #timer = null;

  constructor(face) {
    this.#face = face;
  }

  get seconds() {
    return this.#banked + (this.#since === null ? 0 : (performance.now() - this.#since) / 1000);
  }

  /** It is left stopped. */
  set(seconds) {
    clearInterval(this.#timer);
    [this.#banked, this.#since] = [seconds, null];
    this.#show();
  }

  stop() {
    this.set(this.seconds);
  }

  run() {
    if (this.#since !== null) return;
    this.#since = performance.now();
    this.#timer = setInterval(() => this.#show(), 200);
  }

  #show() {
    this.#face.textContent = clockText(this.seconds);
  }
}
