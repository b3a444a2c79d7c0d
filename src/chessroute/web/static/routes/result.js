// The answer in words: the moves, the squares or legs, and the count.

import { element, enable, fill } from "../shared/dom.js";
import { grouped, plural, sentence } from "../shared/words.js";

const MOST_LEGS = 500;
const LONG_FIGURE = 14;

export function showRoute(parts, route) {
  const isFound = route.moves !== null;
  const [start, target] = route.ends;
  const moves = isFound && plural(route.moves, "move");
  const way = `${route.piece} from ${start} to ${target}`;
  parts.heading.textContent = route.has_costs ? "Cheapest route" : "Shortest route";
  parts.moves.textContent = !isFound ? "No route" : route.has_costs ? `Cost ${grouped(route.cost)}` : moves;
  parts.moves.classList.toggle("long", parts.moves.textContent.length > LONG_FIGURE);
  parts.summary.textContent = !isFound ? sentence(route.message) : route.has_costs ? `${way}, in ${moves}` : way;
  fill(parts.stops, ...(route.stops ?? []).map((name) => element("li", {}, name)));
  fill(parts.legs, ...(isFound && !route.stops ? legRows(route.legs) : []));
  parts.tally.hidden = !isFound;

  const isMapped = Boolean(route.size);
  parts.board.hidden = parts.search.hidden = parts.mapOption.disabled = !isMapped;
  parts.overview.hidden = isMapped;
  parts.under.classList.toggle("no-board", !isMapped);
  parts.overview.replaceChildren(...route.diagrams.map(figure));
  if (!isMapped) parts.subject.value = "";
  for (const part of [parts.result, parts.search, parts.download]) part.inert = false;
  parts.result.hidden = parts.download.hidden = false;
}

/** The last answer goes. While one `isTyping`, its cards leave their place empty, so that the page holds still. */
export function showUnanswered(parts, { isTyping, keepsDiagrams }) {
  for (const part of [parts.result, parts.search, parts.download]) {
    part.inert = true;
    part.hidden ||= !isTyping;
  }
  if (keepsDiagrams) return;
  parts.board.hidden = false;
  parts.under.classList.remove("no-board");
  parts.overview.hidden = true;
}

function figure({ svg, caption }) {
  const src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  const image = element("img", { src, alt: "A diagram of the route", onload: () => URL.revokeObjectURL(src) });
  return element("figure", {}, element("figcaption", { hidden: !caption }, caption), image);
}

function legRows(legs) {
  const signed = (number) =>
    String(number).startsWith("-") ? String(number).replace("-", "−") : `+${number}`;
  const rows = legs.slice(0, MOST_LEGS).map(({ times, offsets }) => {
    const moves = offsets.map((offset) => `(${offset.map(signed).join(",\u00a0")})`).join(" ");
    return element("li", {}, element("b", {}, `${grouped(times)}\u00a0×`), element("span", {}, moves));
  });
  const more = legs.length - MOST_LEGS;
  return [...rows, more > 0 && element("li", {}, element("span", {}, `and ${plural(more, "more leg")}`))];
}

/** `tally` has the `count`, as digits, or else a `problem`. */
export function showCount(parts, tally, number, hasCosts) {
  const best = hasCosts ? "cheapest" : "shortest";
  const { count, problem } = tally;
  if (count === undefined) {
    fill(parts.count, element("span", "note", `The routes are not counted. ${problem}`));
  } else {
    const digits = element("b", "digits", grouped(count));
    // Words that came after a long number would be scrolled out of sight.
    if (count.length > 30)
      parts.count.replaceChildren(`The number of ${best} routes has ${plural(count.length, "digit")}: `, digits);
    else parts.count.replaceChildren(digits, ` ${best} ${count === "1" ? "route" : "routes"}`);
  }
  parts.stepper.hidden = count === "1" || (count === undefined && number === 1);
  parts.number.textContent = `Route ${grouped(number)}${count?.length <= 15 ? ` of ${grouped(count)}` : ""}`;
  enable(parts.previous, number > 1);
  enable(parts.next, count !== undefined && BigInt(number) < BigInt(count));
}
