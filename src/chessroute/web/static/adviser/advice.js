// The advice on the position: how it stands, the move to play, the plans, and what the opponent wants.

import { onceATap } from "../play/presses.js";
import { THEIR_TONE } from "../play/variations.js";
import { linkTo } from "../shared/address.js";
import { element, fill } from "../shared/dom.js";
import { problemNote } from "../shared/problem.js";
import { Channel } from "../shared/server.js";
import { judgedResult, motifTags } from "./judgement.js";
import { wayOf } from "./plans.js";
import { schemeRow } from "./scheme.js";

/** While an arrow key is held, the positions that flash past get no advice. */
const PAUSE = 90;
const TONES = 3;

export class Advice {
  /** The ways that are drawn while no plan is singled out. */
  usual = [];
  #holder;
  #rows;
  #variations;
  #claims;
  #actions;
  #channel;

  /** `rows` are the `PlanRows`. The actions are `draw()`, `play(uci)` and `rehearse(scheme)`. */
  constructor(parts, rows, variations, claims, actions) {
    this.#claims = claims;
    this.#holder = parts.advice;
    this.#rows = rows;
    this.#variations = variations;
    this.#actions = actions;
    this.#channel = new Channel({ meter: parts.advising });
  }

  cancel() {
    this.#channel.cancel();
  }

  async follow(position) {
    const holder = this.#holder;
    this.usual = [];
    // The old advice stays in view, dimmed, but is no longer about this position.
    const hadFocus = holder.contains(document.activeElement);
    Object.assign(holder, { ariaBusy: "true", inert: true });
    try {
      const advice = await this.#channel.ask("advice", position, PAUSE);
      this.usual = usualWays(advice);
      fill(holder, ...this.#inWords(advice));
    } catch (error) {
      fill(holder, problemNote(error, () => this.follow(position)));
    }
    Object.assign(holder, { ariaBusy: null, inert: false, scrollTop: 0 });
    if (hadFocus && document.activeElement === document.body) holder.focus({ preventScroll: true });
    this.#actions.draw();
  }

  #inWords(advice) {
    const { best_move: best, best_move_reason: reason, plans, their_plan: theirs, outcome } = advice;
    const told = (text) => {
      const claim = advice.claims.find((each) => each.text === text);
      return claim ? this.#claims.sentences([claim]) : [text];
    };
    const callouts = advice.warnings.map((text) => element("p", "callout", ...told(text)));
    if (!best) return callouts;
    const verdict = outcome && callouts.shift().textContent;
    if (outcome && advice.tactic === "mate") callouts[0].className = "best-reason";
    callouts[0]?.append(...motifTags(advice.motifs));
    const list = (...rows) => element("ol", "plans", ...rows);
    const isProved = Boolean(advice.proved_by);
    const row = (plan, index) => this.#rows.row(plan, { tone: toneAt(index), name: "the plan", isProved });
    const them = best.color === "white" ? "Black" : "White";
    const href = linkTo("endings", { position: advice.fen });
    const means = { rows: this.#rows, variations: this.#variations, claims: this.#claims };
    return [
      verdict && element("p", "proved", element("b", {}, verdict), element("span", {}, "Proved")),
      this.#bestMove(advice),
      reason && element("p", "best-reason", ...told(reason)),
      ...callouts,
      advice.line.length > 1 && this.#variations.bothSides("Best play", advice.line, "tone-0"),
      advice.scheme && schemeRow(advice.scheme, { ...means, rehearse: this.#actions.rehearse }),
      plans.length > 0 && list(...plans.map(row)),
      (theirs || advice.their_scheme) && element("h2", {}, `What ${them} wants`),
      advice.their_scheme && schemeRow(advice.their_scheme, means),
      theirs && list(this.#rows.row(theirs, { tone: THEIR_TONE, name: `${them}’s plan` })),
      advice.is_small_ending && element("a", { className: "button", href }, "Play it out in Endings"),
      element("p", "note", advice.footnote),
    ];
  }

  #bestMove(advice) {
    const { uci, san, color } = advice.best_move;
    const judged = judgedResult(advice, color);
    const move = element("p", "best", "Best move ", element("b", {}, san));
    const standing = judged && element("p", "note evaluation", `Judged ${judged}`);
    const play = { onclick: onceATap(() => this.#actions.play(uci)), ariaLabel: `Play ${san}` };
    return element("div", "row spread", element("div", {}, move, standing), element("button", play, "Play"));
  }
}

function toneAt(index) {
  return `tone-${index % TONES}`;
}

/** The first plan, the best move if it is another, and thinly what the opponent wants. */
function usualWays({ best_move: best, plans, their_plan: theirs }) {
  const index = plans.findIndex((plan) => plan.steps[0].uci === best.uci);
  return [
    theirs && { steps: theirs.steps, tone: `${THEIR_TONE} ahead`, thin: true },
    plans.length && wayOf(plans[0].steps, toneAt(0)),
    best && index !== 0 && wayOf([best], index < 0 ? "tone-route" : toneAt(index)),
  ].filter(Boolean);
}
