// The advice on the position: how it stands, the move to play, the plans, and what the opponent wants.

import { element } from "../shared/dom.js";
import { Meter } from "../shared/meter.js";
import { problemNote } from "../shared/problem.js";
import { Channel, ask } from "../shared/server.js";
import { judgedResult, motifTags, provedResult, sideName } from "./judgement.js";
import { wayOf } from "./plans.js";
import { THEIR_TONE } from "./variation.js";

/** While an arrow key is held, the positions that flash past get no advice. */
const PAUSE = 90;
const TONES = 3;

export class Advice {
  /** The ways that are drawn while no plan is singled out. */
  usual = [];
  #holder;
  #rows;
  #actions;
  #meter;
  #channel = new Channel();

  /** `rows` are the `PlanRows`. The actions are `draw()` and `play(uci)`. */
  constructor(holder, rows, actions) {
    this.#holder = holder;
    this.#rows = rows;
    this.#actions = actions;
    this.#meter = new Meter(holder.insertAdjacentElement("beforebegin", element("div")));
  }

  cancel() {
    this.#channel.cancel();
  }

  async follow(position) {
    const holder = this.#holder;
    this.usual = [];
    this.#meter.hide();
    // The old advice stays in view, dimmed, but is no longer about this position.
    const hadFocus = holder.contains(document.activeElement);
    Object.assign(holder, { ariaBusy: "true", inert: true });
    try {
      const advice = await this.#channel.run(async (signal) => {
        await new Promise((resolve) => setTimeout(resolve, PAUSE));
        return ask("advice", position, signal, this.#meter.show);
      });
      this.usual = usualWays(advice);
      holder.replaceChildren(...this.#inWords(advice).filter(Boolean));
    } catch (error) {
      holder.replaceChildren(problemNote(error, () => this.follow(position)));
    }
    this.#meter.hide();
    Object.assign(holder, { ariaBusy: null, inert: false, scrollTop: 0 });
    if (hadFocus && document.activeElement === document.body) holder.focus({ preventScroll: true });
    this.#actions.draw();
  }

  #inWords(advice) {
    const { best_move: best, plans, their_plan: theirs } = advice;
    const warnings = advice.warnings.map((text) => element("p", { className: "callout" }, text));
    if (!best) return warnings;
    warnings[0]?.append(...motifTags(advice.motifs));
    const proved = provedResult(advice, best.color);
    const list = (...rows) => element("ol", { className: "plans" }, ...rows);
    const them = theirs && sideName(theirs.steps[0].color);
    return [
      proved &&
        element("p", { className: "proved" }, element("span", {}, "Proved"), element("b", {}, proved)),
      this.#bestMove(advice),
      ...warnings,
      plans.length && list(...plans.map((plan, index) => this.#rows.row(plan, toneAt(index), "the plan"))),
      theirs && element("h2", {}, `What ${them} wants`),
      theirs && list(this.#rows.row(theirs, THEIR_TONE, `${them}’s plan`)),
      element("p", { className: "note" }, advice.footnote),
    ];
  }

  #bestMove(advice) {
    const { uci, san, color } = advice.best_move;
    const judged = judgedResult(advice, color);
    return element(
      "div",
      { className: "row spread" },
      element(
        "div",
        {},
        element("p", { className: "best" }, "Best move ", element("b", {}, san)),
        judged && element("p", { className: "note evaluation" }, `Judged ${judged}`),
      ),
      element("button", { onclick: () => this.#actions.play(uci), ariaLabel: `Play ${san}` }, "Play"),
    );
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
