// Playing on against the engine, from the position on the board. The advice stays hidden until it is asked for.

/** @import { Frame } from "../play/position.js" */
/** @import { Presses } from "../play/presses.js" */
/** @import { Address } from "../shared/address.js" */
/** @import { Line } from "./line.js" */

import { offerActions } from "../play/presses.js";
import { delay } from "../shared/connection.js";
import { addOptions, enable, say } from "../shared/dom.js";
import { complain } from "../shared/problem.js";
import { ask, Channel } from "../shared/server.js";
import { sideName } from "../shared/words.js";

/** Long enough to see one's own move land. */
const LEAST_THOUGHT = 350;

/**
 * @typedef {object} Actions
 * @property {(line: Line) => void} go
 * @property {(uci: string) => Promise<void>} play
 * @property {() => void} advise Show the advice, or hide it, as `hidesAdvice` now says.
 */

/** The address has the side that the user plays, as `you`, and the engine's `strength`. */
export class Rival {
  isThinking = false;
  #parts;
  #address;
  #actions;
  #channel = new Channel();
  /** @type {Line | null} */
  #line = null;
  #isAdviceAsked = false;
  /** How the game has ended by a rule that takes its past to see, and after which moves. */
  #drawn = { moves: "", words: "" };

  /**
   * @param {Record<string, HTMLSelectElement>} parts
   * @param {Address} address
   * @param {string[]} strengths
   * @param {Presses} presses
   * @param {Actions} actions
   */
  constructor(parts, address, strengths, presses, actions) {
    this.#parts = parts;
    this.#address = address;
    this.#actions = actions;
    addOptions(parts.strength, strengths);
    parts.strength.onchange = () => {
      address.change({ strength: parts.strength.value });
      if (this.#line) this.follow(this.#line, this.isThinking);
    };
    const loaded = (/** @type {(line: Line) => void} */ action) =>
      presses.queued(() => this.#line && action(this.#line));
    this.shortcuts = { a: loaded(() => this.#toggleAdvice()), u: loaded((line) => this.#takeBack(line)) };
    offerActions(parts, {
      playWhite: loaded((line) => this.begin(line, "white")),
      playBlack: loaded((line) => this.begin(line, "black")),
      stopPlaying: loaded((line) => this.begin(line, "")),
      askAdvice: this.shortcuts.a,
      retract: this.shortcuts.u,
    });
  }

  get isPlaying() {
    return ["white", "black"].includes(this.#address.state.you);
  }

  get hidesAdvice() {
    return this.isPlaying && !this.#isAdviceAsked;
  }

  cancel() {
    this.#channel.cancel();
    this.isThinking = this.#isAdviceAsked = false;
    this.#line = null;
  }

  /**
   * The engine answers a move, and moves at the end of the line. Elsewhere the user is only looking back.
   * @param {Line} line
   */
  follow(line, isAfterMove = false) {
    const isAdviceAsked = this.#isAdviceAsked && line === this.#line;
    this.cancel();
    [this.#line, this.#isAdviceAsked] = [line, isAdviceAsked];
    const isItsTurn = this.isPlaying && line.frame.turn !== this.#address.state.you && !this.#endingOf(line);
    if (isItsTurn && (isAfterMove || line.isAtEnd)) this.#answer(line);
    this.#show(line);
  }

  /**
   * @param {Line} line
   * @param {string} you The user's side, or nothing to stop playing.
   * @param {string} [scheme] The routes to tick off, as the address holds them.
   */
  begin(line, you, scheme = "") {
    this.#address.change({ you, scheme, ...(you && { flip: you === "black" ? "1" : "" }) });
    this.cancel();
    this.#actions.go(line);
    if (!this.isThinking) this.follow(line, true);
    scrollTo({ top: 0 }); // On a small screen, the game's card is far above these buttons.
  }

  /** @param {Line} line */
  async #answer(line) {
    this.isThinking = true;
    const position = line.position();
    const question = { ...position, strength: this.#address.state.strength };
    const pause = delay(LEAST_THOUGHT);
    try {
      const reply = (/** @type {AbortSignal} */ signal) =>
        ask("reply", question, signal).finally(() => pause);
      const { move, draw } = await this.#channel.run(reply);
      if (draw)
        this.#drawn = { moves: move ? `${position.moves} ${move}`.trim() : position.moves, words: draw };
      if (move) await this.#actions.play(move);
    } catch (error) {
      complain(this.#parts.trouble, error, () => this.follow(line, true));
    }
    if (line !== this.#line) return;
    this.isThinking = false;
    this.#show(line);
  }

  /** @param {Line} line */
  #endingOf(line) {
    return line.frame.ending ?? (line.position().moves === this.#drawn.moves && this.#drawn.words);
  }

  /** @param {Line} line */
  #lastTurnIn({ frames, ply }) {
    return frames
      .slice(0, ply)
      .findLastIndex((/** @type {Frame} */ { turn }) => turn === this.#address.state.you);
  }

  /** @param {Line} line */
  #takeBack(line) {
    const ply = this.#lastTurnIn(line);
    if (ply >= 0) this.#actions.go(line.at(ply));
  }

  #toggleAdvice() {
    if (!this.isPlaying || !this.#line) return;
    this.#isAdviceAsked = !this.#isAdviceAsked;
    this.#show(this.#line);
    this.#actions.advise();
  }

  /** @param {Line} line */
  #show(line) {
    const [parts, { you, strength }] = [this.#parts, this.#address.state];
    parts.strength.value = strength;
    parts.rival.hidden = !this.isPlaying;
    for (const button of [parts.playWhite, parts.playBlack]) enable(button, !line.frame.ending);
    if (!this.isPlaying) return;
    const { turn, san } = line.frame;
    const yours = `${san ? `${sideName(line.frame.side)} played ${san}. ` : ""}Your move.`;
    const theirs = this.isThinking
      ? "The engine is thinking…"
      : "The engine’s move. Step on, or make it yourself.";
    const words = this.#endingOf(line) || (turn === you ? yours : theirs);
    say(parts.rivalNews, words);
    parts.rivalTitle.textContent = `You play ${sideName(you)} · ${strength}`;
    parts.askAdvice.textContent = this.#isAdviceAsked ? "Hide advice" : "Show advice";
    enable(parts.retract, this.#lastTurnIn(line) >= 0);
  }
}
