// An ending in play: its result, the worth of its moves, and the opponent's replies.

import { MoveList } from "../play/move-list.js";
import { offerActions } from "../play/presses.js";
import { enable } from "../shared/dom.js";
import { sameSquare } from "../shared/squares.js";
import { questionOf } from "./link.js";
import { showResult, signOf } from "./result.js";
import { worthMarks } from "./scene.js";
import { Solving } from "./solving.js";
import { Squares } from "./squares.js";
import { showWorths } from "./worths.js";

/** Long enough to see one's own move land. */
const REPLY_PAUSE = 350;

export class Game {
  #parts;
  #address;
  #actions;
  #solving;
  #squares;
  #frame = null;
  /** What the server says of the position on the board, once it has. */
  #worths = null;
  /** Whether the worth of the last move is awaited, and the frame for which it could not be had. */
  #isJudging = false;
  #unjudged = null;
  #describedEnding = null;
  #listed = null;
  #pointed = null;
  #timer = null;

  /** The actions are `play(code)`, `go(ply)`, `show()` and `draw()`. */
  constructor(parts, address, actions) {
    this.#parts = parts;
    this.#address = address;
    this.#actions = actions;
    this.#solving = new Solving("ending", parts.meter, actions.show);
    this.#squares = new Squares(parts, actions.show);
    this.list = new MoveList(parts.moves, actions.go);
    offerActions(parts, { playOn: () => actions.play(this.#worths.best) });
  }

  /** The user's: "white", "black" or "both". */
  get side() {
    const { side } = this.#address.state;
    return ["white", "black", "both"].includes(side) ? side : this.#frame.first_turn;
  }

  /** The user may move for the opponent too, in an earlier position or where the opponent has no answer. */
  get isUsersTurn() {
    return !this.#isOpponentsTurn || Boolean(this.#solving.error) || this.#worths?.best === null;
  }

  /** The ply that the user's last move led to, or 0. */
  get usersLastPly() {
    const { record, ply } = this.#frame;
    return record.slice(0, ply).findLastIndex(({ side }) => this.#isUsers(side)) + 1;
  }

  cancel() {
    this.#pause();
    this.#solving.cancel();
    this.#squares.cancel();
  }

  /** Nothing is solved while the user `isEditing`. */
  show(frame, classic, isEditing) {
    const [parts, { state }] = [this.#parts, this.#address];
    this.#pause();
    this.#frame = frame;
    parts.result.hidden = isEditing;
    parts.recordCard.hidden = isEditing || !frame.record.length;
    if (isEditing) this.#solving.cancel();
    this.#worths = isEditing ? null : this.#solve();
    const hasNoWorths = isEditing || Boolean(frame.end || this.#solving.error);
    parts.worthsCard.hidden = hasNoWorths;
    // The squares need the same tables, so they wait their turn, and a refusal or a stop holds for them too.
    const question = !hasNoWorths && questionOf(state, frame.settled_ply);
    this.#squares.show(state.squares, question, Boolean(this.#worths));
    const moves = frame.record.map((move, index) => ({ ...move, sign: signOf(this.#optionTo(index + 1)) }));
    this.list.show([{}, ...moves], frame.ply);
    if (isEditing) return;

    const reply = this.#isOpponentsTurn && !this.#isJudging && this.#worths?.best;
    const waits = this.#isSpoilt || Boolean(frame.fault);
    if (reply && !waits) this.#timer = setTimeout(() => this.#actions.play(reply), REPLY_PAUSE);
    parts.title.textContent = classic?.name ?? "Result";
    parts.shown.checked = !state.hide;
    parts.buttons.hidden = !frame.record.length;
    enable(parts.takeBack, this.usersLastPly > 0);
    parts.playOn.hidden = !(reply && waits);
    parts.restart.hidden = !parts.playOn.hidden;
    this.#showWords(classic);
    this.#listWorths();
  }

  /** The `marks` and `ways` for the board, with a man `selected` or none. */
  layers(selected) {
    const options = (this.#isTelling && this.#worths?.options) || [];
    const best = this.#worths?.options.find(({ code }) => code === this.#worths.best);
    const way = (option, tone) => (option ? [{ steps: [option], tone }] : []);
    const squares = this.#squares.marks;
    if (selected) {
      const own = options.filter(({ start }) => sameSquare(start, selected));
      return { marks: [...squares, ...worthMarks(this.#frame, own)] };
    }
    if (this.#isSpoilt && !this.#pointed) return { marks: squares, ways: way(best, "tone-played") };
    return {
      marks: squares.length ? squares : worthMarks(this.#frame, options),
      ways: this.#pointed ? way(this.#pointed, "tone-1") : way(options.length && best, "tone-0"),
    };
  }

  /** Hold back the reply, since the position is about to change. */
  #pause() {
    clearTimeout(this.#timer);
    this.#pointed = null;
  }

  #isUsers(color) {
    return this.side === "both" || this.side === color;
  }

  get #isOpponentsTurn() {
    const { turn, ply, record } = this.#frame;
    return !this.#isUsers(turn) && ply === record.length;
  }

  get #isSpoilt() {
    return Boolean(this.#optionTo(this.#frame.ply)?.spoils);
  }

  /** Whether the worths are shown. The opponent's are not, in the moment before he moves. */
  get #isTelling() {
    return !this.#address.state.hide && (!this.#isOpponentsTurn || this.#isSpoilt);
  }

  /** The move that led to this ply, with its worth, if that is known. */
  #optionTo(ply) {
    if (!ply) return null;
    const [before, after] = [ply - 1, ply].map((each) =>
      this.#solving.known(questionOf(this.#address.state, each)),
    );
    const option = before?.options.find(({ code }) => code === this.#frame.record[ply - 1].code);
    if (option?.outcome !== "unproved" || !after) return option;
    // What was out of a proof's reach may be within it a move later.
    const spoils = after.winner !== before.winner;
    return { ...option, spoils, remark: spoils ? "spoils the result" : "keeps the result" };
  }

  /** The position before is solved too, to judge the last move. That it cannot be is no fault of this one. */
  #solve() {
    const { ply, end } = this.#frame;
    const [here, before] = [ply, ply - 1].map((plies) => questionOf(this.#address.state, plies));
    const worths = end ? null : this.#solving.known(here);
    if (!end && !worths) return this.#solving.need(here);
    if (ply && this.#frame !== this.#unjudged) this.#solving.need(before);
    else this.#solving.cancel();
    if (this.#solving.error) {
      this.#unjudged = this.#frame;
      this.#solving.cancel();
    }
    this.#isJudging = ply > 0 && this.#frame !== this.#unjudged && !this.#solving.known(before);
    return worths;
  }

  /** Between two moves the old words stay, dimmed, so that nothing jumps. They go with their ending. */
  #showWords(classic) {
    const [parts, { state }, { end, ply, record }] = [this.#parts, this.#address, this.#frame];
    const [result, isSpoilt] = [end ?? this.#worths, this.#isSpoilt];
    const ending = JSON.stringify(questionOf(state, 0));
    const isAwaited = !result && !this.#solving.error && !isSpoilt && ending === this.#describedEnding;
    for (const part of [parts.verdict, parts.remark, parts.line]) part.ariaBusy = isAwaited ? "true" : null;
    if (isAwaited) return;
    if (ending !== this.#describedEnding) parts.worths.replaceChildren();
    this.#listed = ending === this.#describedEnding ? this.#listed : null;
    this.#describedEnding = ending;
    showResult(parts, {
      result,
      errorParts: this.#solving.error && this.#solving.errorParts,
      played: (isSpoilt || !end) && this.#optionTo(isSpoilt ? ply : this.usersLastPly),
      reply: ply > this.usersLastPly && record[ply - 1],
      isSpoilt,
      side: this.side,
      task: !this.usersLastPly && this.#isUsers(classic?.side || this.#frame.first_turn) && classic?.task,
      isHidden: Boolean(state.hide),
    });
  }

  #listWorths() {
    const { worths } = this.#parts;
    const options = this.#isTelling ? this.#worths?.options : null;
    worths.hidden = Boolean(this.#address.state.hide);
    // The old list stays for the moment, dimmed, so that the cards below do not jump.
    worths.ariaBusy = options ? null : "true";
    if (!options || options === this.#listed) return;
    this.#listed = options;
    const point = (option) => {
      this.#pointed = worths.ariaBusy ? null : option;
      this.#actions.draw();
    };
    showWorths(worths, options, { point, play: (code) => worths.ariaBusy || this.#actions.play(code) });
  }
}
