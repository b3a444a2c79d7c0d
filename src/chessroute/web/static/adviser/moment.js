// One moment of a review, in words and as arrows.

import { element } from "../shared/dom.js";
import { judgedResult, motifTags, provedResult } from "./judgement.js";
import { LAPSES } from "./moves.js";
import { wayOf } from "./plans.js";

/** The advice in green, and the move played in red unless it is the advice. */
export function momentWays({ kind, advised, played }) {
  const lapse = { steps: [played], tone: "tone-played", thin: true };
  return [wayOf(advised, "tone-0"), ...(kind === "good plan" ? [] : [lapse])];
}

export function momentHeading({ title, kind }) {
  const move = element("b", {}, `${title.replace("...", "…")}${LAPSES[kind].sign}`);
  return element("span", "row spread", move, element("span", `tag ${LAPSES[kind].mood}`, kind));
}

/** What happened, the lines to step through, and how the game then stood. */
export function momentDetails(moment, variations, claims) {
  const { kind, side, line, better, motifs, advised } = moment;
  const [proved, judged] = [provedResult(moment, side), judgedResult(moment, side)];
  const after = `After ${moment.played.san}`;
  const standing = proved ? `${after}, proved: ${proved}.` : judged && `${after}, judged ${judged}.`;
  const played = () =>
    kind === "good plan"
      ? variations.bothSides("Played", line, "tone-0", advised)
      : variations.bothSides("Refutation", line, "tone-played");
  return element(
    "div",
    "stack moment-details",
    element("p", {}, ...claims.sentences(moment.claims), ...motifTags(motifs)),
    line.length > 1 && played(),
    standing && element("p", "note evaluation", standing),
    better.length > 0 && variations.bothSides("Better", better, "tone-0"),
  );
}
