// The costs that are painted on the board. A link holds them as "b2*5 c3*9", and any other square costs 1.

import { squareName, squareNamed } from "../shared/squares.js";

/** @import { Square } from "../play/position.js" */

export class PaintedCosts {
  text = "";
  /** @type {Map<string, { square: Square, cost: number }>} By the name of the square. */
  #painted = new Map();
  /** @type {Uint8Array | null} */
  #cells = null;
  #width = 0;
  #height = 0;

  /**
   * Take the question's costs. A word that cannot be read is left for the server to refuse.
   * @param {string} text
   * @param {number[]} size
   */
  follow(text, [width, height]) {
    if (text === this.text && width === this.#width && height === this.#height) return;
    [this.text, this.#width, this.#height, this.#cells] = [text, width, height, null];
    this.#painted.clear();
    for (const word of text.split(" ")) {
      const [name, cost] = word.split("*");
      const square = squareNamed(name);
      if (square && Number(cost) > 1)
        this.#painted.set(squareName(square, width), { square, cost: Number(cost) });
    }
  }

  /** The `costs` of a scene: rank by rank, with 0 where nothing is painted. */
  get cells() {
    if (this.#cells || !this.#painted.size) return this.#cells;
    this.#cells = new Uint8Array(this.#width * this.#height);
    for (const { square, cost } of this.#painted.values()) {
      if (square[0] < this.#width) this.#cells[square[1] * this.#width + square[0]] = cost;
    }
    return this.#cells;
  }

  /** @param {Square} square */
  at(square) {
    return this.#painted.get(squareName(square, this.#width))?.cost ?? 1;
  }

  /**
   * A cost of 1 rubs out. It returns whether anything has changed.
   * @param {Square[]} squares
   * @param {number} cost
   */
  paint(squares, cost) {
    const changed = squares.filter((square) => this.at(square) !== cost);
    if (!changed.length) return false;
    for (const square of changed) {
      const name = squareName(square, this.#width);
      if (cost > 1) this.#painted.set(name, { square, cost });
      else this.#painted.delete(name);
    }
    this.text = [...this.#painted].map(([name, each]) => `${name}*${each.cost}`).join(" ");
    this.#cells = null;
    return true;
  }
}
