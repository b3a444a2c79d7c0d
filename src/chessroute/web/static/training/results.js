// The best result for each puzzle, kept in the browser. Fewer moves win, and then less time.

import { element } from "../shared/dom.js";
import { keep, recall } from "../shared/storage.js";
import { clockText, plural } from "../shared/words.js";

const MOST_KEPT = 1000;
const MOST_LISTED = 6;

/** The newest first. */
function results() {
  const kept = recall().results;
  const isSound = (each) => [each?.moves, each?.par, each?.seconds].every(Number.isInteger) && each.puzzle;
  return Array.isArray(kept) ? kept.filter(isSound) : [];
}

/** `key` describes the position, since another release may give a puzzle's number to another one. */
export function bestFor(key) {
  return results().find((result) => result.key === key);
}

export function record(result) {
  const best = bestFor(result.key);
  if (best && (result.moves - best.moves || result.seconds - best.seconds) >= 0) return;
  keep({ results: [result, ...results().filter((each) => each.key !== result.key)].slice(0, MOST_KEPT) });
}

/** `choose` takes the fields that name a puzzle. */
export function showResults(parts, choose) {
  const all = results();
  const atPar = all.filter(({ moves, par }) => moves === par).length;
  parts.total.textContent = all.length
    ? `${plural(all.length, "puzzle")} solved, ${atPar} at par.`
    : "Solve a puzzle with no hint, and it is kept here.";
  const rows = all.slice(0, MOST_LISTED).map(({ title, puzzle, moves, par, seconds }) => {
    const score = element(
      "b",
      { className: moves === par ? "at-par" : "" },
      moves === par ? "par" : `+${moves - par}`,
    );
    const cells = [
      element("span", {}, title),
      score,
      element("span", { className: "note" }, clockText(seconds)),
    ];
    return element("li", {}, element("button", { onclick: () => choose(puzzle) }, ...cells));
  });
  parts.results.replaceChildren(...rows);
  parts.results.hidden = !rows.length;
}
