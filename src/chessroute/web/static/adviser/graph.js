// White's winning chances through a game. A click or a drag goes to that move, and the view's keys step it.

import { svgElement } from "../shared/dom.js";

/** @typedef {{ ply: number, kind: string }} Moment */

export class Graph {
  #holder;
  #go;
  /** @type {number[]} At the start, and after each ply. */
  #chances = [];
  /** @type {string[]} */
  #moves = [];
  #ply = 0;
  #cursor = svgElement("line", { class: "cursor", y1: 0, y2: "100%" });

  /**
   * @param {HTMLElement} holder
   * @param {(ply: number) => void} go
   */
  constructor(holder, go) {
    this.#holder = holder;
    this.#go = go;
    holder.addEventListener("click", (event) => {
      // A moment's dot is drawn after its move, and the moment is shown before it.
      const { moment } = /** @type {SVGElement} */ (event.target).dataset;
      this.#goTo(moment ? Number(moment) : this.#plyAt(event));
    });
    holder.addEventListener("pointermove", (event) => {
      const ply = this.#plyAt(event);
      holder.title = this.#words(ply);
      if (event.buttons && event.pointerType === "mouse") this.#goTo(ply);
    });
  }

  /**
   * @param {number[]} chances None hides it.
   * @param {string[]} moves The name of the move that led to each.
   * @param {Moment[]} moments
   */
  draw(chances, moves = [], moments = []) {
    [this.#chances, this.#moves] = [chances, moves];
    this.#holder.hidden = !chances.length;
    if (!chances.length) return;
    const points = chances.map((each, ply) => `${ply},${100 - each}`).join(" ");
    const area = svgElement(
      "svg",
      { viewBox: `0 0 ${this.#last} 100`, preserveAspectRatio: "none" },
      svgElement("polygon", { points: `0,100 ${points} ${this.#last},100` }),
    );
    const level = svgElement("line", { class: "level", x1: 0, x2: "100%", y1: "50%", y2: "50%" });
    const dots = moments.map(({ ply, kind }) =>
      svgElement("circle", {
        class: kind.replace(" ", "-"),
        "data-moment": ply,
        cx: this.#across(ply + 1),
        cy: `${100 - chances[ply + 1]}%`,
        r: 4,
      }),
    );
    this.#holder.ariaValueMax = String(this.#last);
    this.#holder.replaceChildren(
      svgElement("svg", { "aria-hidden": true }, area, level, this.#cursor, ...dots),
    );
  }

  /** @param {number} ply Negative if the board has left the game. */
  point(ply) {
    if (!this.#chances.length) return;
    this.#ply = ply;
    this.#cursor.style.display = ply < 0 ? "none" : "";
    for (const end of ["x1", "x2"]) this.#cursor.setAttribute(end, this.#across(ply));
    this.#holder.ariaValueNow = String(Math.max(ply, 0));
    this.#holder.ariaValueText = this.#words(Math.max(ply, 0));
  }

  get #last() {
    return this.#chances.length - 1;
  }

  /** @param {number} ply */
  #across(ply) {
    return `${(100 * ply) / this.#last}%`;
  }

  /** @param {number} ply */
  #words(ply) {
    return `${this.#moves[ply] || "Start"}: White’s chances are ${Math.round(this.#chances[ply])}%`;
  }

  /** @param {MouseEvent} event */
  #plyAt({ clientX }) {
    const { left, width } = this.#holder.getBoundingClientRect();
    return Math.round(Math.min(Math.max((clientX - left) / width, 0), 1) * this.#last);
  }

  /** @param {number} ply */
  #goTo(ply) {
    if (ply !== this.#ply) this.#go(ply);
  }
}
