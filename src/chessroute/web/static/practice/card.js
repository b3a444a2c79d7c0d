// One card being played. The server judges each move, and answers it.

import { Board } from "../board/board.js";
import { offerSteps, showSteps } from "../play/bar.js";
import { Claims } from "../play/claims.js";
import { Hand } from "../play/hand.js";
import { MoveList } from "../play/move-list.js";
import { marked, positionOf, sceneOf, stepOf } from "../play/position.js";
import { offerActions } from "../play/presses.js";
import { linkTo } from "../shared/address.js";
import { element, enable, fill, say, setIcon } from "../shared/dom.js";
import { attempt, complain } from "../shared/problem.js";
import { Channel } from "../shared/server.js";
import { noteHint, wasHinted } from "./record.js";

const TITLES = { mistake: "Retry the mistake", manoeuvre: "Find the manoeuvre", ending: "Play the ending" };
/** What the address holds of a card that has been begun, so that a reload is no fresh start. */
export const UNTOUCHED = { card: "", moves: "", recorded: "" };

export class CardPlay {
  /** The card with its deck, or null if there is none on the board. */
  entry = null;
  isDone = false;
  #parts;
  #actions;
  #board;
  #hand;
  #list;
  #steps;
  #channel;
  #claims = new Claims(() => this.#followLesson());
  /** What the server says of the card, once it has. */
  #opened = null;
  /** The frames of the right moves so far. The player is to move in the last. */
  #path = [];
  /** The frame after a wrong move, while its refutation is shown. */
  #wrong = null;
  #hint = null;
  #isRecorded = false;

