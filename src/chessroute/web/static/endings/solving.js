// A long call whose answers are kept, with its progress, a way to stop it, and a way to start again.

import { element } from "../shared/dom.js";
import { Channel } from "../shared/server.js";

const MOST_KEPT = 500;
const STOPPED = { message: "Stopped. Any table that was finished is kept.", isStopped: true };

export class Solving {
  /** Why the question in hand has no answer: it was refused, it failed, or the user stopped it. */
  error = null;
  #name;
  #onSettled;
  #channel;
  #answers = new Map();
  #key = null;

  /** `onSettled` is called when there is an answer or an `error`. */
  constructor(name, meter, onSettled) {
    this.#name = name;
    this.#onSettled = onSettled;
    const onStop = () => this.#settle(STOPPED);
    this.#channel = new Channel({ meter, canStop: true, onStop });
  }

  /** The answer, if it is at hand. */
  known(question) {
    return this.#answers.get(JSON.stringify(question));
  }

  /** The answer if it is at hand. If not, work on it takes the place of any other. */
  need(question) {
    const key = JSON.stringify(question);
    if (key !== this.#key) {
      this.cancel();
      this.#key = key;
      if (!this.#answers.has(key)) this.#ask(key, question);
    }
    return this.#answers.get(key);
  }

  cancel() {
    this.#channel.cancel();
    this.#key = this.error = null;
  }

  /** The error in words, with a button if asking again may help. */
  get errorParts() {
    const { message, isStopped, isFailure } = this.error;
    const again = () => {
      this.cancel();
      this.#onSettled();
    };
    const button = element("button", { onclick: again }, isStopped ? "Go on" : "Try again");
    return isStopped || isFailure ? [message, button] : [message];
  }

  async #ask(key, question) {
    try {
      this.#answers.set(key, await this.#channel.ask(this.#name, question));
    } catch (error) {
      return this.#settle(error);
    }
    if (this.#answers.size > MOST_KEPT) this.#answers.delete(this.#answers.keys().next().value);
    this.#settle(null);
  }

  #settle(error) {
    this.error = error;
    this.#onSettled();
  }
}
