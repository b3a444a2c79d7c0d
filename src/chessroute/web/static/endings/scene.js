// An ending on the board: the men, the last move, and what each move is worth.

import { wallCells } from "../board/board.js";
import { manOn, marked } from "../play/position.js";
import { element } from "../shared/dom.js";

const SIGNS = { win: "+", draw: "=", loss: "−", unproved: "?" };

/** `marks` and `ways` go on top of what the frame itself shows. */
export function sceneOf(frame, { flipped, marks = [], ways = [] }) {
  const { width, height, men, holes, checks = [], traveller, target } = frame;
  const last = frame.record[frame.ply - 1];
  return {
    width,
    height,
    flipped,
    walls: wallCells(width, height, holes),
    men,
    marks: [
      ...marked([last?.start, last?.target], "last"),
      ...marked(checks, "check", "in check"),
      ...marked([traveller], "traveller", "must get to the target"),
      ...marked([target], "target", "target"),
      ...marks,
    ],
    ways,
  };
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
      return element("b", outcome, `${letter}${SIGNS[outcome]}${moves ?? ""}`);
    });
    const label = group.map((option) => `${option.notation}: ${option.label}`).join(", ");
    return { square: group[0].target, kind: "worth", text: element("span", {}, ...tags), label };
  });
}
