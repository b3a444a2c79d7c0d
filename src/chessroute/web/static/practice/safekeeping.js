// Keeping progress safe: by the browser's promise if it gives one, and otherwise by an export.

/** @import { Store } from "./store.js" */

import { offerActions } from "../play/presses.js";
import { delay } from "../shared/connection.js";
import { save } from "../shared/download.js";
import { askToKeep } from "../shared/keeping.js";
import { storedPart, watchStorage } from "../shared/storage.js";
import { backupOf, hasProgress } from "./backup.js";

/** The time of the last export, or 0. */
const exported = storedPart("exported", (/** @type {unknown} */ time) => (Number.isFinite(time) ? time : 0));

/**
 * It returns a function to call whenever the store has changed.
 * @param {Record<string, HTMLElement>} parts
 * @param {Store} store
 */
export function offerExport(parts, store) {
  let isPromised = false;

  function show() {
    const since = exported.read();
    const records = ["trials", "cards", "games"].flatMap((table) => store.all(table));
    parts.reminder.hidden = isPromised || !records.some(({ time, added }) => (time ?? added) > since);
    parts.promise.hidden = !isPromised;
  }

  function exportAll() {
    save(backupOf(store), "chessroute-progress.json");
    exported.update(() => Date.now());
  }

  offerActions(parts, { export: exportAll, exportNow: exportAll });
  watchStorage(show);
  return () => {
    if (!hasProgress(store)) return show();
    // The question may stay open, so the reminder waits for the answer only as long as a silent one takes.
    const answer = askToKeep().then((isKept) => {
      isPromised = isKept;
      show();
    });
    Promise.race([answer, delay(200)]).then(show);
  };
}
