// A game's key moments. The server works on a review for as long as the page keeps asking for it.

import { element, say } from "../shared/dom.js";
import { Channel, ask } from "../shared/server.js";
import { SIGNS } from "./moves.js";

export class Review {
  moments = [];
  #parts;
  #go;
  #channel = new Channel();
  #key = null;

  /** `go` takes the number of moves before a moment. */
  constructor(parts, go) {
    this.#parts = parts;
    this.#go = go;
  }

  clear() {
    const parts = this.#parts;
    this.#channel.cancel();
    this.#key = null;
    this.moments = [];
    parts.review.hidden = false;
    parts.progress.hidden = parts.moments.hidden = parts.reviewNote.hidden = true;
  }

  /** A review that is finished is kept. */
  pause() {
    if (!this.#parts.progress.hidden) this.clear();
  }

  async run(game) {
    const parts = this.#parts;
    const key = JSON.stringify(game);
    if (key === this.#key) return;
    this.clear();
    this.#key = key;
    parts.review.hidden = true;
    Object.assign(parts.progress, { hidden: false, value: 0 });
    say(parts.reviewNote, "Going through the moves…");
    try {
      this.moments = await this.#channel.run((signal) => this.#finished(game, signal));
      say(parts.reviewNote, this.moments.length ? "" : "No move differs much from the advice.");
      parts.moments.replaceChildren(...this.moments.map((moment) => this.#row(moment)));
      parts.moments.hidden = !this.moments.length;
    } catch (error) {
      this.clear();
      say(parts.reviewNote, error.message);
    }
    parts.progress.hidden = true;
  }

  /** Mark the moment that is on the board, and return it. */
  mark(line) {
    const current = this.moments.find((moment) => line.isInGame && moment.ply === line.ply);
    this.moments.forEach((moment, index) => {
      this.#parts.moments.children[index].firstChild.ariaCurrent = moment === current ? "true" : null;
    });
    return current;
  }

  async #finished(game, signal) {
    for (;;) {
      const { moments, progress } = await ask("review", game, signal);
      if (moments) return moments;
      this.#parts.progress.value = progress;
    }
  }

  #row({ ply, title, kind, comment }) {
    const heading = element(
      "span",
      { className: "row spread" },
      element("b", {}, `${title.replace("...", "…")}${SIGNS[kind]}`),
      element("span", { className: `tag lapse ${kind.replace(" ", "-")}` }, kind),
    );
    const button = element(
      "button",
      { onclick: () => this.#go(ply) },
      heading,
      element("span", { className: "note" }, comment),
    );
    return element("li", {}, button);
  }
}
