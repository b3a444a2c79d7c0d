// Lines that are offered beside a board, and stepping through one on it. The view's own game is left as it is.

/** @import { Direction, Entry } from "./move-list.js" */
/** @import { Frame, Step } from "./position.js" */

import { element } from "../shared/dom.js";
import { sentence, sideName } from "../shared/words.js";
import { MoveList, numberOf } from "./move-list.js";
import { stepOf } from "./position.js";

/** The colour of the opponent's moves, whatever the plan. */
export const THEIR_TONE = "tone-theirs";

/**
 * @typedef {Frame & { role?: string }} Cast Its role is `route`, `reply`, or `waiting` while the route waits.
 * @typedef {Partial<Cast> & Entry & { tone?: string, part?: string }} Listed
 * @typedef {Step & { uci: string }} RouteStep
 */

/**
 * A line is the server's frames after each move. If it is from another position than the board's, it begins with
 * that position's frame too, as `frames_of` gives it.
 */
export class Variations {
  /** @type {{ list: MoveList<Listed>, tone: string, route: RouteStep[] } | null} */
  #shown = null;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** The line on the board, or nothing while the game is shown. */
  get list() {
    return this.#shown?.list;
  }

  /** The position on the board, or nothing while the game is shown. */
  get frame() {
    return this.list?.current;
  }

  /** The move just made, and faintly what is left of the route. */
  get ways() {
    if (!this.#shown || !this.frame?.uci) return [];
    const { list, tone, route } = this.#shown;
    const made = list.entries.slice(0, list.ply + 1).filter(({ role }) => role === "route");
    return [
      { steps: route.slice(made.length), tone: `${tone} ahead`, thin: true },
      { steps: [stepOf(this.frame.uci)], tone: this.frame.tone, thin: this.frame.role !== "route" },
    ];
  }

  /** The move just made, and its part in the line. */
  get caption() {
    const { frame } = this;
    const [move, part] = frame?.san
      ? [`${numberOf(frame)} ${frame.san}`, frame.part]
      : ["Start", "of the line"];
    return element("span", "move-shown", element("b", {}, move), " ", element("span", {}, part));
  }

  /**
   * A row of buttons, one for each move. `name` is what a step of the route is called, and `route` is all of a
   * plan's steps, with any that the line does not get to.
   * @param {Cast[]} frames
   * @param {{ name: string, tone: string, replyTone?: string, route?: RouteStep[] }} look
   */
  strip(frames, { name, tone, replyTone = THEIR_TONE, route = [] }) {
    const moves = frames
      .filter(({ san }) => san)
      .map((frame, index) => {
        const { role, san, side } = frame;
        // Only the opponent's plan begins with a reply: the move that is advised.
        const reply = index ? `${sideName(side)}’s reply` : "the best move";
        const part = role === "route" ? name : role === "reply" ? reply : "a move in between";
        const own = role === "reply" ? replyTone : tone;
        const properties = {
          className: `${role} ${own}`,
          ariaLabel: `${numberOf(frame)} ${san}, ${part}`,
          title: sentence(`${part}. Click to see it on the board`),
        };
        return { ...frame, part, tone: own, properties };
      });
    const about = { className: "strip variation", role: "group", ariaLabel: "Step through the line" };
    const holder = element("div", about);
    /** @type {MoveList<Listed>} */
    const list = new MoveList(holder, () => this.#show(list.current?.fen ? { list, tone, route } : null));
    list.show([frames[0].san ? {} : frames[0], ...moves], -1);
    return holder;
  }

  /**
   * A strip after a `label`, for frames with no roles. The first side's moves, or its `route`, stand out.
   * @param {string} label
   * @param {Frame[]} frames
   * @param {string} tone
   * @param {RouteStep[]} [route]
   */
  bothSides(label, frames, tone, route) {
    const side = frames.find(({ san }) => san)?.side;
    const cast = frames.map((frame) => {
      const isOnRoute = !route || route.some(({ uci }) => uci === frame.uci);
      return { ...frame, role: frame.side !== side ? "reply" : isOnRoute ? "route" : "waiting" };
    });
    const strip = this.strip(cast, { name: `${sideName(side)}’s move`, tone, route });
    strip.prepend(element("span", "note", label));
    return Object.assign(strip, { ariaLabel: label });
  }

  /**
   * A step back from the start of the line returns to the game.
   * @param {Direction} direction
   */
  step(direction) {
    if (direction === "previous" && !this.list?.ply) this.leave();
    else this.list?.step(direction);
  }

  leave() {
    if (this.#shown) this.#show(null);
  }

  /** @param {{ list: MoveList<Listed>, tone: string, route: RouteStep[] } | null} next */
  #show(next) {
    if (this.list !== next?.list) this.list?.show(this.list.entries, -1);
    this.#shown = next;
    this.#onChange();
  }
}
