// The men and the tools for setting up. One is chosen, and a man can also be dragged onto the board.

import { element, setIcon } from "../shared/dom.js";

const SLOP = 8;
const TOOLS = {
  move: ["Move", "start"],
  remove: ["Remove", "close"],
  hole: ["Hole", "wall"],
  traveller: ["Traveller", "play"],
  target: ["Target", "target"],
};

export class Palette {
  /** A man's symbol, or a key of `TOOLS`. */
  tool = "move";
  #holder;
  #actions;
  #shown = "";

  /** The actions are `choose()`, and `drop(symbol, point)` with a point of the window. */
  constructor(holder, actions) {
    this.#holder = holder;
    this.#actions = actions;
    holder.addEventListener("change", ({ target }) => this.choose(target.value));
  }

  choose(tool) {
    this.tool = tool;
    for (const input of this.#holder.querySelectorAll("input")) input.checked = input.value === tool;
    this.#actions.choose();
  }

  /** `hasTarget` says that the goal is a square, which takes two more tools. */
  show(men, hasTarget) {
    const key = JSON.stringify([men, hasTarget]);
    if (key === this.#shown) return;
    this.#shown = key;
    const tools = Object.keys(TOOLS).slice(0, hasTarget ? undefined : -2);
    const menOf = (color) => men.filter((man) => man.color === color).map((man) => this.#manButton(man));
    this.#holder.replaceChildren(
      ...["white", "black"].map((color) => element("div", { className: "men" }, ...menOf(color))),
      element("div", { className: "segments" }, ...tools.map(toolButton)),
    );
    const isOffered = tools.includes(this.tool) || men.some((man) => man.symbol === this.tool);
    this.choose(isOffered ? this.tool : "move");
  }

  #manButton({ symbol, name, art }) {
    const input = radio(symbol, name);
    input.addEventListener("pointerdown", (event) => event.button === 0 && this.#carry(event, symbol, art));
    // As on the board: a quick drag must not end in a fling, which would swallow the next tap.
    input.addEventListener("touchmove", (event) => event.cancelable && event.preventDefault());
    return element("label", { title: name }, input, element("img", { src: art, alt: "" }));
  }

  #carry({ pointerId, clientX, clientY }, symbol, art) {
    const ghost = element("img", { src: art, alt: "", className: "carried" });
    const stop = new AbortController();
    const listen = (type, action) =>
      addEventListener(type, (event) => event.pointerId === pointerId && action(event), {
        signal: stop.signal,
      });
    listen("pointermove", ({ clientX: x, clientY: y }) => {
      if (Math.hypot(x - clientX, y - clientY) > SLOP) document.body.append(ghost);
      Object.assign(ghost.style, { left: `${x}px`, top: `${y}px` });
    });
    for (const type of ["pointerup", "pointercancel"]) {
      listen(type, ({ clientX: x, clientY: y }) => {
        if (type === "pointerup" && ghost.isConnected) this.#actions.drop(symbol, [x, y]);
        ghost.remove();
        stop.abort();
      });
    }
  }
}

function radio(value, ariaLabel) {
  return element("input", { type: "radio", name: "palette", value, ariaLabel });
}

function toolButton(tool) {
  const [name, icon] = TOOLS[tool];
  const label = element("label", {}, radio(tool, name), name);
  setIcon(label, icon);
  return label;
}
