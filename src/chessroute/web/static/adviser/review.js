// A game's key moments.

import { offerActions } from "../play/presses.js";
import { element, fill, say } from "../shared/dom.js";
import { save } from "../shared/download.js";
import { problemNote } from "../shared/problem.js";
import { Channel, ask } from "../shared/server.js";
import { plural } from "../shared/words.js";
import { Graph } from "./graph.js";
import { momentDetails, momentHeading } from "./moment.js";

export class Review {
  /** Each has the `frame` that its move led to, which places it in whichever branch has that move. */
  moments = [];
  #parts;
  #variations;
  #claims;
  #go;
  #channel;
  /** The last frame of the branch that is reviewed, or is being reviewed. */
  #end = null;
  /** The frames of the branch that is reviewed. */
  #frames = [];
  #graph;
  #rows = new Map();
  /** The moment that is in its card. */
  #current = null;
  #documents = {};
  /** Finished reviews, by their question, so that a step back to one does not repeat the work. */
  #answers = new Map();

  /** `go` takes the frame of a move, and 0 for the position before it or 1 for the one after. */
  constructor(parts, variations, claims, go) {
    this.#claims = claims;
    this.#parts = parts;
    this.#variations = variations;
    this.#go = go;
    this.#graph = new Graph(parts.graph, (ply) => go(this.#frames[ply || 1], ply ? 1 : 0));
    this.#channel = new Channel({ meter: parts.reviewing });
    offerActions(parts, {
      savePgn: () => save(this.#documents[".pgn"], "annotated.pgn", "application/x-chess-pgn"),
      saveReport: () => save(this.#documents[".html"], "review.html", "text/html"),
    });
  }

  clear() {
    const parts = this.#parts;
    this.#channel.cancel();
    this.#end = null;
    this.#list([]);
    this.#graph.draw([]);
    for (const name of ["moment", "accuracy", "reviewNote", "more", "reviewCaution", "savePgn", "saveReport"])
      parts[name].hidden = true;
  }

  /** `branch` is a line at its end, `top` the number of moments, and `number` the game's in its file. */
  async run(branch, top, number) {
    const parts = this.#parts;
    this.clear();
    this.#end = branch.frame;
    parts.review.hidden = true;
    try {
      const question = { ...branch.position(), pgn: branch.game.pgn, top, number };
      const answer = await this.#channel.run((signal) => this.#answer(question, signal));
      const { moments, left_out: leftOut } = answer;
      this.#list(moments.map((moment) => ({ ...moment, frame: branch.frames[moment.ply + 1] })));
      this.#frames = branch.frames;
      this.#graph.draw(answer.chances, answer.moves, moments);
      say(parts.accuracy, answer.accuracy);
      say(parts.reviewNote, moments.length ? "" : "No move differs much from the advice.");
      this.#documents = answer.documents;
      parts.leftOut.textContent = `${plural(leftOut, "more error")} ${leftOut === 1 ? "is" : "are"} left out.`;
      parts.more.hidden = !leftOut;
      say(parts.reviewCaution, answer.footnote);
      parts.savePgn.hidden = parts.saveReport.hidden = false;
    } catch (error) {
      this.#end = null;
      fill(parts.reviewNote, problemNote(error));
    }
  }

  /** Whether it is of moves that this line no longer has. */
  isOutdated(line) {
    return Boolean(this.#end) && !line.before(this.#end);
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
    this.#graph.point(this.#frames.indexOf(line.frame));
    const current = this.momentAt(line);
    for (const [moment, row] of this.#rows) {
      row.firstChild.ariaCurrent = moment === current ? "true" : null;
    }
    parts.moment.hidden = !current;
    if (current && current !== this.#current)
      parts.moment.replaceChildren(momentHeading(current), momentDetails(current, this.#variations, this.#claims));
    this.#current = current;
  }

  async #answer(question, signal) {
    const key = JSON.stringify(question);
    this.#channel.showProgress({ task: "going through the moves", progress: null });
    if (!this.#answers.has(key))
      this.#answers.set(key, await ask("review", question, signal, this.#channel.showProgress));
    return this.#answers.get(key);
  }

  #list(moments) {
    const row = (moment) => {
      const button = element("button", {}, momentHeading(moment), element("span", "note", moment.comment));
      const item = element("li", {}, button, momentDetails(moment, this.#variations, this.#claims));
      button.onclick = () => {
        this.#go(moment.frame, 0);
        // On a tablet this list is below the board, and the moment's words are repeated beside it.
        const { board } = this.#parts;
        if (board.getBoundingClientRect().top < 0) board.scrollIntoView({ block: "nearest" });
        else for (const each of [item, button]) each.scrollIntoView({ block: "nearest" });
      };
      return item;
    };
    this.moments = moments;
    this.#rows = new Map(moments.map((moment) => [moment, row(moment)]));
    fill(this.#parts.moments, ...this.#rows.values());
  }
}
