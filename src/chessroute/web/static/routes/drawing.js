// The question as it stands on the board, and the user's changes to it there.

import { Board } from "../board/board.js";
import { oneStep, strokeFrom } from "../play/stroke.js";
import { addOptions, radios } from "../shared/dom.js";
import { sameSquare, squareName, squareNamed } from "../shared/squares.js";
import { Paint } from "./paint.js";

const ZOOM_STEP = 1.8;
const MOST_OPTIONS = 500;
const BRUSHES = [2, 3, 4, 5, 6, 7, 8, 9, 20, 50, 100];
const FIRST_BRUSH = 5;
const ADVICE = {
  start: "Click to place the start.",
  target: "Drag the piece or its target.",
  walls: "Drag to paint, or to rub out.",
  costs: "Drag to paint, or to rub out.",
};

/**
 * The ends, walls and costs are drawn from the question's own fields, so they show at once, and even while the
 * server refuses the question. `change(fields, what)` gets a step's name only with the first change of a drag.
 */
export class Drawing {
  board;
  #parts;
  #change;
  #tool = "target";
  #size = [8, 8];
  #ends = {};
  #walls = new Paint(0);
  #costs = new Paint(1);
  #hovered = null;

  constructor(parts, change) {
    this.#parts = parts;
    this.#change = change;
    this.board = new Board(parts.board, {
      click: (square) => this.#click(square),
      drag: (square, under) => this.#drag(square, under),
      hover: (square) => this.#hover(square),
    });
    const checkTool = radios(parts.tool, (tool) => {
      this.#tool = tool;
      parts.brush.hidden = tool !== "costs";
      this.#hover(null);
    });
    checkTool(this.#tool);
    addOptions(parts.brush, BRUSHES.map((cost) => [cost, `×${cost}`]));
    parts.brush.value = FIRST_BRUSH;
    this.#hover(null);
    for (const [name, factor] of Object.entries({ zoomIn: ZOOM_STEP, zoomOut: 1 / ZOOM_STEP, zoomFit: 0 }))
      parts[name].onclick = () => this.board.zoom(factor);
  }

  /** `route` has the `size` and the `man`, and may have more. `wave` is where the search has got to, or null. */
  draw(question, route, { heat, isShaded, wave = null } = {}) {
    const { size, man, squares, crossings, cost = null } = route;
    const [width, height] = size;
    this.#follow(question, route);
    const { start, target } = this.#ends;
    const isFound = cost !== null && (wave ?? cost) >= cost;
    const stepTo = (to, index) => ({ start: squares[index], target: to, stretches: crossings[index] });
    const steps = isFound ? squares.slice(1).map(stepTo) : [];
    const hasHeat = isShaded || wave !== null;
    this.board.show({
      width,
      height,
      walls: this.#walls.cells,
      costs: this.#costs.cells,
      heat: hasHeat ? { ...heat, wave } : null,
      men: start ? [{ ...man, square: start }] : [],
      marks: [
        ...(heat?.waves && !hasHeat ? oneMoveAway(heat, width) : []),
        ...(target ? [{ square: target, kind: "target", label: "target", draggable: true }] : []),
      ],
      ways: [{ steps, tone: "tone-route", numbered: true, wrap: question.wrap }],
    });
    this.#parts.zoom.hidden = !this.board.camera.canZoom;
    this.#hover(this.#holds(this.#hovered) ? this.#hovered : null);
  }

  /** A spelling that only the server can read, such as (3, 4), is taken from its answer. */
  #follow(question, route) {
    this.#size = route.size;
    this.#walls.follow(question.walls, route.size, route.walls);
    this.#costs.follow(question.costs, route.size);
    for (const end of ["start", "target"]) {
      const square = squareNamed(question[end]) ?? route[end];
      this.#ends[end] = this.#holds(square) ? square : null;
    }
  }

  #name(square) {
    return squareName(square, this.#size[0]);
  }

  #holds(square) {
    return Boolean(square) && square.every((at, axis) => at < this.#size[axis]);
  }

  #endOn(square) {
    return ["start", "target"].find((end) => sameSquare(this.#ends[end], square));
  }

  #click(square) {
    if (this.#isPainting) this.#painter(square)([square]);
    else this.#placer(this.#tool)(square);
  }

  get #isPainting() {
    return this.#tool === "walls" || this.#tool === "costs";
  }

  /** With paint in hand, only the piece's very square picks it up, and not the whole of its token. */
  #drag(square, under) {
    const end = this.#endOn(this.#isPainting ? under : square);
    if (end) return { over: this.#placer(end) };
    return this.#isPainting ? strokeFrom(under, this.#painter(under)) : null;
  }

  #placer(end) {
    const change = oneStep(`moving the ${end}`, this.#change);
    return (square) => {
      if (!this.#walls.at(square) && !sameSquare(square, this.#ends[end]))
        change({ [end]: this.#name(square) });
    };
  }

  /** A stroke that begins on the brush's own paint rubs out. No wall goes on an end, and no cost on a wall. */
  #painter(first) {
    const tool = this.#tool;
    const [paint, brush] = tool === "walls" ? [this.#walls, 1] : [this.#costs, Number(this.#parts.brush.value)];
    const value = paint.at(first) === brush ? paint.blank : brush;
    const change = oneStep(`${value === brush ? "painting" : "rubbing out"} ${tool}`, this.#change);
    const takesPaint = (square) => !(tool === "walls" ? value && this.#endOn(square) : this.#walls.at(square));
    return (squares) => paint.apply(squares.filter(takesPaint), value) && change({ [tool]: paint.text });
  }

  #hover(square) {
    this.#hovered = square;
    const words = square && [this.#name(square), ...this.board.describe(square)];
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
