// What the Adviser's address holds, and the place in a game that it describes.

import { wholeNumber } from "../shared/address.js";
import { ask } from "../shared/server.js";
import { sentence } from "../shared/words.js";
import { EXAMPLE, EXAMPLE_PLY } from "./example.js";
import { Line } from "./line.js";

const WHOLE = "chessroute game ";

export const DEFAULTS = {
  ply: "",
  fork: "",
  own: "",
  /** Set while the user has moves of their own, but follows the game's. */
  main: "",
  flip: "",
  start: "",
  target: "",
  safety: "exchange",
  /** "1" for a review of the game, and "own" for one that takes in the user's moves. */
  review: "",
  /** How many of the review's moments are shown. */
  moments: "5",
  /** The user's own plan, and the FEN of the position that it is for. With none, it is for the link's own. */
  plan: "",
  planned: "",
  /** The side that the user plays against the engine, if any. */
  you: "",
  strength: "Club",
  /** The scheme that the user is playing against the engine. */
  scheme: "",
  /** The game's place in the file that it came from, by which a report names it. */
  number: "1",
  game: EXAMPLE,
};

/** The address has only a game's main line, so the tab keeps its variations and tags for the download. */
export function keepWhole({ text, pgn }) {
  try {
    sessionStorage.setItem(WHOLE + text, pgn);
  } catch {
    // Storage is full or turned off. The main line is still in the address.
  }
}

function wholeOf(text) {
  try {
    return sessionStorage.getItem(WHOLE + text);
  } catch {
    return null;
  }
}

/** The `line`. Of a bad link it is as much as can be read, with the `error`, and the fields used `instead`. */
export async function lineIn(state, signal) {
  let error = null;
  for (const instead of [{}, { own: "" }, DEFAULTS]) {
    try {
      return { line: await read({ ...state, ...instead }, signal), error, instead };
    } catch (refusal) {
      if (refusal.isFailure || instead === DEFAULTS) throw refusal;
      error ??= refusal;
    }
  }
}

async function read({ game: text, ply, fork, own, main }, signal) {
  const game = await ask("game", { file: new Blob([text]), number: 1, encoding: "utf-8" }, signal);
  if (game.fault) throw new Error(sentence(game.fault));
  game.pgn = wholeOf(text) ?? game.pgn;
  const base = new Line(game, wholeNumber(fork));
  const question = { fen: base.frame.fen, chess960: game.chess960, moves: own };
  const frames = own ? (await ask("line", question, signal)).frames : [];
  const usualPly = text === EXAMPLE ? EXAMPLE_PLY : Infinity;
  const branch = { fork: base.ply, own: frames, followsOwn: !main };
  return new Line(game, ply === "" ? usualPly : wholeNumber(ply), branch);
}
