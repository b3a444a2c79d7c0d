// A puzzle on the board, and what there is to say about it.

import { wallCells } from "../board/board.js";
import { sameSquare, squareName, squareNamed } from "../shared/squares.js";
import { plural } from "../shared/words.js";

/** `extras` may hold the `selected` square, the square of a `refused` move, and a `hint`, which is a step. */
export function sceneOf(game, { selected, refused, hint }) {
  const [width, height] = game.size;
  const marked = (squares, kind, label) => squares.filter(Boolean).map((square) => ({ square, kind, label }));
  // Among guards, finding the safe squares is the puzzle, so they are not given away.
  const isGuarded = !game.men.every((man) => man.movable);
  const options =
    selected && !isGuarded ? Object.keys(game.options[squareName(selected)]).map(squareNamed) : [];
  const isStar = (square) => game.stars.some((star) => sameSquare(star, square));
  return {
    width,
    height,
    walls: wallCells(width, height, game.walls),
    men: game.men,
    marks: [
      ...marked(
        [game.last?.start, game.last?.target].filter((square) => !sameSquare(square, selected)),
        "last",
      ),
      ...marked([selected], "selected", "selected"),
      ...marked([refused], "refused"),
      ...marked(game.stars, "star", "star"),
      ...marked(options.filter(isStar), "capture", "can be taken"),
      ...marked(
        options.filter((square) => !isStar(square)),
        "option",
        "one move away",
      ),
    ],
    ways: hint ? [{ steps: [hint], tone: "tone-1" }] : [],
  };
}

/** A tone, which is a class, and the words. */
export function verdictOn(game, wasHelped) {
  const over = game.moves - game.par;
  if (game.solved && over) return ["fair", `Solved, ${plural(over, "move")} over par. Can you do better?`];
  if (game.solved)
    return ["good", wasHelped ? "Solved at par, with help." : "Solved at par. There is no shorter way!"];
  if (Object.values(game.options).every((targets) => !Object.keys(targets).length))
    return ["bad", "There is no move from here. Undo a move, or restart."];
  if (game.to_move && game.name) return ["", `${game.to_move === "white" ? "White" : "Black"} to move.`];
  return ["", game.moves ? "Keep going." : "Your move: click or drag."];
}

/** `moves` is how many are left, with best play. */
export function hintInWords(game, { step, moves }) {
  const total = game.moves + moves;
  const outlook = total > game.par ? `The best from here is ${total} in all.` : "Par is within reach.";
  const promotion = step.promotion ? `, and promote to a ${step.promotion}` : "";
  return `Try ${squareName(step.start)}–${squareName(step.target)}${promotion}. ${outlook}`;
}
