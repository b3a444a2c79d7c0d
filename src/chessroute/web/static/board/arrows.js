// Ways across the board, as arrows with numbered stops, or as one line where the squares are small.

import { svgElement } from "../shared/dom.js";

const LEAST_FOR_ARROWS = 15;

/** A way has `steps`, each a start and a target; a `tone`, which is a class; and may be `numbered` or `thin`. */
export function drawWays(layer, camera, ways) {
  const groups = ways.map((way) => {
    const shapes = camera.scale < LEAST_FOR_ARROWS ? line(camera, way) : arrows(camera, way);
    return svgElement("g", { class: `way ${way.tone}` }, ...shapes);
  });
  layer.replaceChildren(...groups);
}

function line(camera, { steps }) {
  const squares = steps.length ? [steps[0].start, ...steps.map((step) => step.target)] : [];
  const points = squares.map((square) => camera.centreOf(square)).join(" ");
  return ["halo", "line"].map((kind) => svgElement("polyline", { class: kind, points }));
}

function arrows(camera, { steps, numbered, thin }) {
  const { scale } = camera;
  const radius = Math.min(Math.max(scale * 0.2, 9.5), scale * 0.42);
  const [shafts, stops] = [[], []];
  steps.forEach(({ start, target }, index) => {
    const [from, to] = [camera.centreOf(start), camera.centreOf(target)];
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    if (!camera.shows(to, length + scale)) return;
    const leaving = index ? radius * Boolean(numbered) : Math.min(scale * 0.36, length / 3);
    shafts.push(
      arrow(
        from,
        to,
        leaving,
        length - (numbered ? radius : 0),
        Math.max(scale * (thin ? 0.075 : 0.12), 3.5),
      ),
    );
    if (numbered) stops.push(stop(to, radius, index + 1));
  });
  return [...shafts, ...stops];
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
