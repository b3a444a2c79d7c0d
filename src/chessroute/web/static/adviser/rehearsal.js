// Playing a scheme against the engine: which of its men have arrived, and the way that is left to the others.

/** @import { Frame, Square } from "../play/position.js" */
/** @import { Line } from "./line.js" */
/** @import { Scheme } from "./scheme.js" */

import { manOn, positionOf } from "../play/position.js";
import { element } from "../shared/dom.js";
import { sameSquare, squareName, squareNamed } from "../shared/squares.js";
import { SCHEME_TONE, stepsAlong } from "./scheme.js";

const SIGNS = { arrived: "✓", taken: "✗", "on the way": "○" };

/**
 * The scheme as the address holds it: the ply at which it begins, and each route's squares.
 * @param {Scheme} scheme
 * @param {number} ply
 */
export function schemeField({ routes }, ply) {
  return [ply, ...routes.map(({ squares }) => squares.map((each) => squareName(each)).join(""))].join(" ");
}

/**
 * List the routes, each with its tick, and give the ways that are still to go.
 * @param {HTMLElement} holder
 * @param {string} field
 * @param {Line} line
 */
export function showRehearsal(holder, field, line) {
  const [ply, ...routes] = field.split(" ");
  const frames = /^\d+$/.test(ply) ? line.frames.slice(Number(ply), line.ply + 1) : [];
  const men = frames.length ? routes.slice(0, 6).flatMap((route) => progressOf(route, frames)) : [];
  const items = men.map(({ name, state }) =>
    element(
      "li",
      { className: state.replaceAll(" ", "-") },
      element("span", { role: "img", ariaLabel: state }, SIGNS[state]),
      ` ${name}`,
    ),
  );
  const arrived = men.filter(({ state }) => state === "arrived").length;
  const isOver = men.every(({ state }) => state !== "on the way");
  const tally = `${arrived} of ${men.length} routes done${isOver ? ". The scheme is played out" : ""}.`;
  holder.replaceChildren(element("ul", {}, ...items), element("p", "note", tally));
  holder.hidden = !men.length;
  return men
    .filter(({ state }) => state === "on the way")
    .map(({ steps }) => ({ steps, tone: SCHEME_TONE, thin: true }));
}

/**
 * Any way to the target counts. A man who has strayed from his route is shown only where he belongs.
 * @param {string} route
 * @param {Frame[]} frames
 */
function progressOf(route, [first, ...later]) {
  const names = route.match(/[a-h][1-8]/g)?.slice(0, 5) ?? [];
  const squares = /** @type {Square[]} */ (names.map((name) => squareNamed(name)));
  const man = squares.length > 1 && manOn(positionOf(first), squares[0]);
  if (!man) return [];
  const [start, target] = [squares[0], squares[squares.length - 1]].map(([x, y]) => 8 * y + x);
  const letter = first.squares[start];
  let [at, before] = [start, first.squares];
  for (const { squares: after } of later) {
    if (at === target || at < 0) break;
    // If he has gone, he is the one new man of his kind.
    if (after[at] !== letter)
      at = [...after].findIndex((each, index) => each === letter && before[index] !== letter);
    before = after;
  }
  /** @type {keyof typeof SIGNS} */
  const state = at === target ? "arrived" : at < 0 ? "taken" : "on the way";
  const left = squares.slice(squares.findIndex((square) => sameSquare(square, [at % 8, at >> 3])));
  const isCastling = /k/i.test(letter) && Math.abs(start - target) === 2;
  const plain = letter.toUpperCase().replace("P", "") + names.join("–");
  const name = isCastling && names.length === 2 ? (target > start ? "O-O" : "O-O-O") : plain;
  return [{ name, state, steps: stepsAlong(left, man.art) }];
}
