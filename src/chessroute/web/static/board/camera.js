// Where the squares are on the screen: the board's size, its zoom and its position.

const LARGEST_SQUARE = 72;
const LARGEST_FITTED_SHARE = 1 / 4;

export class Camera {
  /** The side of the stage, in pixels. */
  side = 0;
  width = 0;
  height = 0;
  flipped = false;
  /** Pixels a square, and the pixel of the board's top left corner. */
  scale = 1;
  left = 0;
  top = 0;

  get #fittedScale() {
    return this.side * Math.min(1 / this.width, 1 / this.height, LARGEST_FITTED_SHARE);
  }

  get canZoom() {
    return Math.max(this.width, this.height) > 12;
  }

  get isZoomed() {
    return this.scale > this.#fittedScale * 1.001;
  }

  /** A new size of board or stage brings all of the board into view. */
  frame(side, width, height, flipped) {
    const isSame = side === this.side && width === this.width && height === this.height;
    Object.assign(this, { side, width, height, flipped });
    if (!isSame) this.fit();
  }

  fit() {
    this.scale = this.#fittedScale;
    this.pan(0, 0);
  }

  /** The point under the pointer stays there. */
  zoom(factor, [x, y] = [this.side / 2, this.side / 2]) {
    const scale = Math.max(this.#fittedScale, Math.min(this.scale * factor, LARGEST_SQUARE));
    const growth = scale / this.scale;
    this.scale = scale;
    this.pan((x - this.left) * (1 - growth), (y - this.top) * (1 - growth));
  }

  pan(dx, dy) {
    const held = (edge, squares) => {
      const spare = this.side - squares * this.scale;
      return spare >= 0 ? spare / 2 : Math.max(spare, Math.min(edge, 0));
    };
    this.left = held(this.left + dx, this.width);
    this.top = held(this.top + dy, this.height);
  }

  reveal(square) {
    const margin = Math.max(this.scale / 2, 12);
    const shortfall = (at) => Math.max(margin, Math.min(at, this.side - margin)) - at;
    this.pan(...this.centreOf(square).map(shortfall));
  }

  /** From [x, y] to the column and the row on the screen. The same turn leads back again. */
  turned([x, y]) {
    return this.flipped ? [this.width - 1 - x, y] : [x, this.height - 1 - y];
  }

  centreOf(square) {
    const [column, row] = this.turned(square);
    return [this.left + (column + 0.5) * this.scale, this.top + (row + 0.5) * this.scale];
  }

  /** Null off the board. */
  squareAt([x, y]) {
    const column = Math.floor((x - this.left) / this.scale);
    const row = Math.floor((y - this.top) / this.scale);
    const isOn = column >= 0 && column < this.width && row >= 0 && row < this.height;
    return isOn && this.shows([x, y]) ? this.turned([column, row]) : null;
  }

  shows(point, margin = 0) {
    return point.every((at) => at >= -margin && at <= this.side + margin);
  }

  *squaresInSight() {
    const { column, row, columns, rows } = this.window;
    for (let index = 0; index < columns * rows; index++)
      yield this.turned([column + (index % columns), row + Math.floor(index / columns)]);
  }

  /** The columns and rows that can be seen. */
  get window() {
    const span = (edge, squares) => {
      const first = Math.max(0, Math.floor(-edge / this.scale + 1e-6));
      return [first, Math.min(squares, Math.ceil((this.side - edge) / this.scale - 1e-6)) - first];
    };
    const [[column, columns], [row, rows]] = [span(this.left, this.width), span(this.top, this.height)];
    return { column, row, columns, rows };
  }
}
