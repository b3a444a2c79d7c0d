// The writing on the squares: distances and coordinates, where there is room for them.

import { fileLetters, hasLetters } from "../shared/squares.js";
import { colourer, distanceAt } from "./ground.js";

const LEAST_FOR_NUMBERS = 17;
const LEAST_FOR_COORDINATES = 28;

export function drawLettering(canvas, camera, scene) {
  canvas.hidden = camera.scale < LEAST_FOR_NUMBERS;
  if (canvas.hidden) return;
  const pixels = Math.round(camera.side * devicePixelRatio);
  Object.assign(canvas, { width: pixels, height: pixels });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  context.scale(pixels / camera.side, pixels / camera.side);
  const colourOf = colourer(scene, camera.scale);
  const write = (square, text, [x, y]) => {
    const [red, green, blue] = colourOf(...square);
    const isDeep = 0.3 * red + 0.59 * green + 0.11 * blue < 146;
    context.fillStyle = isDeep ? "rgb(255 255 255 / 0.88)" : "rgb(32 32 28 / 0.68)";
    context.fillText(text, x, y);
  };
  if (scene.heat) writeDistances(context, camera, scene, write);
  if (camera.scale >= LEAST_FOR_COORDINATES) writeCoordinates(context, camera, write);
}

function setFont(context, size, textAlign, textBaseline) {
  Object.assign(context, { font: `600 ${size}px "Source Sans Pro", sans-serif`, textAlign, textBaseline });
}

function writeDistances(context, camera, scene, write) {
  const { column, row, columns, rows } = camera.window;
  const digits = String(scene.heat.farthest).length;
  const size = Math.min(Math.max(camera.scale * 0.28, 12), (camera.scale * 1.5) / digits);
  if (size < 9) return;
  setFont(context, size, "center", "middle");
  for (let index = 0; index < columns * rows; index++) {
    const square = camera.turned([column + (index % columns), row + Math.floor(index / columns)]);
    const moves = distanceAt(scene, ...square);
    if (moves > 0) write(square, moves, camera.centreOf(square));
  }
}

/** Along the edges of what can be seen. Past file zz a square is named by numbers, which count from 0. */
function writeCoordinates(context, camera, write) {
  const { column, row, columns, rows } = camera.window;
  const { left, top, scale, side } = camera;
  const size = Math.min(Math.max(scale * 0.16, 9), 13);
  setFont(context, size, "left", "top");
  for (let each = row; each < row + rows; each++) {
    const square = camera.turned([column, each]);
    write(square, square[1] + hasLetters(square[0]), [Math.max(left, 0) + 3, top + each * scale + 3]);
  }
  setFont(context, size, "right", "bottom");
  for (let each = column; each < column + columns; each++) {
    const square = camera.turned([each, row + rows - 1]);
    const name = hasLetters(square[0]) ? fileLetters(square[0]) : square[0];
    write(square, name, [left + (each + 1) * scale - 3, Math.min(top + camera.height * scale, side) - 1]);
  }
}
