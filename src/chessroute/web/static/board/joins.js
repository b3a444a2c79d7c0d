// A board whose edges are joined: the marks along those edges, and ways that run off one and on at the other.

import { svgElement } from "../shared/dom.js";

/** @import { Camera } from "./camera.js" */

const DASHES = { stroke: "#9c3f86", "stroke-width": 6, "stroke-dasharray": "8 12" };

/** @param {Camera} camera */
function boundsOf({ left, top, scale, width, height }) {
  return { x: left, y: top, width: width * scale, height: height * scale };
}

/**
 * The shapes, cut off at the board's edges, over a dashed line along each edge that is joined.
 * @param {Camera} camera
 * @param {string} wrap "x", "y" or "both"
 * @param {SVGElement[]} shapes
 */
export function withinJoins(camera, wrap, shapes) {
  const bounds = boundsOf(camera);
  const [left, top] = [bounds.x, bounds.y];
  const [right, bottom] = [left + bounds.width, top + bounds.height];
  const edges = [
    ...(wrap === "y" ? [] : [left, right].map((x) => `${x},${top} ${x},${bottom}`)),
    ...(wrap === "x" ? [] : [top, bottom].map((y) => `${left},${y} ${right},${y}`)),
  ];
  const lines = edges.map((points) => svgElement("polyline", { points, ...DASHES }));
  return svgElement("svg", { ...bounds, viewBox: Object.values(bounds).join(" ") }, ...lines, ...shapes);
}
