// The bar under the board. It says what the board shows: the game, or a line of the adviser's.

import { element, enable } from "../shared/dom.js";
import { sideName } from "./judgement.js";

export function showBar(parts, line, variations) {
  const isAway = Boolean(variations.frame);
  const canGoOn = isAway ? !variations.isAtEnd : line.ply < line.frames.length - 1;
  for (const button of [parts.first, parts.previous]) enable(button, isAway || line.ply > 0);
  for (const button of [parts.next, parts.last]) enable(button, canGoOn);
  parts.leave.hidden = !isAway;
  parts.undo.hidden = isAway;
  const status = isAway ? captionOf(...variations.caption) : turnOf(line.frame);
  // A screen reader says it again whenever it is written.
  if (!status.isEqualNode(parts.turn.firstChild)) parts.turn.replaceChildren(status);
}

function turnOf({ turn, ending }) {
  const words = ending ? "Game over" : `${sideName(turn)} to move`;
  return element("span", { className: "to-move" }, element("i", { className: turn }), words);
}

function captionOf(move, part) {
  return element("span", { className: "move-shown" }, element("b", {}, move), " ", element("span", {}, part));
}
