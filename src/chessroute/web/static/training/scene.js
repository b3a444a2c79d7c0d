// A puzzle on the board, and what there is to say about it.

import { wallCells } from "../board/board.js";
import { marked } from "../play/position.js";
import { squareName } from "../shared/squares.js";
import { plural, sideName } from "../shared/words.js";

/** One of the game's frames, with the square of a `refused` move or a `hint`, which is a step. */
export function sceneOf({ size, walls }, { men, stars, steps }, { refused, hint }) {
  return {
    width: size[0],
    height: size[1],
    walls: wallCells(...size, walls),
    men,
    marks: [
      ...marked([steps[0]?.start, steps.at(-1)?.target], "last"),
      ...marked([refused], "refused"),
      ...marked(stars, "star", "star"),
    ],
    ways: [
      { steps: hint ? [hint] : [], tone: "tone-1" },
      { steps: steps.length > 1 ? steps : [], tone: "tone-0", thin: true },
    ].filter((way) => way.steps.length),
  };
}

/** A tone, which is a class, and the words. */
export function verdictOn(game, wasHelped) {
  const over = game.moves - game.par;
  if (game.solved && over) return ["fair", `Solved, ${plural(over, "move")} over par. Can you do better?`];
  if (game.solved)
    return ["good", wasHelped ? "Solved at par, with help." : "Solved at par. There is no shorter way!"];
  if (!game.legal.length) return ["bad", "There is no move from here. Undo a move, or restart."];
  if (game.to_move && game.name) return ["", `${sideName(game.to_move)} to move.`];
  return ["", game.moves ? "Keep going." : "Your move: click or drag."];
}

/** `moves` is how many are left, with best play. */
export function hintInWords(game, { step, moves }) {
  const total = game.moves + moves;
  const outlook = total > game.par ? `The best from here is ${total} in all.` : "Par is within reach.";
  const promotion = step.promotion ? `, and promote to a ${step.promotion}` : "";
  return `Try ${squareName(step.start)}–${squareName(step.target)}${promotion}. ${outlook}`;
}
