// What Practice keeps in the browser's record, beside its own store.

import { storedList, storedPart } from "../shared/storage.js";

const MOST_HINTED = 500;

/** The cards that have had a hint since their last trial, the latest first. */
const hinted = storedList("hinted", (/** @type {unknown} */ id) => typeof id === "string");

/** Whether the user has removed the starter deck, which then comes back only when it is asked for. */
export const starterRemoved = storedPart("starter_removed", Boolean);

/** @param {string} id */
export function wasHinted(id) {
  return hinted.read().includes(id);
}

/**
 * @param {string} id
 * @param {boolean} isHinted
 */
export function noteHint(id, isHinted) {
  if (wasHinted(id) === isHinted) return;
  hinted.update((/** @type {string[]} */ all) =>
    isHinted ? [id, ...all].slice(0, MOST_HINTED) : all.filter((each) => each !== id),
  );
}
