// A frame of a game on the board, and the moves that the server says it allows.

import { choosePromotion } from "../shared/promotion.js";
import { squareName, squareNamed } from "../shared/squares.js";

const PROMOTION_LETTERS = { queen: "q", rook: "r", bishop: "b", knight: "n" };

export function manOn({ game, frame }, [x, y]) {
  return game.men[frame.squares[y * 8 + x]];
}

export function menOf(line) {
  const squares = Array.from({ length: 64 }, (_, index) => [index % 8, index >> 3]);
  return squares
    .filter((square) => manOn(line, square))
    .map((square) => ({ ...manOn(line, square), square }));
}

/** The last move, and a check. */
export function marksOf({ uci, check }) {
  const ends = uci && uci !== "0000" ? [uci.slice(0, 2), uci.slice(2, 4)] : [];
  return [
    ...ends.map((name) => ({ square: squareNamed(name), kind: "last" })),
    ...(check ? [{ square: check, kind: "check", label: "in check" }] : []),
  ];
}

/** The legal moves from one square, or from one to another. */
export function legalMoves(frame, ...squares) {
  return frame.legal.filter((uci) => uci.startsWith(squares.map(squareName).join("")));
}

/** The castling, in UCI, that is meant by taking the king to his new square or onto his rook. */
export function castling(frame, start, target) {
  return frame.castlings[squareName(start) + squareName(target)];
}

/** Where a man in the hand may be put down. */
export function optionMarks(line, start) {
  const targets = new Set(legalMoves(line.frame, start).map((uci) => uci.slice(2, 4)));
  const marks = [...targets]
    .map(squareNamed)
    .map((square) => ({ square, kind: manOn(line, square) ? "capture" : "option" }));
  return [{ square: start, kind: "selected" }, ...marks];
}

/** The move in UCI, or nothing if there is none or the user declines to promote. */
export async function chooseMove(frame, start, target) {
  const moves = legalMoves(frame, start, target);
  if (moves.length <= 1) return moves[0] ?? castling(frame, start, target);
  const letter = PROMOTION_LETTERS[await choosePromotion(frame.turn)];
  return moves.find((uci) => uci[4] === letter);
}
