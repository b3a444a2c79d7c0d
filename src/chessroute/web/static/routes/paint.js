// Walls or costs, as they are painted on the board. A link holds walls as "b2 c3", and costs as "b2*5 c3*9".

/** @import { Square } from "../play/position.js" */

import { squareName, squareNamed } from "../shared/squares.js";

export class Paint {
  /** @type {string | null} Null if the server had to read it. */
  text = "";
  /** @type {Map<string, { square: Square, value: number }>} By the name of the square. */
  #painted = new Map();
  /** @type {Uint8Array | null} */
  #cells = null;
  #width = 0;
  #height = 0;

  /** @param {number} blank The value of a square with no paint. A word with no number has the value 1. */
  constructor(blank) {
    this.blank = blank;
  }

  /**
   * Take the question's text. A word that cannot be read is left for the server to refuse.
   * @param {string} text
   * @param {number[]} size
   * @param {Square[]} [serversReading] It stands in for a spelling that only the server can read, such as (3, 4).
   */
  follow(text, [width, height], serversReading) {
    if (text === this.text && width === this.#width && height === this.#height) return;
    [this.#width, this.#height, this.#cells] = [width, height, null];
    this.#painted.clear();
    const words = text.split(" ").flatMap((word) => (word ? [word.split("*")] : []));
    const squares = words.map(([name]) => squareNamed(name));
    const isPlain = squares.every(Boolean);
    this.text = isPlain ? text : null;
    if (!isPlain && serversReading) for (const square of serversReading) this.#set(square, 1);
    else
      for (const [at, square] of squares.entries()) if (square) this.#set(square, Number(words[at][1] ?? 1));
  }

  /** As a scene has them: rank by rank, with 0 where nothing is painted. Null if nothing is. */
  get cells() {
    if (this.#cells || !this.#painted.size) return this.#cells;
    this.#cells = new Uint8Array(this.#width * this.#height);
    for (const { square, value } of this.#painted.values()) {
      if (square[0] < this.#width) this.#cells[square[1] * this.#width + square[0]] = value;
    }
    return this.#cells;
  }

  /** @param {Square} square */
  at(square) {
    return this.#painted.get(squareName(square, this.#width))?.value ?? this.blank;
  }

  /**
   * It returns whether anything has changed.
   * @param {Square[]} squares
   * @param {number} value
   */
  apply(squares, value) {
    const changed = squares.filter((square) => this.at(square) !== value);
    if (!changed.length) return false;
    for (const square of changed) this.#set(square, value);
    this.text = [...this.#painted]
      .map(([name, each]) => (each.value > 1 ? `${name}*${each.value}` : name))
      .join(" ");
    this.#cells = null;
    return true;
  }

  /**
   * @param {Square} square
   * @param {number} value
   */
  #set(square, value) {
    const name = squareName(square, this.#width);
    if (value > this.blank) this.#painted.set(name, { square, value });
    else this.#painted.delete(name);
  }
}
