// Picking a man up and putting him down: by a drag, two clicks or taps, or Enter on two squares.

/** @import { Man, Mark, Move, Position, Square, Step } from "./position.js" */
/** @import { Presses } from "./presses.js" */

import { sameSquare } from "../shared/squares.js";
import { manOn, marked, movesBetween } from "./position.js";
import { choosePromotion } from "./promotion.js";

/**
 * @typedef {object} Rules What a view tells the hand.
 * @property {() => Position | null} position Null while no move may be made.
 * @property {(code: string) => unknown} play The man stays where he was put until this settles.
 * @property {() => void} draw
 * @property {(start: Square | null, target: Square | null) => unknown} [stray] It hears whatever is no legal
 *   move. There is no `start` for a click with an empty hand, and no `target` for a drop off the board.
 * @property {() => Square | null} [ready] A man that needs no picking up.
 */

/** Its `click` and `drag` are a board's handlers. The view calls `release` when it shows another position. */
export class Hand {
  #presses;
  #rules;
  /** @type {Square | null} */
  #held = null;
  /** @type {Step | null} The move that waits to be judged. */
  #pending = null;

  /**
   * @param {Presses} presses
   * @param {Rules} rules
   */
  constructor(presses, rules) {
    this.#presses = presses;
    this.#rules = rules;
  }

  /** The square of the man in the hand. */
  get selected() {
    const square = this.#held ?? this.#rules.ready?.() ?? null;
    return square && !this.#pending && this.#isMovable(square) ? square : null;
  }

  get isEmpty() {
    return !this.selected && !this.#pending;
  }

  /** @param {Square | null} square */
  select(square) {
    this.#held = square;
    this.#rules.draw();
  }

  release() {
    this.#held = this.#pending = null;
  }

  /** @param {Square} square */
  click = (square) => this.#presses.add(() => this.touch(square));

  /**
   * A click whose turn has come.
   * @param {Square} square
   */
  touch(square) {
    const [position, start] = [this.#rules.position(), this.selected];
    if (!position) return;
    const isMove = start && movesBetween(position, start, square).length > 0;
    const isAnother = !isMove && !sameSquare(start, square) && this.#isMovable(square);
    return isAnother ? this.select(square) : this.move(start, square);
  }

  /** @param {Square} start */
  drag = (start) => {
    const [position, before] = [this.#rules.position(), this.#held];
    if (!position || !manOn({ men: this.#placed(position.men) }, start)) return null;
    // While a move waits to be judged, it is not yet known who goes next.
    if (!(this.#isMovable(start) || this.#pending || this.#rules.stray)) return null;
    this.select(start);
    /** @type {(target: Square | null, isOffBoard?: boolean) => unknown} */
    const drop = (target, isOffBoard) =>
      isOffBoard || (target && !sameSquare(start, target))
        ? this.#presses.add(() => this.move(start, target))
        : this.select(before);
    return { lifts: true, drop };
  };

  /**
   * Make the move between two squares, after asking what a pawn becomes.
   * @param {Square | null} start
   * @param {Square | null} target
   */
  async move(start, target) {
    const position = this.#rules.position();
    this.select(null);
    if (!position) return;
    const moves = start && target ? movesBetween(position, start, target) : [];
    if (!moves.length) return this.#rules.stray?.(start, target);
    const pending = { ...moves[0] };
    this.#pending = pending;
    this.#rules.draw();
    const move = moves.length > 1 ? await this.#promotionAmong(moves, position) : moves[0];
    if (move && this.#pending === pending) await this.#rules.play(move.code);
    if (this.#pending !== pending) return;
    this.#pending = null;
    this.#rules.draw();
  }

  /**
   * The scene with what is in the hand: the man's square and where he may go, or the move that he has made.
   * @template {{ men: Man[], marks: Mark[] }} Scene
   * @param {Scene} scene
   */
  over(scene, { showsMoves = true } = {}) {
    const [position, start] = [this.#rules.position(), this.selected];
    if (!position || !start) return { ...scene, men: this.#placed(scene.men) };
    const moves = position.legal.filter((move) => showsMoves && sameSquare(move.start, start));
    const targets = [...new Map(moves.map(({ target }) => [String(target), target])).values()];
    const stars = scene.marks.filter(({ kind }) => kind === "star");
    const options = targets.map((square) => {
      const isTaken = [...position.men, ...stars].some((each) => sameSquare(each.square, square));
      return { square, kind: isTaken ? "capture" : "option", label: "one move away" };
    });
    const marks = scene.marks.filter(({ kind, square }) => kind !== "last" || !sameSquare(square, start));
    return { ...scene, marks: [...marked([start], "selected", "selected"), ...marks, ...options] };
  }

  /** @param {Square} square */
  #isMovable(square) {
    const position = this.#rules.position();
    const man = position && manOn(position, square);
    return Boolean(man && (man.movable ?? man.color === position.turn));
  }

  /**
   * @param {Move[]} moves
   * @param {Position} position
   */
  async #promotionAmong(moves, position) {
    const choice = choosePromotion(manOn(position, moves[0].start)?.color);
    this.#presses.hold(choice);
    const piece = await choice;
    return moves.find(({ promotion }) => promotion === piece);
  }

  /**
   * The men after the pending move. The rest of a castling or a promotion is for the server to show.
   * @param {Man[]} men
   */
  #placed(men) {
    if (!this.#pending) return men;
    const { start, target } = this.#pending;
    const [man, taken] = [manOn({ men }, start), manOn({ men }, target)];
    if (!man || taken?.color === man.color) return men;
    return [...men.filter((each) => each !== man && each !== taken), { ...man, square: target }];
  }
}
