// What a link to an ending holds, and the questions that it puts to the server.

import { squareName } from "../shared/squares.js";

/** `ply` is empty at the end of the moves, and `side` is empty for whoever moves first. */
export const DEFAULTS = {
  position: "5k2/8/8/8/1P6/8/8/3K4 w",
  define: "",
  goal: "mate",
  start: "",
  target: "",
  moves: "",
  ply: "",
  side: "",
  hide: "",
  squares: "",
  flip: "",
  edit: "",
};

export function movesIn({ moves }) {
  return moves.split(" ").filter(Boolean);
}

/** The ending after so many of its moves. */
export function questionOf(state, plies = Infinity) {
  const { position, define, goal, start, target } = state;
  return { position, define, goal, start, target, moves: movesIn(state).slice(0, plies).join(" ") };
}

/** A frame's men, holes and side to move, written as in a FEN. */
function positionOf({ width, height, men, holes, turn }) {
  const rows = Array.from({ length: height }, () => Array(width).fill("."));
  for (const [x, y] of holes) rows[y][x] = "#";
  for (const { square, symbol } of men) rows[square[1]][square[0]] = symbol;
  const diagram = rows.reverse().map((row) => row.join("").replace(/\.+/g, (gap) => gap.length));
  return `${diagram.join("/")}${height === 1 ? "/" : ""} ${turn[0]}`;
}

/** The fields that make the position on the board the first one. */
export function startingFrom(frame) {
  const passed = frame.passed ? ` - ${squareName(frame.passed)}` : "";
  const [start, target] = [frame.traveller, frame.target].map((square) => (square ? squareName(square) : ""));
  return { position: positionOf(frame) + passed, start, target, moves: "", ply: "" };
}
