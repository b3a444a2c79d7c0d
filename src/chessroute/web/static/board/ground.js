// The squares' colours: checks, walls, costs and distances. Each square is one pixel of a canvas that CSS stretches.

import { element } from "../shared/dom.js";
import { heatColour } from "./heat.js";

const SHADES = 256;
/** Pixels a square, below which checks would only be noise. */
const LEAST_FOR_CHECKS = 5;

// Each is a colour for the dark squares, and one for the light.
const shaded = (colour) => [colour.map((part) => part * 0.94), colour];
const CHECKS = [
  [181, 136, 99],
  [240, 217, 181],
];
const PLAIN = shaded([226, 200, 163]);
const WALL = [
  [62, 64, 71],
  [71, 73, 81],
];
/** Light enough that a dear square, however deep its heat, never passes for a wall. */
const MUD = [172, 84, 12];
const NEWEST_WAVE = shaded([255, 214, 92]);
const HEAT = Array.from({ length: SHADES }, (_, shade) => shaded(heatColour(shade / (SHADES - 1))));

/** The distance that the scene shows on a square, or -1. */
export function distanceAt({ heat, width }, x, y) {
  const moves = heat ? heat.cells[y * width + x] : -1;
  return moves > (heat?.wave ?? Infinity) ? -1 : moves;
}

/** A function from x and y to red, green and blue. */
export function colourer(scene, scale) {
  const { heat, walls, costs, width } = scene;
  const isChecked = scale >= LEAST_FOR_CHECKS;
  const shadesAMove = (SHADES - 1) / heat?.span;
  return (x, y) => {
    const side = isChecked ? (x + y) % 2 : 1;
    if (walls?.[y * width + x]) return WALL[side];
    const moves = distanceAt(scene, x, y);
    // Dark checks would pass for dear squares.
    const bare = isChecked && !costs ? CHECKS : PLAIN;
    const colour = (moves < 0 ? bare : moves === heat.wave ? NEWEST_WAVE : HEAT[Math.round(moves * shadesAMove)])[side];
    return costs?.[y * width + x] ? muddied(colour, costs[y * width + x]) : colour;
  };
}

/** The dearer, the browner: a third at a cost of 2, and never more than three quarters. */
function muddied(colour, cost) {
  const share = (0.75 * cost) / (cost + 2.5);
  return colour.map((part, index) => part + (MUD[index] - part) * share);
}

export class Ground {
  canvas = element("canvas", "ground");
  #painted = [];

  /** Panning and zooming only move the canvas. Its pixels change only with what they show. */
  draw(camera, scene) {
    const { left, top, scale, width, height, flipped } = camera;
    const { walls, costs, heat } = scene;
    const inputs = [width, height, flipped, scale >= LEAST_FOR_CHECKS, walls, costs, heat?.cells, heat?.wave];
    if (inputs.some((input, index) => input !== this.#painted[index]))
      this.#paint(camera, colourer(scene, scale));
    this.#painted = inputs;
    Object.assign(this.canvas.style, {
      left: `${left}px`,
      top: `${top}px`,
      width: `${width * scale}px`,
      height: `${height * scale}px`,
      imageRendering: scale * devicePixelRatio < 1 ? "auto" : "pixelated",
    });
  }

  #paint({ width, height, flipped }, colourOf) {
    const image = new ImageData(width, height);
    const { data } = image;
    for (let row = 0, at = 0; row < height; row++) {
      for (let column = 0; column < width; column++) {
        const colour = flipped ? colourOf(width - 1 - column, row) : colourOf(column, height - 1 - row);
        data[at++] = colour[0];
        data[at++] = colour[1];
        data[at++] = colour[2];
        data[at++] = 255;
      }
    }
    Object.assign(this.canvas, { width, height });
    this.canvas.getContext("2d", { willReadFrequently: true }).putImageData(image, 0, 0);
  }
}
