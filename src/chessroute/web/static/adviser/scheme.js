// A scheme as a row of words, and as arrows with a ghost of each man where he ends.

/** @import { Square } from "../play/position.js" */
/** @import { Cast, Variations } from "../play/variations.js" */
/** @import { Claim, Claims } from "../play/claims.js" */
/** @import { PlanRows } from "./plans.js" */

import { THEIR_TONE } from "../play/variations.js";
import { element } from "../shared/dom.js";
import { sameSquare } from "../shared/squares.js";
import { plural, sentence, sideName } from "../shared/words.js";

export const SCHEME_TONE = "tone-scheme";

/**
 * @typedef {{ squares: Square[], piece: string, notation: string, share: number, claims: Claim[] }} Route
 * @typedef {Cast & { start: Square, target: Square, piece: string, uci: string }} Played
 *
 * @typedef {object} Scheme
 * @property {string} color
 * @property {string | null} structure
 * @property {number} games
 * @property {Route[]} routes
 * @property {Played[]} line
 * @property {string[]} examples
 */

/**
 * @param {Square[]} squares
 * @param {string} ghost The picture of the man.
 */
export function stepsAlong(squares, ghost) {
  const starts = squares.length > 1 ? squares.slice(0, -1) : squares;
  return starts.map((start, index) => ({
    start,
    target: squares[index + 1] ?? start,
    ghost: index === starts.length - 1 ? ghost : undefined,
  }));
}

/**
 * Its reasons, its line and its games come out when it is chosen.
 * @param {Scheme} scheme
 * @param {{ rows: PlanRows, variations: Variations, claims: Claims, rehearse?: (scheme: Scheme) => void }} means
 *   With no `rehearse`, the scheme is the opponent's.
 */
export function schemeRow(scheme, { rows, variations, claims, rehearse }) {
  const { color, structure, games, routes, line, examples } = scheme;
  const tone = rehearse ? SCHEME_TONE : THEIR_TONE;
  const art = (/** @type {string} */ piece) => `men/${color}-${piece}.svg`;
  const route = line
    .filter(({ role }) => role === "route")
    .map(({ start, target, uci, piece }) => {
      const arrives = routes.some((each) => each.piece === piece && sameSquare(each.squares.at(-1), target));
      return { start, target, uci, ghost: arrives ? art(piece) : undefined };
    });
  const strip = line.length > 0 && variations.strip(line, { name: "the scheme", tone, route });
  const details = [
    strip,
    rehearse && element("button", { onclick: () => rehearse(scheme) }, "Play it against the engine"),
    element("p", "note", "Each figure is how often that man went there, in games with these pawns."),
    examples.length > 0 && element("p", "note", `See ${examples.join("; ")}.`),
  ];
  const title = element(
    "h3",
    {},
    structure ? sentence(structure).slice(0, -1) : `${sideName(color)}’s scheme`,
  );
  const tag = element("span", "tag", `${structure ? "scheme, " : ""}${plural(games, "game")}`);
  const row = element(
    "li",
    { className: `scheme ${tone}`, tabIndex: 0 },
    element("div", "row spread heading", title, tag),
    element("ol", {}, ...routes.map((each) => routeItem(each, claims))),
    element("div", "stack", ...details),
  );
  const ways = routes.map(({ squares, piece }) => ({ steps: stepsAlong(squares, art(piece)), tone }));
  return element("ol", "schemes", rows.drawing(row, ways, strip));
}

/**
 * @param {Route} route
 * @param {Claims} claims
 */
function routeItem({ notation, share, claims: reasons }, claims) {
  const figure = element("span", "note", `${Math.round(100 * share)}%`);
  const why = element("span", "why", ...claims.sentences(reasons));
  return element("li", {}, element("b", {}, notation), " ", figure, " ", why);
}
