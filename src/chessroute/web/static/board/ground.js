// The squares, on a canvas: their colours, walls, distances and coordinates.

import { fileLetters, hasLetters } from "../shared/squares.js";
import { heatColour } from "./heat.js";

const DARK = [181, 136, 99];
const LIGHT = [240, 217, 181];
const PLAIN = [226, 200, 163];
const DARK_WALL = [62, 64, 71];
const WALL = [71, 73, 81];
const NEWEST_WAVE = [255, 190, 70];
const SHADES = 256;
// Pixels a square, below which these would only be noise.
const LEAST_FOR_CHECKS = 5;
const LEAST_FOR_NUMBERS = 17;
const LEAST_FOR_COORDINATES = 28;

const HEAT = Array.from({ length: SHADES }, (_, shade) => heatColour(shade / (SHADES - 1)));
const DARK_HEAT = HEAT.map((colour) => colour.map((part) => part * 0.94));

/** The distance that the scene shows on a square, or -1. */
export function distanceAt({ heat, width }, [x, y]) {
  const moves = heat ? heat.cells[y * width + x] : -1;
  return moves > (heat?.wave ?? Infinity) ? -1 : moves;
}

function colourer(scene, scale) {
  const { heat, walls, width } = scene;
  const isChecked = scale >= LEAST_FOR_CHECKS;
  const shadesAMove = (SHADES - 1) / heat?.span;
  return (square) => {
    const isDark = isChecked && (square[0] + square[1]) % 2 === 0;
    if (walls?.[square[1] * width + square[0]]) return isDark ? DARK_WALL : WALL;
    const moves = distanceAt(scene, square);
    if (moves < 0) return isDark ? DARK : isChecked ? LIGHT : PLAIN;
    return moves === heat.wave ? NEWEST_WAVE : (isDark ? DARK_HEAT : HEAT)[Math.round(moves * shadesAMove)];
  };
}

function isDeep([red, green, blue]) {
  return 0.3 * red + 0.59 * green + 0.11 * blue < 146;
}

export function drawGround(canvas, camera, scene) {
  const pixels = Math.round(camera.side * devicePixelRatio);
  Object.assign(canvas, { width: pixels, height: pixels });
  const context = canvas.getContext("2d");
  context.scale(pixels / camera.side, pixels / camera.side);
  const colourOf = colourer(scene, camera.scale);
  drawSquares(context, camera, colourOf);
  if (scene.heat && camera.scale >= LEAST_FOR_NUMBERS) drawDistances(context, camera, scene, colourOf);
  if (camera.scale >= LEAST_FOR_COORDINATES) drawCoordinates(context, camera, colourOf);
}

function forEachShown(camera, visit) {
  const { column, row, columns, rows } = camera.window;
  for (let down = 0; down < rows; down++) {
    for (let across = 0; across < columns; across++) visit(camera.turned([column + across, row + down]));
  }
}

/** One pixel for each square, stretched, so that a million squares cost one drawing. */
function drawSquares(context, camera, colourOf) {
  const { column, row, columns, rows } = camera.window;
  const image = new ImageData(columns, rows);
  const { data } = image;
  let at = 0;
  forEachShown(camera, (square) => {
    const colour = colourOf(square);
    data[at++] = colour[0];
    data[at++] = colour[1];
    data[at++] = colour[2];
    data[at++] = 255;
  });
  const small = new OffscreenCanvas(columns, rows);
  small.getContext("2d").putImageData(image, 0, 0);
  const { left, top, scale } = camera;
  context.imageSmoothingEnabled = scale * devicePixelRatio < 1;
  context.drawImage(small, left + column * scale, top + row * scale, columns * scale, rows * scale);
}

function setFont(context, size, textAlign, textBaseline) {
  Object.assign(context, { font: `600 ${size}px "Source Sans Pro", sans-serif`, textAlign, textBaseline });
}

function drawDistances(context, camera, scene, colourOf) {
  const digits = String(scene.heat.farthest).length;
  const size = Math.min(Math.max(camera.scale * 0.28, 12), (camera.scale * 1.5) / digits);
  if (size < 9) return;
  setFont(context, size, "center", "middle");
  forEachShown(camera, (square) => {
    const moves = distanceAt(scene, square);
    if (moves <= 0) return;
    context.fillStyle = isDeep(colourOf(square)) ? "rgb(255 255 255 / 0.85)" : "rgb(20 40 50 / 0.66)";
    context.fillText(moves, ...camera.centreOf(square));
  });
}

/** Along the edges of what can be seen. Past file zz a square is named by numbers, which count from 0. */
function drawCoordinates(context, camera, colourOf) {
  const { column, row, columns, rows } = camera.window;
  const { left, top, scale, side } = camera;
  const size = Math.min(Math.max(scale * 0.16, 9), 13);
  const write = (square, text, x, y) => {
    context.fillStyle = isDeep(colourOf(square)) ? "rgb(255 246 228 / 0.9)" : "rgb(70 48 28 / 0.75)";
    context.fillText(text, x, y);
  };
  setFont(context, size, "left", "top");
  for (let each = row; each < row + rows; each++) {
    const square = camera.turned([column, each]);
    write(square, square[1] + hasLetters(square[0]), Math.max(left, 0) + 3, top + each * scale + 3);
  }
  setFont(context, size, "right", "bottom");
  for (let each = column; each < column + columns; each++) {
    const square = camera.turned([each, row + rows - 1]);
    const name = hasLetters(square[0]) ? fileLetters(square[0]) : square[0];
    write(square, name, left + (each + 1) * scale - 3, Math.min(top + camera.height * scale, side) - 1);
  }
}
