// A game's key moments.

import { element, say } from "../shared/dom.js";
import { problemNote } from "../shared/problem.js";
import { Channel, ask } from "../shared/server.js";
import { signOf } from "./moves.js";

export class Review {
  /** Each has the `frame` that its move led to, which places it in whichever branch has that move. */
  moments = [];
  #parts;
  #go;
  #channel = new Channel();
  /** The last frame of the branch that is reviewed, or is being reviewed. */
  #end = null;
  #rows = new Map();
  /** Finished reviews, by their question, so that a step back to one does not repeat the work. */
  #answers = new Map();

  /** `go` takes a moment. */
  constructor(parts, go) {
    this.#parts = parts;
    this.#go = go;
  }

  clear() {
    const parts = this.#parts;
    this.#channel.cancel();
    this.#end = null;
    this.#list([]);
    parts.progress.hidden = parts.moment.hidden = parts.reviewNote.hidden = parts.reviewCaution.hidden = true;
  }

  /** `branch` is a line at its end. */
  async run(branch) {
    const parts = this.#parts;
    this.clear();
    this.#end = branch.frame;
    parts.review.hidden = true;
    Object.assign(parts.progress, { hidden: false, value: 0 });
    say(parts.reviewNote, "Going through the moves…");
    try {
      const { moments, footnote } = await this.#channel.run((signal) => this.#answer(branch, signal));
      this.#list(moments.map((moment) => ({ ...moment, frame: branch.frames[moment.ply + 1] })));
      say(parts.reviewNote, moments.length ? "" : "No move differs much from the advice.");
      say(parts.reviewCaution, footnote);
    } catch (error) {
      this.#end = null;
      parts.reviewNote.replaceChildren(problemNote(error));
    }
    parts.progress.hidden = true;
  }

  /** The moment whose move comes next on the board. */
  momentAt(line) {
    return this.moments.find(({ frame }) => frame === line.frames[line.ply + 1]);
  }

  /** Follow the board. `branch` is what the button would review, and it is offered unless that is done. */
  show(line, branch) {
    const parts = this.#parts;
    parts.reviewCard.hidden = branch.frames.length === 1;
    parts.review.hidden = branch.frame === this.#end;
    const current = this.momentAt(line);
    for (const [moment, row] of this.#rows) {
      row.hidden = !line.before(moment.frame);
      row.firstChild.ariaCurrent = moment === current ? "true" : null;
    }
    parts.moment.hidden = !current;
    parts.moment.replaceChildren(...(current ? inWords(current) : []));
  }

  async #answer(branch, signal) {
    const question = branch.position();
    const key = JSON.stringify(question);
    const showShare = ({ progress }) => (this.#parts.progress.value = progress ?? 0);
    if (!this.#answers.has(key)) this.#answers.set(key, await ask("review", question, signal, showShare));
    return this.#answers.get(key);
  }

  #list(moments) {
    const row = (moment) => {
      const button = element("button", {}, ...inWords(moment));
      button.onclick = () => {
        this.#go(moment);
        // On a tablet this list is below the board, and the moment's words are repeated beside it.
        const { board } = this.#parts;
        (board.getBoundingClientRect().top < 0 ? board : button).scrollIntoView({ block: "nearest" });
      };
      return element("li", {}, button);
    };
    this.moments = moments;
    this.#rows = new Map(moments.map((moment) => [moment, row(moment)]));
    this.#parts.moments.replaceChildren(...this.#rows.values());
    this.#parts.moments.hidden = !moments.length;
  }
}

function inWords({ title, kind, comment, lines }) {
  const heading = element(
    "span",
    { className: "row spread" },
    element("b", {}, `${title.replace("...", "…")}${signOf(kind)}`),
    element("span", { className: `tag lapse ${kind.replace(" ", "-")}` }, kind),
  );
  return [heading, element("span", { className: "note" }, [comment, lines.join(". ")].join(" "))];
}
