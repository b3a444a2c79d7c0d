// The board as a picture file. It is made by the code that draws the screen, with the screen's own styles.

import { element, svgElement } from "../shared/dom.js";
import { fetchText } from "../shared/server.js";
import { drawWays } from "./arrows.js";
import { Ground, colourer } from "./ground.js";
import { FONT, labelsOf } from "./lettering.js";
import { LEAST_TOKEN, tokenCentre } from "./tokens.js";

const MARGIN = 16;
const TITLE_ROOM = 30;
const TITLE_SIZE = 19;
/** More squares than this are an image of one pixel each. */
const MOST_SHAPES = 64 * 64;
const PNG_WIDTH = 2200;
const PAINT = ["fill", "stroke", "stroke-width", "stroke-linejoin", "stroke-linecap", "opacity"];
const TYPE = ["font-weight", "text-anchor"];

/** What the camera sees of the scene, as an SVG file. Of the marks it draws targets and options. */
export async function boardSvg(camera, scene, title) {
  const [width, height] = [scene.width, scene.height].map((n) => Math.min(n * camera.scale, camera.side));
  const viewBox = [Math.max(camera.left, 0), Math.max(camera.top, 0), width, height].join(" ");
  const board = svgElement(
    "svg",
    { x: MARGIN, y: MARGIN + TITLE_ROOM, width, height, viewBox },
    ground(camera, scene),
    ...labelsOf(camera, scene).map(label),
    ...scene.marks.map((mark) => MARKS[mark.kind](camera, mark.square)),
    ways(camera, scene.ways),
    ...(await Promise.all(scene.men.map((each) => man(camera, each)))),
  );
  const whole = {
    width: Math.ceil(camera.side + 2 * MARGIN),
    height: Math.ceil(height + 2 * MARGIN + TITLE_ROOM),
  };
  // A letter is at most about 0.6 as wide as it is tall.
  const size = Math.min(TITLE_SIZE, (1.6 * camera.side) / title.length);
  const picture = svgElement(
    "svg",
    {
      ...whole,
      viewBox: `0 0 ${whole.width} ${whole.height}`,
      "font-family": FONT,
      role: "img",
      "aria-label": title,
    },
    svgElement("rect", { ...whole, fill: "#fff" }),
    label({ text: title, size, ink: "#2f2d2a", point: [MARGIN, MARGIN + TITLE_SIZE], anchor: "start" }),
    board,
  );
  return new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" });
}

export async function pngOf(svg) {
  const image = element("img", { src: URL.createObjectURL(svg) });
  await image.decode();
  const canvas = element("canvas", { width: PNG_WIDTH, height: (PNG_WIDTH * image.height) / image.width });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

function ground(camera, scene) {
  const { left, top, scale } = camera;
  const { columns, rows } = camera.window;
  const group = svgElement("g", { transform: `translate(${left} ${top}) scale(${scale})` });
  if (columns * rows > MOST_SHAPES) {
    const pixels = new Ground();
    pixels.draw(camera, scene);
    const { width, height } = scene;
    const sharp = { "image-rendering": "optimizeSpeed", style: "image-rendering: pixelated" };
    group.append(svgElement("image", { width, height, href: pixels.canvas.toDataURL(), ...sharp }));
    return group;
  }
  const colourOf = colourer(scene, scale);
  for (const square of camera.squaresInSight()) {
    const [x, y] = camera.turned(square);
    const fill = `rgb(${new Uint8ClampedArray(colourOf(...square))})`;
    group.append(svgElement("rect", { x, y, width: 1, height: 1, fill, "shape-rendering": "crispEdges" }));
  }
  return group;
}

function label({ text, size, ink, point: [x, y], anchor }) {
  return svgElement(
    "text",
    { x, y, fill: ink, "font-size": size, "font-weight": 600, "text-anchor": anchor },
    text,
  );
}

/** The box of a token, less a `share` of its side at each edge. */
function tokenBox(camera, square, share = 0) {
  const side = Math.max(camera.scale, LEAST_TOKEN) * (1 - 2 * share);
  const [x, y] = tokenCentre(camera, square).map((at) => at - side / 2);
  return { x, y, width: side, height: side };
}

// On the screen these two are drawn by board.css.
const MARKS = {
  target(camera, square) {
    const box = tokenBox(camera, square, 0.07 + 2 / Math.max(camera.scale, LEAST_TOKEN));
    const frame = (paint) => svgElement("rect", { ...box, rx: box.width * 0.16, ...paint });
    return svgElement(
      "g",
      {},
      frame({ fill: "rgba(60, 200, 100, 0.3)", stroke: "rgba(255, 255, 255, 0.9)", "stroke-width": 7 }),
      frame({ fill: "none", stroke: "#1c9c45", "stroke-width": 4 }),
    );
  },
  option(camera, square) {
    const [cx, cy] = camera.centreOf(square);
    return svgElement("circle", { cx, cy, r: camera.scale * 0.15, fill: "rgba(20, 85, 30, 0.55)" });
  },
};

/** The arrows are put on the page for an instant, to learn their styles, as a file has no style sheet. */
function ways(camera, list) {
  const layer = document.body.appendChild(svgElement("svg"));
  drawWays(layer, camera, list);
  for (const shape of layer.querySelectorAll("polygon, polyline, circle, text")) {
    const style = getComputedStyle(shape);
    for (const name of shape.matches("text") ? [...PAINT, ...TYPE] : PAINT)
      shape.setAttribute(name, style.getPropertyValue(name));
  }
  layer.remove();
  return svgElement("g", {}, ...layer.children);
}

async function man(camera, { art, square }) {
  const { documentElement: picture } = new DOMParser().parseFromString(await fetchText(art), "image/svg+xml");
  for (const [name, value] of Object.entries(tokenBox(camera, square))) picture.setAttribute(name, value);
  return picture;
}
