// The advice on the position, and which of its plans is drawn.

import { element } from "../shared/dom.js";
import { Meter } from "../shared/meter.js";
import { problemNote } from "../shared/problem.js";
import { Channel, ask } from "../shared/server.js";
import { adviceParts, usualWays } from "./plans.js";

/** While an arrow key is held, the positions that flash past get no advice. */
const PAUSE = 90;

export class Advice {
  /** The ways that are drawn while no plan is singled out. */
  usual = [];
  #holder;
  #actions;
  #meter;
  #channel = new Channel();
  #pointed = null;
  #chosen = null;

  /** The actions are `draw()` and `play(uci)`. */
  constructor(holder, actions) {
    this.#holder = holder;
    this.#actions = actions;
    this.#meter = new Meter(holder.insertAdjacentElement("beforebegin", element("div")));
  }

  /** The ways of the plan under the pointer, or else of the one that was chosen, or null. */
  get singledOut() {
    return this.#pointed ?? this.#chosen;
  }

  cancel() {
    this.#channel.cancel();
  }

  /** Let go of the plan that was chosen. */
  release() {
    this.#pointed = this.#chosen = null;
    for (const row of this.#holder.querySelectorAll("[aria-current]")) row.ariaCurrent = null;
  }

  async follow(position) {
    const holder = this.#holder;
    this.usual = [];
    this.release();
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
      holder.replaceChildren(
        ...adviceParts(advice, { point: this.#point, choose: this.#choose, play: this.#actions.play }),
      );
    } catch (error) {
      holder.replaceChildren(problemNote(error, () => this.follow(position)));
    }
    this.#meter.hide();
    Object.assign(holder, { ariaBusy: null, inert: false });
    if (hadFocus && document.activeElement === document.body) holder.focus({ preventScroll: true });
    this.#actions.draw();
  }

  #point = (ways) => {
    this.#pointed = ways;
    this.#actions.draw();
  };

  #choose = (ways, row) => {
    this.release();
    this.#chosen = ways;
    row.ariaCurrent = "true";
    this.#actions.draw();
  };
}
