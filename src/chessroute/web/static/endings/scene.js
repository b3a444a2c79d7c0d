// An ending on the board: the men, the last move, and what each move is worth.

import { wallCells } from "../board/board.js";
import { element } from "../shared/dom.js";
import { sameSquare } from "../shared/squares.js";

const SIGNS = { win: "+", draw: "=", loss: "−", unproved: "?" };

export function manOn(frame, square) {
  return frame.men.find((man) => sameSquare(man.square, square));
}

export function legalFrom(frame, start) {
  return frame.legal.filter((move) => sameSquare(move.start, start));
}

/** `marks` and `ways` go on top of what the frame itself shows. */
export function sceneOf(frame, { flipped, selected, marks = [], ways = [] }) {
  const { width, height, men, holes, checks = [], traveller, target } = frame;
  const last = frame.record[frame.ply - 1];
  const marked = (squares, kind, label) => squares.filter(Boolean).map((square) => ({ square, kind, label }));
  return {
    width,
    height,
    flipped,
    walls: wallCells(width, height, holes),
    men,
    marks: [
      ...marked([last?.start, last?.target], "last"),
      ...marked(checks, "check", "in check"),
      ...marked([selected], "selected", "selected"),
      ...marked([traveller], "traveller", "must get to the target"),
      ...marked([target], "target", "target"),
      ...marks,
    ],
    ways,
  };
}

/** Where a man may go, with nothing given away. */
export function plainMarks(frame, start) {
  const targets = new Map(legalFrom(frame, start).map(({ target }) => [String(target), target]));
  return [...targets.values()].map((square) => ({
    square,
    kind: manOn(frame, square) ? "capture" : "option",
    label: "one move away",
  }));
}

/** A tag for each move, on its target. Where several men can go to one square, their letters tell them apart. */
export function worthMarks(frame, options) {
  // The options are best first, so of a pawn's promotions the best is shown.
  const isFirst = (option, index) =>
    !option.promotion ||
    index ===
      options.findIndex(({ start, target }) => `${start} ${target}` === `${option.start} ${option.target}`);
  const groups = Map.groupBy(options.filter(isFirst), ({ target }) => String(target));
  return [...groups.values()].map((group) => {
    const tags = group.map(({ start, outcome, moves }) => {
      const letter = group.length > 1 ? manOn(frame, start).symbol.toUpperCase() : "";
      return element("b", { className: outcome }, `${letter}${SIGNS[outcome]}${moves ?? ""}`);
    });
    const label = group.map((option) => `${option.notation}: ${option.label}`).join(", ");
    return { square: group[0].target, kind: "worth", text: element("span", {}, ...tags), label };
  });
}
