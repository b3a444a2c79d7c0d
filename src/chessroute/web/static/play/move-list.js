// A line of moves from any position, listed to be stepped through.

import { element } from "../shared/dom.js";

/** The time that each move stays on the board while a line plays itself. */
const PACE = 600;

/**
 * @typedef {"first" | "previous" | "next" | "last"} Direction
 *
 * @typedef {object} Entry A position of a line, with the move that led to it. A `Frame` is one.
 * @property {string} [san]
 * @property {number} [number]
 * @property {string} [side]
 * @property {Node | string} [sign] It follows the move, on its button.
 * @property {object} [properties] Further ones for the button, such as its class.
 * @property {Node[]} [asides] They follow the button, as a comment does.
 */

/** @param {Entry} entry */
export function numberOf({ number, side }) {
  return `${number}${side === "black" ? "…" : "."}`;
}

/**
 * @param {Direction} direction
 * @param {number} ply
 * @param {number} last
 */
export function plyAfter(direction, ply, last) {
  return { first: 0, previous: Math.max(ply - 1, 0), next: Math.min(ply + 1, last), last }[direction];
}

/**
 * A holder of the class `moves` gets a table, and any other a strip.
 * @template {Entry} Shown
 */
export class MoveList {
  /** @type {Shown[]} The first is the position before any move. */
  entries = [];
  /** The entry that is on the board, or -1 for none. */
  ply = -1;
  #holder;
  #onStep;
  /** @type {HTMLElement[]} */
  #buttons = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {HTMLElement} holder
   * @param {(ply: number) => unknown} onStep It hears each step that the user takes, or a line that plays itself.
   */
  constructor(holder, onStep) {
    this.#holder = holder;
    this.#onStep = onStep;
  }

  /** @returns {Shown | undefined} */
  get current() {
    return this.entries[this.ply];
  }

  get isAtEnd() {
    return this.ply === this.entries.length - 1;
  }

  /**
   * Stand at `ply`, and go on by itself as far as `last`.
   * @param {Shown[]} entries
   */
  show(entries, ply = entries.length - 1, last = ply) {
    const hadFocus = this.#holder.contains(document.activeElement);
    if (entries !== this.entries) this.#list(entries);
    this.ply = ply;
    this.stop();
    if (ply < last) this.#timer = setTimeout(() => this.#go(ply + 1, last), PACE);
    // The list is one stop for the Tab key.
    this.#buttons.forEach((button, index) => {
      button.ariaCurrent = index + 1 === ply ? "step" : null;
      button.tabIndex = index + 1 === Math.max(ply, 1) ? 0 : -1;
    });
    if (hadFocus) this.#buttons[ply - 1]?.focus({ preventScroll: true });
    this.reveal();
  }

  /** @param {Direction} direction */
  step(direction) {
    const ply = plyAfter(direction, this.ply, this.entries.length - 1);
    if (this.current && ply !== this.ply) this.#go(ply);
  }

  stop() {
    clearTimeout(this.#timer);
  }

  /** Only the list scrolls: on a phone, the page must stay on the board. */
  reveal() {
    const [holder, button] = [this.#holder, this.#holder.querySelector("[aria-current]")];
    if (!holder.isConnected) return;
    const [whole, current] = [holder, button].map((each) => each?.getBoundingClientRect());
    if (whole && current) holder.scrollTop += (current.top + current.bottom - whole.top - whole.bottom) / 2;
    else holder.scrollTop = 0;
  }

  /** @param {number} ply */
  #go(ply, last = ply) {
    this.show(this.entries, ply, last);
    this.#onStep(ply);
  }

  /** @param {Shown[]} entries */
  #list(entries) {
    const isTable = this.#holder.classList.contains("moves");
    const cells = [...(entries[0]?.asides ?? [])];
    this.#buttons = entries.slice(1).map((entry, index) => {
      const { san, number, side, sign, properties, asides = [] } = entry;
      const before = entries[index];
      const isAnswer = index > 0 && side === "black" && before.side === "white" && !before.asides?.length;
      const isNumbered = number !== undefined && !isAnswer;
      const onclick = () => this.#go(index + 1);
      const button = element("button", { ...properties, onclick }, san, sign);
      if (isNumbered && !isTable) button.dataset.count = numberOf(entry);
      if (isNumbered && isTable) cells.push(element("span", "number", number));
      if (isNumbered && isTable && side === "black") cells.push(element("span", "gap", "…"));
      cells.push(button, ...asides);
      return button;
    });
    this.entries = entries;
    this.#holder.replaceChildren(...cells);
  }
}
