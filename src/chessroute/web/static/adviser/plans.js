// A plan as a row of words, and as arrows. Pointing at a row draws its plan, and a click keeps it drawn.

import { THEIR_TONE } from "../play/variations.js";
import { element } from "../shared/dom.js";

export function wayOf(steps, tone) {
  return { steps, tone, numbered: steps.length > 1 };
}

/** The plan, and the move that stops it. */
export function waysOf({ steps, stopped_by: stopper }, tone) {
  const answer = { steps: [stopper], tone: replyToneFor(tone), thin: true };
  return [wayOf(steps, tone), ...(stopper ? [answer] : [])];
}

function replyToneFor(tone) {
  return tone === THEIR_TONE ? "tone-0" : THEIR_TONE;
}

export class PlanRows {
  #variations;
  #claims;
  #draw;
  #pointed = null;
  #chosen = null;

  constructor(variations, claims, draw) {
    this.#claims = claims;
    this.#variations = variations;
    this.#draw = draw;
  }

  /** The ways of the plan under the pointer, or else of the one that was chosen, or null. */
  get singledOut() {
    return (this.#pointed ?? this.#chosen)?.ways ?? null;
  }

  /** Let go of the plan that was chosen. */
  release() {
    if (this.#chosen) this.#chosen.row.ariaCurrent = null;
    this.#pointed = this.#chosen = null;
  }

  /** `name` is what the board's caption calls its steps. The opponent's plan has `THEIR_TONE`. */
  row(plan, { tone, name, isProved = false }) {
    const isTheirs = tone === THEIR_TONE;
    const strip =
      plan.line.length > 1 &&
      this.#variations.strip(plan.line, { name, tone, replyTone: replyToneFor(tone), route: plan.steps });
    const row = element(
      "li",
      { className: `plan ${tone}`, tabIndex: 0 },
      headingOf(plan, isTheirs ? theirTag(plan) : isProved ? tagOf(plan.purpose) : ourTag(plan)),
      ...paragraphsOf(plan, isTheirs, this.#claims),
      strip,
    );
    return this.drawing(row, waysOf(plan, tone), strip);
  }

  /** Make a row draw these ways. Its `strip`, if it has one, comes into view when the row is chosen. */
  drawing(row, ways, strip) {
    const drawn = { row, ways };
    const choose = ({ target }) => {
      this.release();
      this.#chosen = drawn;
      row.ariaCurrent = "true";
      if (!target.closest(".variation")) this.#variations.leave();
      this.#draw();
    };
    return Object.assign(row, {
      onpointerenter: () => this.#point(drawn),
      onpointerleave: () => this.#point(null),
      onclick(event) {
        choose(event);
        // Its line has just come out, perhaps past the card's edge.
        if (strip && !event.target.closest(".variation")) strip.scrollIntoView({ block: "nearest" });
      },
      onfocus: choose,
    });
  }

  #point(drawn) {
    this.#pointed = drawn;
    this.#draw();
  }
}

export function headingOf({ notation }, tag) {
  return element("div", "row spread heading", element("h3", {}, notation), tag);
}

function tagOf(text, mood = "") {
  return element("span", `tag ${mood}`, text);
}

/** A plan that was not played out, as at a moment of a review, shows its purpose instead. */
export function ourTag({ holds, stopped_by: stopper, purpose }) {
  if (holds === null) return tagOf(purpose);
  return holds
    ? tagOf("holds", "good")
    : tagOf(stopper ? `stopped by ${stopper.san}` : "fails", "fair");
}

function theirTag({ stopped_by: stopper, line }) {
  if (!stopper) return tagOf("not stopped");
  const isLater = line.length > 0 && line[0].uci !== stopper.uci;
  return isLater ? tagOf("can be stopped") : tagOf("stopped", "good");
}

/** Its claims come in this order: the reasons, the verdict, and the warnings. Our own line is a strip instead. */
function paragraphsOf({ claims: all, reasons, warnings, line }, isTheirs, claims) {
  const notes = all.slice(reasons.length, all.length - warnings.length);
  const told = notes.filter(({ kind }) => isTheirs || !["holds", "does not hold"].includes(kind));
  const note = (...words) => element("p", "note", ...words);
  return [
    element("p", {}, ...claims.sentences(all.slice(0, reasons.length), line)),
    told.length > 0 && note(...claims.sentences(told)),
    ...all.slice(all.length - warnings.length).map((each) => note("Take care: ", ...claims.sentences([each]), ".")),
  ];
}
