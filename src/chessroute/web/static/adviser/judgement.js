// How a position stands, in words. What is proved and what is only judged never share a word.

import { element } from "../shared/dom.js";
import { sideName } from "../shared/words.js";

const MOTIF_NAMES = { trapped: "trapped piece", hanging: "hanging piece" };

/** The name of `side` if `isAhead`, and else of its opponent. */
function leader(side, isAhead) {
  return sideName((side === "white") === isAhead ? "white" : "black");
}

/** Such as "White wins", or null if nothing is proved. The values are for `side`. */
export function provedResult({ outcome }, side) {
  if (!outcome) return null;
  return outcome === "draw" ? "a draw" : `${leader(side, outcome === "win")} wins`;
}

/** Such as "+1.2 for White", or null if there is no search's view, or a proof takes its place. */
export function judgedResult({ outcome, evaluation, mate_in: mateIn }, side) {
  if (outcome) return null;
  if (mateIn) return `mate in ${Math.abs(mateIn)} for ${leader(side, mateIn > 0)}`;
  if (evaluation === null) return null;
  const pawns = (Math.abs(evaluation) / 100).toFixed(1);
  return Number(pawns) ? `+${pawns} for ${leader(side, evaluation > 0)}` : "level";
}

export function motifTags(motifs) {
  return motifs.map((code) => element("span", "tag motif", MOTIF_NAMES[code] ?? code.replace("_", " ")));
}
