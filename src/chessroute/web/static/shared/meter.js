// How far a long call has got: the task's name, a bar, and perhaps a button that stops it.

import { element } from "./dom.js";
import { sentence } from "./words.js";

/** It fills `holder`, which is hidden unless a call is taking long. */
export class Meter {
  #holder;
  #task = element("span", { className: "note", role: "status" });
  #bar = element("progress", { ariaLabel: "Progress" });

  constructor(holder, stop = null) {
    this.#holder = holder;
    holder.classList.add("meter");
    holder.append(this.#task, this.#bar, ...(stop ? [element("button", { onclick: stop }, "Stop")] : []));
    this.hide();
  }

  /** To be passed to `ask`, as its `onProgress`. */
  show = ({ task = "working", progress }) => {
    const words = `${sentence(task).slice(0, -1)}…`;
    if (this.#task.textContent !== words) this.#task.textContent = words;
    if (progress === null) this.#bar.removeAttribute("value");
    else this.#bar.value = progress;
    this.#holder.hidden = false;
  };

  hide() {
    this.#holder.hidden = true;
  }
}
