// What the browser keeps about puzzles: their results and help, and stopped clocks.

import { askToKeep } from "../shared/keeping.js";
import { addResults, helped, results, withResult } from "../shared/results.js";
import { storedList } from "../shared/storage.js";

const MOST_CLOCKS = 50;

/** The newest first. */
const clocks = storedList(
  "clocks",
  (each) => Number.isFinite(each?.seconds) && typeof each.steps === "string",
);

export function bestFor(key) {
  return results.read().find((result) => result.key === key);
}

export function keepResult(result) {
  addResults([result]);
  askToKeep();
}

/** It returns a function that brings them back, among any that have come since. */
export function clearResults() {
  const cleared = results.read();
  results.update(() => []);
  return () => results.update((newer) => newer.reduceRight(withResult, cleared));
}

/** A mark or a clock from version 2 of the record names no fairy piece, and so holds for any with that letter. */
function isAbout(stored, key) {
  return stored === key || key.startsWith(`${stored} as `);
}

export function wasHelped(key) {
  return helped.read().some((each) => isAbout(each, key));
}

/** The time at which an attempt was left after just these steps, or 0. */
export function secondsAt({ key, steps }) {
  return clocks.read().find((each) => isAbout(each.key, key) && each.steps === steps)?.seconds ?? 0;
}

/** It takes the place of any time from earlier in the same attempt. */
export function keepSeconds({ key, steps }, seconds) {
  const isOther = (each) => each.key !== key || !steps.startsWith(each.steps);
  clocks.update((all) => [{ key, steps, seconds }, ...all.filter(isOther)].slice(0, MOST_CLOCKS));
}
