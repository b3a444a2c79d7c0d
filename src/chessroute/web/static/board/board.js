// A board of any size. It draws a scene and reports what the user does, and knows no rules.

import { element, svgElement } from "../shared/dom.js";
import { sameSquare } from "../shared/squares.js";
import { grouped, plural } from "../shared/words.js";
import { drawWays } from "./arrows.js";
import { Camera } from "./camera.js";
import { Cursor } from "./cursor.js";
import { Ground, distanceAt } from "./ground.js";
import { drawLettering } from "./lettering.js";
import { watchPointer } from "./pointer.js";
import { LEAST_TOKEN, Men, drawMarks, tokenCentre } from "./tokens.js";

const ZOOM_KEYS = { "+": 1.6, "=": 1.6, "-": 1 / 1.6, 0: 0 };
/** What is drawn until there is a scene. */
const EMPTY = { width: 8, height: 8, men: [], marks: [], ways: [] };

/** The `walls` of a scene: 1 for each of these squares, rank by rank. */
export function wallCells(width, height, squares) {
  const cells = new Uint8Array(width * height);
  for (const [x, y] of squares) cells[y * width + x] = 1;
  return cells;
}

/**
 * A scene has `width` and `height`, and may have `flipped`, `walls`, `costs`, `heat`, `men`, `marks` and `ways`.
 * Of the handlers, `click(square)` hears clicks and Enter, and `hover(square)` the pointer and the cursor.
 * `drag(square, under)` may return `{ over(square), drop(square), lifts }`; with `lifts`, the man follows the
 * pointer. A token is larger than a small square, so `square` is the token's, and `under` is the pointer's.
 * A drop on no square gets null, and then whether it was off the board.
 */
export class Board {
  camera = new Camera();
  #scene = null;
  #held = null;
  #frame = 0;
  #side = 0;
  #stage;
  #handlers;
  #backing = element("div", "backing");
  #ground = new Ground();
  #lettering = element("canvas");
  #marks = element("div");
  #ways = svgElement("svg");
  #men;
  #cursor;

  constructor(stage, handlers) {
    this.#stage = stage;
    this.#handlers = handlers;
    const men = element("div");
    const grid = element("div", {
      role: "grid",
      tabIndex: 0,
      ariaLabel: "Board. Arrow keys move, and Enter clicks.",
    });
    const layers = [this.#ground.canvas, this.#lettering, this.#marks, men, this.#ways];
    stage.append(
      this.#backing,
      element("div", { className: "picture", ariaHidden: "true" }, ...layers),
      grid,
    );
    this.#men = new Men(men);
    this.#cursor = new Cursor(grid, this.camera);
    watchPointer(stage, this);
    grid.addEventListener("keydown", (event) => this.#onKey(event));
    new ResizeObserver(([{ contentRect }]) => {
      this.#side = contentRect.width;
      this.#draw();
    }).observe(stage);
    document.fonts.load('600 1em "Source Sans Pro"').then(() => this.redraw());
  }

  get scene() {
    return this.#scene;
  }

  show(scene) {
    this.#scene = { men: [], marks: [], ways: [], ...scene };
    if (this.#held?.isDropped) this.#held = null;
    this.#draw();
  }

  /** Give it the keys. */
  focus() {
    this.#stage.querySelector("[role=grid]").focus({ preventScroll: true });
  }

  redraw() {
    this.#frame ||= requestAnimationFrame(() => this.#draw());
  }

  /** A factor of 0 shows the whole board. */
  zoom(factor, square) {
    this.camera.zoom(factor, square && this.camera.centreOf(square));
    this.redraw();
  }

  click(point) {
    const square = this.camera.squareAt(point);
    if (square && this.#scene) this.#handlers.click(square);
  }

  hover(point) {
    const square = point && this.camera.squareAt(point);
    this.#stage.classList.toggle("grabbable", Boolean(point && this.#scene && this.#tokenAt(point)));
    this.#handlers.hover?.(square);
  }

  /** A drag that never leaves its square is a click. */
  grab(first) {
    const under = this.#scene && this.camera.squareAt(first);
    const start = this.#scene && (this.#tokenAt(first) ?? under);
    if (!start) return null;
    const drag = this.#handlers.drag(start, under ?? start) ?? (this.camera.isZoomed ? null : {});
    if (!drag) return null;
    let [last, hasLeft] = [under, false];
    const move = (point) => {
      const square = this.camera.squareAt(point);
      hasLeft ||= !sameSquare(square, under);
      if (square && !sameSquare(square, last)) drag.over?.((last = square));
      if (drag.lifts) this.#hold({ square: start, point });
    };
    // The man stays where he was dropped until the move is judged.
    const end = async (point) => {
      const held = this.#held;
      const square = point && hasLeft ? this.camera.squareAt(point) : null;
      const judged = drag.drop?.(square, Boolean(point && hasLeft && !square));
      if (point && !hasLeft) this.click(first);
      if (held) held.isDropped = true;
      await judged;
      if (this.#held === held) this.#hold(null);
    };
    return { move, end };
  }

  /** What is on a square, in words. */
  describe(square) {
    const { men, marks, walls, costs, heat, width } = this.#scene;
    const at = square[1] * width + square[0];
    const moves = distanceAt(this.#scene, ...square);
    return [
      men.find((man) => sameSquare(man.square, square))?.name,
      walls?.[at] ? "wall" : costs?.[at] && `costs ${costs[at]}`,
      ...marks.filter((mark) => sameSquare(mark.square, square)).map((mark) => mark.label),
      moves > 0 && (heat.areCosts ? `${grouped(moves)} in all` : plural(moves, "move")),
    ].filter(Boolean);
  }

  #hold(held) {
    this.#held = held;
    this.#men.draw(this.camera, this.#scene.men, held);
  }

  #tokenAt([x, y]) {
    const reach = Math.max(this.camera.scale, LEAST_TOKEN) / 2;
    const tokens = [...this.#scene.men, ...this.#scene.marks.filter((mark) => mark.draggable)];
    return tokens.find(({ square }) => {
      const centre = tokenCentre(this.camera, square);
      return Math.abs(centre[0] - x) < reach && Math.abs(centre[1] - y) < reach;
    })?.square;
  }

  #onKey(event) {
    if (!this.#scene || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Enter" || event.key === " ") this.#handlers.click(this.#cursor.square);
    else if (event.key in ZOOM_KEYS && this.camera.canZoom)
      this.zoom(ZOOM_KEYS[event.key], this.#cursor.square);
    else if (this.#cursor.follow(event)) this.#draw();
    else return;
    event.preventDefault();
    this.#handlers.hover?.(this.#cursor.square);
  }

  #draw() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    const { camera } = this;
    const scene = this.#scene ?? EMPTY;
    // Measuring makes the browser lay out the page, so it is done only for a stage that has just appeared.
    const side = (this.#side ||= this.#stage.getBoundingClientRect().width);
    if (!side) return;
    camera.frame(side, scene.width, scene.height, Boolean(scene.flipped));
    const [width, height] = [scene.width, scene.height].map((squares) =>
      Math.min(squares * camera.scale, side),
    );
    Object.assign(this.#backing.style, { width: `${width}px`, height: `${height}px` });
    this.#stage.classList.toggle("zoomed", camera.isZoomed);
    this.#ground.draw(camera, scene);
    drawLettering(this.#lettering, camera, scene);
    drawMarks(this.#marks, camera, scene.marks);
    this.#men.draw(camera, scene.men, this.#held);
    drawWays(this.#ways, camera, scene.ways, scene.men);
    if (this.#scene) this.#cursor.draw((square) => this.describe(square));
  }
}
