// Questions worth seeing. Each names only what differs from the view's first one.

import { squareName } from "../shared/squares.js";

/** Walls that fill rectangles, each given as x, y, width and height. */
function blocks(...rectangles) {
  const squares = rectangles.flatMap(([x, y, width, height]) =>
    Array.from({ length: width * height }, (_, index) => [
      x + (index % width),
      y + Math.floor(index / width),
    ]),
  );
  return [...new Set(squares.map(squareName))].join(" ");
}

export const EXAMPLES = {
  "A knight crosses the board": {},
  "The long way to the next square": { target: "b2" },
  "A knight among thick walls": {
    board: "14x14",
    start: "b2",
    target: "m13",
    walls: blocks([4, 0, 2, 9], [8, 6, 2, 8]),
  },
  "A rook in a maze": {
    piece: "rook",
    board: "12x12",
    target: "g7",
    walls: blocks(
      [1, 0, 1, 10],
      [1, 10, 10, 1],
      [10, 1, 1, 9],
      [3, 1, 7, 1],
      [3, 2, 1, 7],
      [4, 8, 5, 1],
      [8, 3, 1, 5],
      [5, 3, 3, 1],
    ),
  },
  "A king goes round a marsh": {
    piece: "king",
    board: "12x12",
    start: "b2",
    target: "k11",
    costs: blocks([3, 3, 6, 6]).replaceAll(/\S+/g, "$&*5"),
  },
  "A bishop on a narrow board": { piece: "bishop", board: "16x4", target: "p2" },
  "A bishop on a cylinder": { piece: "bishop", start: "b2", target: "f6", walls: "d4", wrap: "x" },
  "A zebra on 100×100": {
    piece: "zebra",
    board: "100x100",
    start: "k11",
    target: "cm91",
    walls: blocks([30, 0, 4, 65], [62, 35, 4, 65]),
  },
  "A million squares": { board: "1000x1000", start: "500,500", target: "930,740" },
  "A side of 10¹⁸ squares": { board: `1${"0".repeat(18)}`, target: `${"9".repeat(18)},${"7".repeat(18)}` },
};
