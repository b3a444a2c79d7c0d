// A place in a game: so many of its moves, and then perhaps some of the user's own.

/** A frame is one position as the server describes it, with the move that led there. Values never change. */
export class Line {
  /** `own` are the frames of the user's moves, which leave the game at `fork`. `ply` counts along the whole. */
  constructor(game, ply = 0, fork = 0, own = []) {
    this.game = game;
    this.own = own;
    this.fork = own.length ? fork : game.frames.length - 1;
    this.frames = [...game.frames.slice(0, this.fork + 1), ...own];
    this.ply = Math.max(0, Math.min(ply, this.frames.length - 1));
    this.frame = this.frames[this.ply];
  }

  get isInGame() {
    return this.ply <= this.fork;
  }

  /** The fields that tell the server a position, with the moves that led to it. */
  position(ply = this.ply) {
    const moves = this.frames.slice(1, ply + 1).map((frame) => frame.uci);
    return { fen: this.frames[0].fen, chess960: this.game.chess960, moves: moves.join(" ") };
  }

  /** Stepping back to the game drops the user's moves, unless they carry on from its end. */
  at(ply) {
    const leaves = ply <= this.fork && this.fork < this.game.frames.length - 1;
    return leaves ? this.inGame(ply) : new Line(this.game, ply, this.fork, this.own);
  }

  inGame(ply) {
    return new Line(this.game, ply);
  }

  /** The line after a move that it already knows, or null. */
  following(uci) {
    return this.frames[this.ply + 1]?.uci === uci ? this.at(this.ply + 1) : null;
  }

  extended(frame) {
    const fork = Math.min(this.fork, this.ply);
    return new Line(this.game, this.ply + 1, fork, [...this.own.slice(0, this.ply - fork), frame]);
  }
}
