// What the browser keeps about puzzles: the best results, which puzzles have had help, and stopped clocks.
// A puzzle's `key` describes its position, since another release may give its number to another one.

import { askToKeep } from "../shared/keeping.js";
import { storedList } from "../shared/storage.js";

const MOST_RESULTS = 1000;
const MOST_HELPED = 5000;
const MOST_CLOCKS = 50;

// Each list has the newest first.
export const results = storedList(
  "results",
  (each) => [each?.moves, each?.par, each?.seconds].every(Number.isInteger) && each.puzzle,
);
const helped = storedList("helped", (key) => typeof key === "string");
const clocks = storedList(
  "clocks",
  (each) => Number.isFinite(each?.seconds) && typeof each.steps === "string",
);

export function bestFor(key) {
  return results.read().find((result) => result.key === key);
}

/** Fewer moves win, and then less time. */
function withResult(all, result) {
  const best = all.find(({ key }) => key === result.key);
  if (best && (result.moves - best.moves || result.seconds - best.seconds) >= 0) return all;
  return [result, ...all.filter((each) => each !== best)].slice(0, MOST_RESULTS);
}

export function keepResult(result) {
  results.update((all) => withResult(all, result));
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

export function noteHelp(key) {
  helped.update((all) => [key, ...all.filter((each) => each !== key)].slice(0, MOST_HELPED));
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
