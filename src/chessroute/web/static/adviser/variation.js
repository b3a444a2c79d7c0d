// Lines that the adviser suggests, and stepping through one on the board. The user's game is left as it is.

import { element } from "../shared/dom.js";
import { sentence } from "../shared/words.js";
import { sideName } from "./judgement.js";

/** The colour of the opponent's moves, whatever the plan. */
export const THEIR_TONE = "tone-theirs";

export class Variations {
  /** The line on the board, and the place in it, or null while the game is shown. */
  #shown = null;
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** The position on the board, with the move that led to it, or null while the game is shown. */
  get frame() {
    return this.#shown?.frames[this.#shown.index] ?? null;
  }

  get isAtEnd() {
    return this.#shown.index === this.#shown.frames.length - 1;
  }

  /** The move just made, and faintly what is left of the route. */
  get ways() {
    const { frames, index, tone, route } = this.#shown;
    const ahead = route.slice(frames.slice(0, index + 1).filter(({ role }) => role === "route").length);
    return [
      { steps: ahead, tone: `${tone} ahead`, thin: true },
      { steps: [this.frame], tone: toneOf(this.frame, this.#shown), thin: this.frame.role !== "route" },
    ];
  }

  /** The move just made, and its part in the line. */
  get caption() {
    const { frame } = this;
    return [`${numberOf(frame)} ${frame.san}`, partOf(frame, this.#shown)];
  }

  /**
   * A row of buttons, one for each of the `frames`. Each has a `role`: a step of the route, a reply, or a move
   * made while the route waits. The line's `name` is what a step of the route is called.
   * `route` is all of a plan's steps, with any that the line does not get to.
   */
  strip(frames, { name, tone, replyTone = THEIR_TONE, route = [] }) {
    const variation = { frames, name, tone, replyTone, route };
    variation.buttons = frames.map((frame, index) =>
      element(
        "button",
        {
          className: `${frame.role} ${toneOf(frame, variation)}`,
          ariaLabel: `${numberOf(frame)} ${frame.san}, ${partOf(frame, variation)}`,
          title: sentence(`${partOf(frame, variation)}. Click to see it on the board`),
          tabIndex: index ? -1 : 0,
          onclick: () => this.#show({ ...variation, index }),
        },
        (frame.side === "white" || !index) && element("span", {}, numberOf(frame)),
        frame.san,
      ),
    );
    const about = { className: "variation", role: "group", ariaLabel: "Step through the line" };
    return element("div", about, ...variation.buttons);
  }

  /** A strip after a `label`, for frames with no roles. The first side's moves, or its `route`, stand out. */
  bothSides(label, frames, tone, route = null) {
    const { side } = frames[0];
    const isOnRoute = ({ uci }) => !route || route.some((step) => step.uci === uci);
    const roleOf = (frame) => (frame.side !== side ? "reply" : isOnRoute(frame) ? "route" : "waiting");
    const cast = frames.map((frame) => ({ ...frame, role: roleOf(frame) }));
    const strip = this.strip(cast, { name: `${sideName(side)}’s move`, tone, route: route ?? [] });
    strip.prepend(element("span", { className: "note" }, label));
    return Object.assign(strip, { ariaLabel: label });
  }

  /** A step back from the first move returns to the game. `first` and `last` stay in the line. */
  step(where) {
    const { frames, index } = this.#shown;
    const last = frames.length - 1;
    const next = { first: 0, previous: index - 1, next: Math.min(index + 1, last), last }[where];
    this.#show(next < 0 ? null : { ...this.#shown, index: next });
  }

  leave() {
    if (this.#shown) this.#show(null);
  }

  #show(next) {
    const hadFocus = this.#shown?.buttons.includes(document.activeElement);
    for (const variation of [this.#shown, next].filter(Boolean))
      variation.buttons.forEach((button, index) => {
        const isCurrent = variation === next && index === next.index;
        button.ariaCurrent = isCurrent ? "step" : null;
        button.tabIndex = (variation === next ? isCurrent : !index) ? 0 : -1;
      });
    this.#shown = next;
    if (hadFocus) next?.buttons[next.index].focus({ preventScroll: true });
    this.#onChange();
  }
}

function numberOf({ number, side }) {
  return `${number}${side === "white" ? "." : "…"}`;
}

function toneOf({ role }, { tone, replyTone }) {
  return role === "reply" ? replyTone : tone;
}

/** Only the opponent's plan begins with a reply: the move that is advised. */
function partOf(frame, { name, frames }) {
  const { role, side } = frame;
  if (role === "reply" && frame === frames[0]) return "the best move";
  return { route: name, reply: `${sideName(side)}’s reply`, waiting: "a move in between" }[role];
}
