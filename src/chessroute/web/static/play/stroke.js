// Painting squares with a drag.

/** @import { Square } from "./position.js" */

/**
 * A board's gesture. `paint` gets each stretch with both its ends, so that a quick stroke leaves no gaps.
 * @param {Square} first
 * @param {(squares: Square[]) => unknown} paint
 */
export function strokeFrom(first, paint) {
  let last = first;
  return {
    /** @param {Square} next */
    over(next) {
      const [from, to] = [last, next];
      last = next;
      const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]), 1);
      const shares = Array.from({ length: steps + 1 }, (_, step) => step / steps);
      paint(shares.map((share) => from.map((at, axis) => Math.round(at + (to[axis] - at) * share))));
    },
  };
}

/**
 * A function whose changes make one step to undo, however many they are: only the first is named.
 * @template Fields
 * @param {string} what
 * @param {(fields: Fields, what: string | null) => unknown} change
 * @returns {(fields: Fields) => void}
 */
export function oneStep(what, change) {
  let isBegun = false;
  return (fields) => {
    change(fields, isBegun ? null : what);
    isBegun = true;
  };
}
