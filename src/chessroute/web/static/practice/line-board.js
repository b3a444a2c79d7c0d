// The board, and the line of positions on it, which plays itself out or is stepped through.

import { castling, chooseMove, legalMoves, manOn, marksOf, menOf, optionMarks } from "../adviser/position.js";
import { Board } from "../board/board.js";
import { element, enable, onPress } from "../shared/dom.js";
import { sameSquare, squareNamed } from "../shared/squares.js";

const PAUSE = 550;

export class LineBoard {
  #parts;
  #actions;
  #board;
  #men = {};
  #frames = [];
  #ply = 0;
  #selected = null;
  /** The move that waits to be judged, in UCI. Its man stays where he was put down. */
  #pending = null;
  #timer = null;

  /**
   * The actions are `play(uci)`; `mayMove(frame)`; `touched()`, for a click when no move may be made; and
   * `layers(frame)`, which gives the `marks` and `ways` to draw on it.
   */
  constructor(parts, actions) {
    this.#parts = parts;
    this.#actions = actions;
    this.#board = new Board(parts.board, { click: (at) => this.#click(at), drag: (at) => this.#drag(at) });
    onPress(parts.previous, () => this.step(-1));
    onPress(parts.forward, () => this.step(1));
    this.show([]);
  }

  /** Show the frame at `ply`, and then go on by itself as far as `last`. With no frames the board is bare. */
  show(frames, { men = this.#men, ply = frames.length - 1, last = ply } = {}) {
    this.#frames = frames;
    this.#men = men;
    this.#go(ply, last);
  }

  step(plies) {
    if (this.#frames[this.#ply + plies]) this.#go(this.#ply + plies);
  }

  select(square) {
    this.#selected = square;
    this.draw();
  }

  draw() {
    const { frame } = this.#line;
    const layers = frame && this.#actions.layers(frame);
    const options = this.#selected ? optionMarks(this.#line, this.#selected) : [];
    this.#board.show({
      width: 8,
      height: 8,
      flipped: this.#frames[0]?.turn === "black",
      ...(frame && {
        men: this.#pending ? moved(menOf(this.#line), this.#pending) : menOf(this.#line),
        marks: [...marksOf(frame), ...layers.marks, ...options],
        ways: this.#selected || this.#pending ? [] : layers.ways,
      }),
    });
  }

  get #line() {
    return { game: { men: this.#men }, frame: this.#frames[this.#ply] };
  }

  #go(ply, last = ply) {
    clearTimeout(this.#timer);
    if (ply < last) this.#timer = setTimeout(() => this.#go(ply + 1, last), PAUSE);
    this.#ply = ply;
    this.#pending = null;
    enable(this.#parts.previous, ply > 0);
    enable(this.#parts.forward, ply < this.#frames.length - 1);
    this.#listMoves();
    this.select(null);
  }

  /** Only the current move is a stop for the Tab key. */
  #listMoves() {
    const list = this.#parts.line;
    const hadFocus = list.contains(document.activeElement);
    const buttons = this.#frames.slice(1).map(({ san, side, number }, index) => {
      const isCurrent = index + 1 === this.#ply;
      const count = side === "white" ? `${number}. ` : index ? "" : `${number}… `;
      const onclick = () => this.#go(index + 1);
      return element(
        "button",
        { onclick, ariaCurrent: isCurrent ? "step" : null, tabIndex: isCurrent - 1 },
        count + san,
      );
    });
    list.replaceChildren(...buttons);
    list.hidden = !buttons.length;
    if (hadFocus) buttons[this.#ply - 1]?.focus({ preventScroll: true });
  }

  #isOwn(square) {
    const { frame } = this.#line;
    return this.#actions.mayMove(frame) && manOn(this.#line, square)?.color === frame.turn;
  }

  #click(square) {
    const [{ frame }, start] = [this.#line, this.#selected];
    if (!this.#actions.mayMove(frame)) this.#actions.touched();
    else if (start && (castling(frame, start, square) || legalMoves(frame, start, square).length))
      this.#move(start, square);
    else this.select(this.#isOwn(square) && !sameSquare(start, square) ? square : null);
  }

  #drag(start) {
    if (!this.#isOwn(start)) return null;
    const before = this.#selected;
    this.select(start);
    return { lifts: true, drop: (target) => (target ? this.#move(start, target) : this.select(before)) };
  }

  async #move(start, target) {
    const { frame } = this.#line;
    this.select(null);
    const uci = await chooseMove(frame, start, target);
    if (!uci || frame !== this.#line.frame) return;
    this.#pending = uci;
    this.draw();
    await this.#actions.play(uci);
    if (this.#pending === uci) this.#go(this.#ply);
  }
}

/** The men, with one of them carried over. The rest of a castling or a promotion is for the server to show. */
function moved(men, uci) {
  const [start, target] = [uci.slice(0, 2), uci.slice(2, 4)].map(squareNamed);
  const [man, taken] = [start, target].map((square) => men.find((each) => sameSquare(each.square, square)));
  if (taken?.color === man.color) return men;
  return [...men.filter((each) => each !== man && each !== taken), { ...man, square: target }];
}
