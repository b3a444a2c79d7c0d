// The best results of puzzles, and which puzzles have had help. Training earns them, and Practice exports them.
// A puzzle's `key` describes its position, since another release may give its number to another one.

import { storedList } from "./storage.js";

/** @typedef {{ key: string, title: string, puzzle: object, moves: number, par: number, seconds: number }} Result */

const MOST_RESULTS = 1000;
const MOST_HELPED = 5000;

/** @param {Result} [each] */
export const isResult = (each) =>
  each?.puzzle &&
  [each.key, each.title].every(isKey) &&
  [each.moves, each.par, each.seconds].every(Number.isInteger);
/** @param {unknown} key */
export const isKey = (key) => typeof key === "string";

// Each list has the newest first.
export const results = storedList("results", isResult);
export const helped = storedList("helped", isKey);

/**
 * Keep those that are new or better: fewer moves win, and then less time. It returns their number.
 * @param {Result[]} newer
 */
export function addResults(newer) {
  const known = results.read();
  const gains = newer.filter((result) => isBest(known, result));
  if (gains.length) results.update((/** @type {Result[]} */ all) => gains.reduceRight(withResult, all));
  return gains.length;
}

/**
 * @param {Result[]} all
 * @param {Result} result
 */
export function withResult(all, result) {
  if (!isBest(all, result)) return all;
  return [result, ...all.filter(({ key }) => key !== result.key)].slice(0, MOST_RESULTS);
}

/**
 * @param {Result[]} all
 * @param {Result} result
 */
function isBest(all, { key, moves, seconds }) {
  const best = all.find((each) => each.key === key);
  return !best || (moves - best.moves || seconds - best.seconds) < 0;
}

/** @param {string[]} keys */
export function noteHelp(keys) {
  helped.update((/** @type {string[]} */ all) => [...new Set([...keys, ...all])].slice(0, MOST_HELPED));
}
