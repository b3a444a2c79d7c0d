// The question as it stands on the board, and the user's changes to it there.

import { Board, wallCells } from "../board/board.js";
import { onPress, radios } from "../shared/dom.js";
import { sameSquare, squareName } from "../shared/squares.js";

const ZOOM_STEP = 1.8;
const MOST_OPTIONS = 500;
const ADVICE = {
  start: "Click to place the start.",
  target: "Drag the piece or its target.",
  walls: "Drag to paint, or to rub out.",
};

/** Changes show at once, and go to `change` as fields. The route follows when the server answers. */
export class Drawing {
  #parts;
  #change;
  #board;
  #tool = "target";
  #ends = {};
  #walls = new Map();
  /** The same walls as the board takes them, or null once they have changed. */
  #wallCells = null;
  #route = null;
  #hovered = null;

  constructor(parts, change) {
    this.#parts = parts;
    this.#change = change;
    this.#board = new Board(parts.board, {
      click: (square) => this.#click(square),
      drag: (square) => this.#drag(square),
      hover: (square) => this.#hover(square),
    });
    const checkTool = radios(parts.tool, (tool) => {
      this.#tool = tool;
      this.#hover(null);
    });
    checkTool(this.#tool);
    this.#hover(null);
    onPress(parts.zoomIn, () => this.#board.zoom(ZOOM_STEP));
    onPress(parts.zoomOut, () => this.#board.zoom(1 / ZOOM_STEP));
    onPress(parts.zoomFit, () => this.#board.zoom(0));
  }

  /** An answer that `isCurrent` also says where the ends and the walls are. Any other lags behind a drag. */
  take(route, isCurrent) {
    if (isCurrent || String(route.size) !== String(this.#route?.size)) {
      this.#ends = { start: route.start, target: route.target };
      this.#walls = new Map(route.walls.map((square) => [squareName(square), square]));
      this.#wallCells = null;
    }
    this.#route = route;
  }

  /** `wave` is the one that the search has got to, or null. */
  draw({ heat, isShaded, wave }) {
    const {
      size: [width, height],
      man,
      squares,
      moves,
    } = this.#route;
    const isFound = moves !== null && (wave ?? moves) >= moves;
    const steps = isFound ? squares.slice(1).map((target, index) => ({ start: squares[index], target })) : [];
    const hasHeat = isShaded || wave !== null;
    this.#board.show({
      width,
      height,
      walls: (this.#wallCells ??= wallCells(width, height, this.#walls.values())),
      heat: hasHeat ? { ...heat, wave } : null,
      men: [{ ...man, square: this.#ends.start }],
      marks: [
        ...(hasHeat ? [] : oneMoveAway(heat, width)),
        { square: this.#ends.target, kind: "target", label: "target", draggable: true },
      ],
      ways: [{ steps, tone: "tone-route", numbered: true }],
    });
    this.#parts.zoom.hidden = !this.#board.camera.canZoom;
    this.#hover(this.#hovered?.[0] < width && this.#hovered[1] < height ? this.#hovered : null);
  }

  #endOn(square) {
    return ["start", "target"].find((end) => sameSquare(this.#ends[end], square));
  }

  #click(square) {
    if (this.#tool === "walls") this.#paint([square], !this.#walls.has(squareName(square)));
    else this.#place(this.#tool, square);
  }

  #drag(square) {
    const end = this.#endOn(square);
    if (end) return { over: (next) => this.#place(end, next) };
    if (this.#tool !== "walls") return null;
    const isWall = !this.#walls.has(squareName(square));
    let last = square;
    this.#paint([square], isWall);
    return { over: (next) => this.#paint(stroke(last, (last = next)), isWall) };
  }

  #place(end, square) {
    if (this.#walls.has(squareName(square))) return;
    this.#ends[end] = square;
    this.#change({ [end]: squareName(square) });
  }

  #paint(squares, isWall) {
    for (const square of squares.filter((each) => !this.#endOn(each))) {
      if (isWall) this.#walls.set(squareName(square), square);
      else this.#walls.delete(squareName(square));
    }
    this.#wallCells = null;
    this.#change({ walls: [...this.#walls.keys()].join(" ") });
  }

  #hover(square) {
    this.#hovered = square;
    const words = square && [squareName(square), ...this.#board.describe(square)];
    this.#parts.readout.textContent = words ? words.join(" · ") : ADVICE[this.#tool];
  }
}

function oneMoveAway({ cells, waves }, width) {
  const marks = [];
  if (waves[1] > MOST_OPTIONS) return marks;
  for (let at = cells.indexOf(1); at >= 0; at = cells.indexOf(1, at + 1)) {
    marks.push({ square: [at % width, Math.floor(at / width)], kind: "option", label: "1 move" });
  }
  return marks;
}

/** The squares from one to another, so that a quick stroke leaves no gaps. */
function stroke([x1, y1], [x2, y2]) {
  const steps = Math.max(Math.abs(x2 - x1), Math.abs(y2 - y1));
  const between = (from, to, step) => Math.round(from + ((to - from) * step) / steps);
  return Array.from({ length: steps }, (_, index) => [
    between(x1, x2, index + 1),
    between(y1, y2, index + 1),
  ]);
}
