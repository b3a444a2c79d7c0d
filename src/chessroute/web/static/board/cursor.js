// The board for keyboards and screen readers: a labelled cell for each square, and a cursor among them.

import { element } from "../shared/dom.js";
import { sameSquare, squareName } from "../shared/squares.js";
import { place } from "./tokens.js";

/** On a larger board only the cursor's square has a cell. */
const MOST_CELLS = 26 * 26;
const STRIDE = 10;
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
let grids = 0;

export class Cursor {
  square = [0, 0];
  #grid;
  #camera;
  #id = `grid${++grids}`;
  #layout = "";
  #cells = [];

  constructor(grid, camera) {
    this.#grid = grid;
    this.#camera = camera;
  }

  /** Whether the key was an arrow. Shift takes long strides. */
  follow({ key, shiftKey }) {
    if (!(key in DIRECTIONS)) return false;
    const [column, row] = this.#camera.turned(this.square);
    const [dx, dy] = DIRECTIONS[key].map((step) => step * (shiftKey ? STRIDE : 1));
    this.square = this.#onBoard(this.#camera.turned([column + dx, row + dy]));
    this.#camera.reveal(this.square);
    return true;
  }

  /** `describe` lists what is on a square. */
  draw(describe) {
    this.square = this.#onBoard(this.square);
    this.#layOut();
    for (const { cell, square } of this.#cells) {
      const isCursor = sameSquare(square, this.square);
      cell.ariaLabel = [squareName(square, this.#camera.width), ...describe(square)]
        .filter(Boolean)
        .join(", ");
      cell.classList.toggle("cursor", isCursor);
      place(cell, this.#camera.centreOf(square), this.#camera.scale);
      if (isCursor) this.#grid.setAttribute("aria-activedescendant", cell.id);
    }
  }

  #onBoard([x, y]) {
    const { width, height } = this.#camera;
    return [Math.max(0, Math.min(x, width - 1)), Math.max(0, Math.min(y, height - 1))];
  }

  #layOut() {
    const { width, height, flipped } = this.#camera;
    const isWhole = width * height <= MOST_CELLS;
    const layout = String(isWhole ? [width, height, flipped] : this.square);
    if (layout === this.#layout) return;
    this.#layout = layout;
    const rowOf = (_, row) =>
      Array.from({ length: width }, (_, column) => this.#camera.turned([column, row]));
    const rows = (isWhole ? Array.from({ length: height }, rowOf) : [[this.square]]).map((row) =>
      row.map((square) => ({
        square,
        cell: element("div", { role: "gridcell", id: `${this.#id}-${square.join("-")}` }),
      })),
    );
    this.#cells = rows.flat();
    this.#grid.replaceChildren(
      ...rows.map((row) => element("div", { role: "row" }, ...row.map(({ cell }) => cell))),
    );
  }
}
