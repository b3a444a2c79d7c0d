// What is on a board, and the moves that the server says it allows. The page itself knows no rule.

import { sameSquare, squareNamed } from "../shared/squares.js";

/**
 * @typedef {number[]} Square
 * @typedef {{ square: Square, name: string, color: string, art: string, movable?: boolean }} Man
 * @typedef {{ start: Square, target: Square }} Step
 * @typedef {Step & { code: string, promotion?: string | null }} Move `code` is how the server spells it.
 * @typedef {{ square: Square, kind: string, label?: string }} Mark
 *
 * @typedef {object} Position
 * @property {Man[]} men Those of the side whose `turn` it is may be moved, unless they say if they are `movable`.
 * @property {Move[]} legal
 * @property {string} [turn]
 *
 * @typedef {object} Frame A chess position from the server's `frames_of`, with the move that led to it, if any.
 * @property {string} fen
 * @property {string} squares A letter or a dot for each square, rank by rank from a1.
 * @property {string} turn
 * @property {Square | null} check
 * @property {string[]} legal
 * @property {Record<string, string>} castlings Each castling in UCI, by the squares of the drag that asks for it.
 * @property {string | null} ending
 * @property {string} [uci]
 * @property {string} [san]
 * @property {number} [number]
 * @property {string} [side]
 */

/** @type {Record<string, string>} */
const PIECES = { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn" };

/**
 * @param {{ men: Man[] }} position
 * @param {Square | null} square
 */
export function manOn({ men }, square) {
  return men.find((man) => sameSquare(man.square, square));
}

/**
 * @param {Position} position
 * @param {Square} start
 * @param {Square} target
 */
export function movesBetween({ legal }, start, target) {
  return legal.filter((move) => sameSquare(move.start, start) && sameSquare(move.target, target));
}

/**
 * @param {(Square | null | undefined)[]} squares
 * @param {string} kind
 * @param {string} [label]
 * @returns {Mark[]}
 */
export function marked(squares, kind, label) {
  return squares.flatMap((square) => (square ? [{ square, kind, label }] : []));
}

/** @param {string} uci */
export function stepOf(uci) {
  const [start, target] = [uci.slice(0, 2), uci.slice(2, 4)].map(squareNamed);
  return /** @type {Step} */ ({ start, target });
}

/**
 * @param {Frame} frame
 * @returns {Position}
 */
export function positionOf({ squares, turn, legal, castlings }) {
  const men = [...squares].flatMap((letter, index) => {
    const [color, piece] = [letter < "a" ? "white" : "black", PIECES[letter.toLowerCase()]];
    const square = [index % 8, index >> 3];
    return piece ? [{ square, color, name: `${color} ${piece}`, art: `men/${color}-${piece}.svg` }] : [];
  });
  const codes = Object.entries({ ...Object.fromEntries(legal.map((uci) => [uci, uci])), ...castlings });
  return {
    men,
    turn,
    legal: codes.map(([uci, code]) => ({ ...stepOf(uci), code, promotion: PIECES[uci[4]] })),
  };
}

/**
 * The frame as a board draws it, with its last move and any check.
 * @param {Frame} frame
 */
export function sceneOf(frame) {
  const last = frame.uci && frame.uci !== "0000" ? Object.values(stepOf(frame.uci)) : [];
  const marks = [...marked(last, "last"), ...marked([frame.check], "check", "in check")];
  return { width: 8, height: 8, men: positionOf(frame).men, marks };
}
