// The writing on the squares: distances, costs and coordinates, where there is room for them.

import { fileLetters, hasLetters } from "../shared/squares.js";
import { colourer, distanceAt } from "./ground.js";

export const FONT = '"Source Sans Pro", sans-serif';
const LEAST_FOR_NUMBERS = 17;
const LEAST_FOR_COORDINATES = 28;

/** Each label has its `text`, `size` and `ink`, and a `point` on its baseline, at its "start", "middle" or "end". */
export function labelsOf(camera, scene) {
  const colourOf = colourer(scene, camera.scale);
  const labels = [
    ...(scene.heat && camera.scale >= LEAST_FOR_NUMBERS ? distances(camera, scene) : []),
    ...(scene.costs && camera.scale >= LEAST_FOR_COORDINATES ? costs(camera, scene) : []),
    ...(camera.scale >= LEAST_FOR_COORDINATES ? coordinates(camera) : []),
  ];
  return labels.map((label) => {
    const [red, green, blue] = colourOf(...label.square);
    const isDeep = 0.3 * red + 0.59 * green + 0.11 * blue < 146;
    return { ...label, ink: isDeep ? "rgba(255, 255, 255, 0.88)" : "rgba(32, 32, 28, 0.68)" };
  });
}

export function drawLettering(canvas, camera, scene) {
  const labels = labelsOf(camera, scene);
  canvas.hidden = !labels.length;
  if (canvas.hidden) return;
  const pixels = Math.round(camera.side * devicePixelRatio);
  Object.assign(canvas, { width: pixels, height: pixels });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  context.scale(pixels / camera.side, pixels / camera.side);
  let lastSize = null;
  for (const { text, size, ink, point, anchor } of labels) {
    if (size !== lastSize) context.font = `600 ${(lastSize = size)}px ${FONT}`;
    Object.assign(context, { fillStyle: ink, textAlign: anchor === "middle" ? "center" : anchor });
    context.fillText(text, ...point);
  }
}

/** In the top right corner of each square that has one painted on it. */
function* costs(camera, scene) {
  const size = Math.max(camera.scale * 0.2, 10);
  for (const square of camera.squaresInSight()) {
    const [at, [x, y]] = [square[1] * scene.width + square[0], camera.centreOf(square)];
    const point = [x + camera.scale / 2 - 2, y - camera.scale / 2 + size];
    if (scene.costs[at] && !scene.walls?.[at]) yield { square, text: `×${scene.costs[at]}`, size, anchor: "end", point };
  }
}

function* distances(camera, scene) {
  const digits = String(scene.heat.farthest).length;
  const size = Math.min(Math.max(camera.scale * 0.28, 12), (camera.scale * 1.5) / digits);
  if (size < 9) return;
  for (const square of camera.squaresInSight()) {
    const [moves, [x, y]] = [distanceAt(scene, ...square), camera.centreOf(square)];
    if (moves > 0) yield { square, text: moves, size, anchor: "middle", point: [x, y + size * 0.3] };
  }
}

/** Along the edges of what can be seen. */
function* coordinates(camera) {
  const { column, row, columns, rows } = camera.window;
  const { left, top, scale, side } = camera;
  const size = Math.min(Math.max(scale * 0.16, 9), 13);
  const isLettered = hasLetters(camera.width);
  for (let each = row; each < row + rows; each++) {
    const square = camera.turned([column, each]);
    const point = [Math.max(left, 0) + 3, top + each * scale + 3 + size * 0.75];
    yield { square, text: square[1] + isLettered, size, anchor: "start", point };
  }
  for (let each = column; each < column + columns; each++) {
    const square = camera.turned([each, row + rows - 1]);
    const point = [left + (each + 1) * scale - 3, Math.min(top + camera.height * scale, side) - 1 - size / 4];
    yield { square, text: isLettered ? fileLetters(square[0]) : square[0], size, anchor: "end", point };
  }
}
