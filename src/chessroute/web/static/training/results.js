// The list of best results.

import { offerActions } from "../play/presses.js";
import { element, fill, say } from "../shared/dom.js";
import { results } from "../shared/results.js";
import { storageTrouble, watchStorage } from "../shared/storage.js";
import { clockText, plural } from "../shared/words.js";
import { clearResults } from "./record.js";

/** `choose` takes the fields that name a puzzle. */
export function offerResults(parts, choose) {
  /** What undoes each clearing. */
  const restorers = [];
  let listed = null;

  function show() {
    const all = results.read();
    const atPar = all.filter(({ moves, par }) => moves === par).length;
    parts.total.textContent = all.length
      ? `${plural(all.length, "puzzle")} solved, ${atPar} at par.`
      : "Solve a puzzle with no hint, and it is kept here.";
    say(parts.unsaved, storageTrouble());
    parts.clearResults.hidden = !all.length;
    parts.restoreResults.hidden = !restorers.length;
    // Other parts of the record change too, and a new list would lose its place and the focus.
    if (JSON.stringify(all) === listed) return;
    listed = JSON.stringify(all);
    fill(parts.results, ...all.map((result) => row(result, choose)));
  }

  offerActions(parts, {
    clearResults() {
      restorers.push(clearResults());
      show();
      parts.restoreResults.focus();
    },
    restoreResults: () => restorers.pop()(),
  });
  watchStorage(show);
  show();
}

function row({ title, puzzle, moves, par, seconds }, choose) {
  const cells = [
    element("span", {}, title),
    element("b", { className: moves === par ? "good" : "" }, moves === par ? "par" : `+${moves - par}`),
    element("span", "note", clockText(seconds)),
  ];
  return element("li", {}, element("button", { onclick: () => choose(puzzle) }, ...cells));
}
