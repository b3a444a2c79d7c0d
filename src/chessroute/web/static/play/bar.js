// The bar under a board: whose move it is, and the buttons and keys that step along a line.

/** @import { Direction } from "./move-list.js" */

import { element, enable } from "../shared/dom.js";
import { sideName } from "../shared/words.js";
import { offerActions } from "./presses.js";

/** @type {Record<string, Direction>} */
const KEYS = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" };

/** @typedef {Record<string, HTMLElement>} Buttons By direction. A view need not have all four. */

/**
 * It returns the shortcuts that do as the buttons do.
 * @param {Buttons} buttons
 * @param {(direction: Direction) => unknown} step
 */
export function offerSteps(buttons, step) {
  for (const direction of Object.values(KEYS).filter((each) => buttons[each])) {
    buttons[direction].dataset.repeats = "";
    offerActions(buttons, { [direction]: () => step(direction) });
  }
  return Object.fromEntries(Object.entries(KEYS).map(([key, direction]) => [key, () => step(direction)]));
}

/**
 * @param {Buttons} buttons
 * @param {{ ply: number, isAtEnd: boolean }} place
 */
export function showSteps({ first, previous, next, last }, { ply, isAtEnd }) {
  for (const button of [first, previous].filter(Boolean)) enable(button, ply > 0);
  for (const button of [next, last].filter(Boolean)) enable(button, !isAtEnd);
}

/**
 * @param {string} turn
 * @param {unknown} isOver
 */
export function turnInWords(turn, isOver) {
  const words = isOver ? "Game over" : `${sideName(turn)} to move`;
  return element("span", "to-move", element("i", turn), words);
}

/**
 * A screen reader says a status again whenever it is written, so one that is the same is left alone.
 * @param {HTMLElement} holder
 * @param {Node} status
 */
export function showStatus(holder, status) {
  if (!status.isEqualNode(holder.firstChild)) holder.replaceChildren(status);
}
