// Ways across the board, as arrows with numbered stops, or as one line where the squares are small.

import { svgElement } from "../shared/dom.js";
import { sameSquare } from "../shared/squares.js";
import { withinJoins } from "./joins.js";

const LEAST_FOR_ARROWS = 15;

/**
 * A way has `steps`, each a start and a target; a `tone`, which is a class; and may be `numbered` or `thin`.
 * With a `wrap`, a step across a join has `stretches`: copies of itself, each of which is partly on the board.
 * A step's `ghost` is the picture of a man, who is drawn faintly on its target.
 */
export function drawWays(layer, camera, ways, men = []) {
  const groups = ways.map((way) => {
    const shapes = camera.scale < LEAST_FOR_ARROWS ? line(camera, way) : arrows(camera, way, men);
    const shown = way.wrap ? [withinJoins(camera, way.wrap, shapes)] : shapes;
    return svgElement("g", { class: `way ${way.tone}` }, ...shown);
  });
  layer.replaceChildren(...groups);
}

function line(camera, { steps }) {
  const lines = [steps.length ? [steps[0].start] : []];
  for (const { target, stretches } of steps) {
    lines.at(-1).push(stretches?.[0][1] ?? target);
    if (stretches) lines.push(...stretches.slice(1).map((ends) => [...ends]));
  }
  const points = lines.map((squares) => squares.map((square) => camera.centreOf(square)).join(" "));
  return ["halo", "line"].flatMap((kind) =>
    points.map((each) => svgElement("polyline", { class: kind, points: each })),
  );
}

function arrows(camera, { steps, numbered, thin }, men) {
  const { scale } = camera;
  const radius = Math.min(Math.max(scale * 0.2, 9.5), scale * 0.42);
  const [shafts, stops] = [[], []];
  const width = Math.max(scale * (thin ? 0.075 : 0.12), 3.5);
  steps.forEach(({ start, target, stretches, ghost }, index) => {
    for (const ends of stretches ?? [[start, target]]) {
      const [from, to] = ends.map((square) => camera.centreOf(square));
      const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
      const leaving = index ? radius * Boolean(numbered) : Math.min(scale * 0.36, length / 3);
      if (length && camera.shows(to, length + scale))
        shafts.push(arrow(from, to, leaving, length - (numbered || ghost ? radius : 0), width));
    }
    const centre = camera.centreOf(target);
    const isTaken = ghost && men.some(({ square }) => sameSquare(square, target));
    if (ghost) shafts.unshift(ghostAt(centre, scale, ghost, isTaken));
    if (numbered && camera.shows(centre, scale)) stops.push(stop(centre, radius, index + 1));
  });
  return [...shafts, ...stops];
}

/** On a square where another man still stands, it is small and in the corner. */
function ghostAt([x, y], scale, href, isTaken) {
  const [size, opacity] = isTaken ? [scale * 0.5, 0.85] : [scale, 0.45];
  return svgElement("image", { href, x: x + scale / 2 - size, y: y - scale / 2, width: size, height: size, opacity });
}

/** From `tail` to `tip`, which are distances along the way from one point to the other. */
function arrow([x, y], to, tail, tip, width) {
  const head = Math.min(width * 2.2, (tip - tail) * 0.8);
  const upper = [
    [tail, width / 2],
    [tip - head, width / 2],
    [tip - head, Math.max(head * 0.65, width / 2)],
  ];
  const points = [...upper, [tip, 0], ...upper.map(([along, across]) => [along, -across]).reverse()].join(
    " ",
  );
  const degrees = (Math.atan2(to[1] - y, to[0] - x) * 180) / Math.PI;
  return svgElement("polygon", { points, transform: `translate(${x} ${y}) rotate(${degrees})` });
}

function stop([x, y], radius, number) {
  const size = radius * Math.min(1.35, 3.2 / String(number).length);
  return svgElement(
    "g",
    { transform: `translate(${x} ${y})` },
    svgElement("circle", { r: radius }),
    svgElement("text", { "font-size": size, y: size / 3 }, number),
  );
}
