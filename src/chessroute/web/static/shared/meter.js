// How far a long call has got: the task's name, a bar, and perhaps a button that stops it.

import { element, say } from "./dom.js";
import { plural, sentence } from "./words.js";

/** A task's pace is judged only once it has been watched for so long. */
const SECONDS_TO_JUDGE = 5;

/** It fills `holder`, which is hidden unless a call is taking long. */
export class Meter {
  #holder;
  #task = element("span", { className: "note", role: "status" });
  #bar = element("progress", { ariaLabel: "Progress" });
  /** When the task in hand was first measured, and how far it had got then. */
  #first = null;

  constructor(holder, stop = null) {
    this.#holder = holder;
    holder.classList.add("meter");
    holder.append(this.#task, this.#bar, ...(stop ? [element("button", { onclick: stop }, "Stop")] : []));
    this.hide();
  }

  /** To be passed to `ask`, as its `onProgress`. */
  show = ({ task = "working", progress }) => {
    say(this.#task, `${sentence(task).slice(0, -1)}…${this.#timeLeft(task, progress)}`);
    if (progress === null) this.#bar.removeAttribute("value");
    else this.#bar.value = progress;
    this.#holder.hidden = false;
  };

  hide() {
    this.#holder.hidden = true;
    this.#first = null;
  }

  /** In words, if it is a minute or more: enough to decide whether to wait. */
  #timeLeft(task, progress) {
    if (progress === null) return "";
    const now = performance.now() / 1000;
    if (this.#first?.task !== task || progress < this.#first.progress) this.#first = { task, progress, now };
    const [seconds, done] = [now - this.#first.now, progress - this.#first.progress];
    if (seconds < SECONDS_TO_JUDGE || !done) return "";
    const minutes = ((1 - progress) * seconds) / done / 60;
    return minutes < 1 ? "" : ` about ${plural(Number(Math.round(minutes).toPrecision(1)), "minute")} left`;
  }
}