  /** The actions are `record(recall)`, which is called once for a card, and `changed(fields)`. */
  constructor(parts, presses, actions) {
    this.#parts = parts;
    this.#actions = actions;
    this.#channel = new Channel({ presses, meter: parts.thinking });
    this.#list = new MoveList(parts.line, () => this.#stepped());
    this.#hand = new Hand(presses, {
      position: () => (this.#isOpen && this.#isAtTask ? positionOf(this.#list.current) : null),
      play: (uci) => this.#play(uci),
      draw: () => this.#draw(),
    });
    const click = (square) => (this.#wrong ? this.retry() : this.#hand.click(square));
    this.#board = new Board(parts.board, { click, drag: this.#hand.drag });
    this.#steps = { previous: parts.previous, next: parts.forward };
    const [hint, solution] = [() => this.#giveHint(), () => this.#solve()].map((each) => presses.queued(each));
    offerActions(parts, { hint: () => (this.#wrong ? this.retry() : hint()), solution, restart: () => this.restart() });
    this.shortcuts = {
      ...offerSteps(this.#steps, (direction) => presses.add(() => this.#list.step(direction))),
      Escape: () => this.#hand.select(null),
      h: hint,
      r: () => this.retry(),
      s: solution,
    };
    this.#show([]);
  }

  async open(entry, { moves, recorded } = UNTOUCHED) {
    this.#reset(entry);
    this.#isRecorded = Boolean(recorded);
    this.#parts.title.textContent = TITLES[entry.card.kind] ?? "Card";
    const reopen = () => this.open(entry, { moves: "", recorded });
    this.#showControls();
    try {
      this.#opened = await this.#channel.ask("practice-card", { card: entry.card, moves });
    } catch (error) {
      if (moves) return reopen();
      this.#show([]);
      this.#tell("This card cannot be shown.");
      return complain(this.#parts.trouble, error, reopen);
    }
    this.#path = this.#opened.frames;
    this.#show(this.#path);
    this.#tell(this.#opened.task);
  }

  /** Say why there is no card. */
  rest(title, text) {
    this.#reset(null);
    this.#show([]);
    this.#parts.title.textContent = title;
    this.#tell(text);
  }

  /** The board stays as it is until there is something else to show. */
  leave() {
    this.#reset(null);
    this.#list.stop();
    this.#stepped();
  }

  /** On a phone, the words may have been scrolled away from under the board. */
  reveal() {
    this.#parts.verdict.scrollIntoView({ block: "nearest" });
  }

  retry() {
    if (!this.#wrong) return;
    this.#wrong = null;
    this.#show(this.#path);
    this.#tell(this.#opened.task);
  }

  restart() {
    if (this.entry) this.open(this.entry, { recorded: this.#isRecorded, moves: "" });
  }

  async #giveHint() {
    const answer = await this.#ask("practice-hint");
    if (!answer) return;
    this.#hint = answer.square;
    if (!this.#isRecorded) noteHint(this.entry.card.id, true);
    this.#show(this.#path);
    this.#tell(`Move ${answer.man}.`, "help");
  }

  async #solve() {
    const answer = await this.#ask("practice-solution");
    if (!answer) return;
    this.#finish("failed");
    this.#playOut(answer.frames, answer.frames.length);
    this.#tell(`The move is ${answer.frames[0].san}.`, "help");
  }

  get #isOpen() {
    return Boolean(this.#opened) && !this.isDone;
  }

  get #isAtTask() {
    return this.#list.current === this.#path.at(-1);
  }

  get #moves() {
    return this.#path.flatMap(({ uci }) => uci ?? []).join(" ");
  }

  #reset(entry) {
    this.#channel.cancel();
    say(this.#parts.trouble, "");
    this.entry = entry;
    this.#path = [];
    this.#opened = this.#wrong = this.#hint = null;
    this.isDone = this.#isRecorded = false;
  }

  /** The server's answer about the position, or nothing if there is none. It ends any refutation. */
  async #ask(name, fields = {}) {
    if (!this.#isOpen) return null;
    const question = { card: this.entry.card, moves: this.#moves, ...fields };
    const answer = await attempt(this.#parts.trouble, () => this.#channel.ask(name, question));
    if (!answer) return null;
    this.#wrong = null;
    this.reveal();
    return answer;
  }

  async #play(move) {
    const answer = await this.#ask("practice-move", { move });
    if (!answer) return;
    const { right, playable, solved, text, frames, sequel } = answer;
    this.#hint = null;
    if (solved) this.#finish(wasHinted(this.entry.card.id) ? "hinted" : "solved");
    if (!right) this.#wrong = frames[0];
    if (!right && !playable) this.#record("failed");
    this.#playOut([...frames, ...sequel], frames.length);
    if (right) this.#path = [...this.#path, ...frames];
    this.#tell(right ? text : `Not ${frames[0].san}. ${text}`, right ? "good" : playable ? "fair" : "bad");
  }

  #playOut(frames, count) {
    const ply = this.#path.length;
    this.#show([...this.#path, ...frames], ply, ply + count - 1);
  }

  #show(frames, ply, last) {
    this.#list.show(frames, ply, last);
    this.#parts.line.hidden = frames.length <= 1;
    this.#stepped();
  }

  #stepped() {
    showSteps(this.#steps, this.#list);
    this.#claims.release();
    this.#hand.release();
    this.#draw();
  }

  /** A line that is playing itself would put the sentence out with its next step. */
  #followLesson() {
    if (this.#claims.marks.length) this.#list.stop();
    this.#draw();
  }

  #finish(recall) {
    this.isDone = true;
    this.#hint = null;
    this.#record(recall);
  }

  /** The first slip counts at once, so that leaving the card does not hide it. */
  #record(recall) {
    if (this.#isRecorded) return;
    this.#isRecorded = true;
    this.#actions.record(recall);
    noteHint(this.entry.card.id, false);
  }

  #draw() {
    const { current, entries } = this.#list;
    // The lesson is about the card's own position, so that comes back while a sentence is lit.
    const lit = this.isDone ? this.#claims.marks : [];
    const frame = lit.length ? this.#path[0] : current;
    if (!frame) return this.#board.show({ width: 8, height: 8 });
    const { played = [], answer = [] } = frame === this.#path[0] && this.#hand.isEmpty ? this.#opened : {};
    const scene = sceneOf(frame);
    const marks = [
      ...scene.marks,
      ...lit,
      ...marked([frame === this.#wrong && stepOf(frame.uci).target], "refused"),
      ...marked([this.#isAtTask && this.#hint], "target", "hint"),
    ];
    const ways = [
      { steps: played, tone: "tone-played", thin: true },
      { steps: this.isDone ? answer : [], tone: "tone-0", numbered: answer.length > 1 },
    ];
    this.#board.show(this.#hand.over({ ...scene, flipped: entries[0].turn === "black", marks, ways }));
  }

  #tell(text, tone = "") {
    say(this.#parts.verdict, text);
    this.#parts.verdict.className = `verdict ${tone}`;
    this.#showControls();
    const fields = { moves: this.#moves, recorded: this.#isRecorded ? "1" : "" };
    const isBegun = this.#isOpen && (fields.moves || fields.recorded || wasHinted(this.entry.card.id));
    this.#actions.changed(isBegun ? { card: this.entry.card.id, ...fields } : UNTOUCHED);
  }

  #showControls() {
    const [parts, opened] = [this.#parts, this.#opened];
    parts.hint.textContent = this.#wrong ? "Try again" : "Hint";
    parts.hint.className = this.#wrong ? "primary" : "quiet";
    setIcon(parts.hint, this.#wrong ? "undo" : "hint");
    for (const button of [parts.hint, parts.solution]) enable(button, this.#isOpen);
    parts.next.textContent = this.isDone ? "Next" : "Skip";
    parts.next.className = this.isDone ? "primary" : "quiet";
    setIcon(parts.next, "last");
    enable(parts.next, Boolean(this.entry));
    parts.proved.hidden = !this.entry?.card.proved;
    say(parts.task, this.#isOpen && parts.verdict.textContent !== opened.task && opened.task);
    const paragraph = (claims) => element("p", {}, ...this.#claims.sentences(claims));
    fill(parts.lesson, ...(this.isDone ? opened.lesson : []).map(paragraph));
    say(parts.source, this.entry && [this.entry.deck, opened?.source].filter(Boolean).join(" · "));
    parts.cardActions.hidden = !this.entry;
    parts.restart.hidden = !this.isDone && this.#path.length <= 1;
    parts.analyse.hidden = !this.isDone;
    if (!this.isDone) return;
    const { fen, turn } = this.#path[0];
    const game = this.entry.card.chess960 ? `[Variant "Chess960"]\n[FEN "${fen}"]` : fen;
    parts.analyse.href = linkTo("adviser", { game, flip: turn === "black" && "1" });
  }
}
