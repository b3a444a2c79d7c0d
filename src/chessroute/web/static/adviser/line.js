// A place in a game, or in the line of the user's own moves that branches from it.

/** A frame is one position as the server describes it, with the move that led there. Values never change. */
export class Line {
  /**
   * `own` are the frames of the user's moves, which leave the game at `fork`. They stay, wherever the user
   * steps. `frames` run along the branch that is followed, and `ply` counts along them.
   */
  constructor(game, ply = 0, { fork = 0, own = [], followsOwn = true } = {}) {
    this.game = game;
    this.own = own;
    this.fork = own.length ? fork : game.frames.length - 1;
    /** Whether the user's moves, if any, begin where the game ends. There is then only one branch. */
    this.carriesOn = this.fork === game.frames.length - 1;
    this.followsOwn = own.length > 0 && (followsOwn || this.carriesOn);
    this.frames = this.followsOwn ? [...game.frames.slice(0, this.fork + 1), ...own] : game.frames;
    this.ply = Math.max(0, Math.min(ply, this.frames.length - 1));
    this.frame = this.frames[this.ply];
  }

  get isAtEnd() {
    return this.ply === this.frames.length - 1;
  }

  /** What the address holds of it. */
  get fields() {
    const own = this.own.map((frame) => frame.uci).join(" ");
    return { ply: this.ply, fork: own && this.fork, own, main: own && !this.followsOwn ? "1" : "" };
  }

  /** The fields that tell the server a position, with the moves that led to it. */
  position(ply = this.ply) {
    const moves = this.frames.slice(1, ply + 1).map((frame) => frame.uci);
    return { fen: this.frames[0].fen, chess960: this.game.chess960, moves: moves.join(" ") };
  }

  /** A step back onto the game's own moves returns to its branch. */
  at(ply) {
    return ply <= this.fork && ply < this.ply ? this.inGame(ply) : this.#on(ply, this.followsOwn);
  }

  inGame(ply) {
    return this.#on(ply, false);
  }

  inOwn(ply) {
    return this.#on(ply, true);
  }

  /** The line at the position from which this frame's move is played, or so many plies `onward`. Null if it is gone. */
  before(frame, onward = 0) {
    const branch = [this, this.inGame(0), this.inOwn(0)].find(({ frames }) => frames.includes(frame));
    return branch ? this.#on(branch.frames.indexOf(frame) - 1 + onward, branch.followsOwn) : null;
  }

  /** The line after a move that it already knows, or null. */
  following(uci) {
    const branches = this.ply <= this.fork ? [this, this.inGame(0), this.inOwn(0)] : [this];
    const branch = branches.find(({ frames }) => frames[this.ply + 1]?.uci === uci);
    return branch ? this.#on(this.ply + 1, branch.followsOwn) : null;
  }

  /** The line after a new move, which takes the place of any other moves of the user's from here on. */
  extended(frame) {
    const fork = this.followsOwn ? Math.min(this.fork, this.ply) : this.ply;
    return new Line(this.game, this.ply + 1, { fork, own: [...this.own.slice(0, this.ply - fork), frame] });
  }

  withoutOwn() {
    return new Line(this.game, this.followsOwn ? Math.min(this.ply, this.fork) : this.ply);
  }

  #on(ply, followsOwn) {
    return new Line(this.game, ply, { fork: this.fork, own: this.own, followsOwn });
  }
}
