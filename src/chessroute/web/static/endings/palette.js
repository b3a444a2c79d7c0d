// The men and the tools for setting up. One is chosen, and a man can also be dragged onto the board.

import { element, radioLabel, radios, setIcon } from "../shared/dom.js";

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
  #check;
  #shown = "";

  /** The actions are `choose()`, and `drop(symbol, point)` with a point of the window. */
  constructor(holder, actions) {
    this.#holder = holder;
    this.#actions = actions;
    this.#check = radios(holder, (tool) => this.choose(tool));
  }

  choose(tool) {
    this.tool = tool;
    this.#check(tool);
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
      ...["white", "black"].map((color) => element("div", "men", ...menOf(color))),
      element("div", "segments", ...tools.map(toolButton)),
    );
    const isOffered = tools.includes(this.tool) || men.some((man) => man.symbol === this.tool);
    this.choose(isOffered ? this.tool : "move");
  }

  #manButton({ symbol, name, art }) {
    const label = radioLabel("palette", symbol, name, element("img", { src: art, alt: "" }));
    label.addEventListener("pointerdown", (event) => event.button === 0 && this.#carry(event, symbol, art));
    // As on the board: a quick drag must not end in a fling, which would swallow the next tap.
    label.addEventListener("touchmove", (event) => event.cancelable && event.preventDefault());
    return label;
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

function toolButton(tool) {
  const [name, icon] = TOOLS[tool];
  const label = radioLabel("palette", tool, name, name);
  setIcon(label, icon);
  return label;
}
