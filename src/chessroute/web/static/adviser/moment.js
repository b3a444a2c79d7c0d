// One moment of a review, in words and as arrows.

import { element } from "../shared/dom.js";
import { judgedResult, motifTags, provedResult } from "./judgement.js";
import { signOf } from "./moves.js";
import { wayOf } from "./plans.js";

/** The advice in green, and the move played in red unless it is the advice. */
export function momentWays({ kind, advised, played }) {
  const lapse = { steps: [played], tone: "tone-played", thin: true };
  return [wayOf(advised, "tone-0"), ...(kind === "good plan" ? [] : [lapse])];
}

export function momentHeading({ title, kind, motifs }) {
  return element(
    "span",
    { className: "row moment-heading" },
    element("b", {}, `${title.replace("...", "…")}${signOf(kind)}`),
    ...motifTags(motifs),
    element("span", { className: `tag lapse ${kind.replace(" ", "-")}` }, kind),
  );
}

/** What happened, the lines to step through, and how the game then stood. */
export function momentDetails(moment, variations) {
  const { kind, side, line, better } = moment;
  const strip = (label, frames, look) => {
    const cast = frames.map((frame) => ({ ...frame, role: frame.side === side ? "route" : "reply" }));
    const made = variations.strip(cast, look);
    made.prepend(element("span", { className: "note" }, label));
    return Object.assign(made, { ariaLabel: label });
  };
  const [proved, judged] = [provedResult(moment, side), judgedResult(moment, side)];
  const standing = proved ? `Proved after it. ${proved}.` : judged && `After it, judged ${judged}.`;
  return element(
    "div",
    { className: "moment-details" },
    element("p", {}, moment.comment),
    line.length > 1 &&
      (kind === "good plan"
        ? strip("Played", line, { name: "as played", tone: "tone-0" })
        : strip("Refutation", line, { name: "the error’s line", tone: "tone-played" })),
    better.length > 0 && strip("Better", better, { name: "the better line", tone: "tone-0" }),
    standing && element("p", { className: "note evaluation" }, standing),
  );
}
