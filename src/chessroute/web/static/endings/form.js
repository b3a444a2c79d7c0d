// The menus and the fields that choose an ending. What the server cannot read changes nothing.

import { Field } from "../play/field.js";
import { dragEnded, offerActions } from "../play/presses.js";
import { addOptions, element, say } from "../shared/dom.js";
import { attempt } from "../shared/problem.js";
import { ask, Channel } from "../shared/server.js";
import { sentence } from "../shared/words.js";
import { DEFAULTS, startingFrom } from "./link.js";

const CLASSIC_KEYS = ["position", "goal", "define", "start", "target"];

const setupIn = ({ position, define }) => ({ position, define });

export class Form {
  #parts;
  #address;
  #actions;
  #classics;
  #channel;
  #text;
  #size;
  #define;

  /** The actions are `frame()`, `begin(what, fields)` for a new first position, and `choose(tool)`. */
  constructor(parts, address, choices, presses, actions) {
    this.#channel = new Channel({ presses });
    this.#parts = parts;
    this.#address = address;
    this.#actions = actions;
    this.#classics = Object.values(choices.endings).flat();
    for (const [label, classics] of Object.entries(choices.endings)) {
      const group = parts.classics.appendChild(element("optgroup", { label }));
      addOptions(group, classics.map(({ name }) => name));
    }
    addOptions(parts.fairies, choices.pieces.filter((piece) => !choices.orthodox.includes(piece)));
    const vary = (what, change) => presses.add(() => this.#vary(what, change));
    this.#text = new Field(parts.text, (text) => presses.add(() => this.#load(text)));
    this.#size = new Field(parts.size, (size) => vary("changing the board", { size }));
    this.#define = new Field(parts.define, (define) => vary("changing the fairy men", { define }));
    parts.classics.onchange = () => {
      presses.clear();
      this.#openClassic();
    };
    parts.goal.onchange = ({ target: { value } }) => presses.add(() => this.#changeGoal(value));
    offerActions(parts, { load: () => this.#text.send() });
    parts.text.addEventListener("input", () => this.#markUnloaded());
    parts.fairies.onchange = () => {
      vary("adding a fairy man", { add: parts.fairies.value });
      parts.fairies.value = "";
    };
  }

  /** The classic that the play began from, if it is one. */
  get classic() {
    const { state } = this.#address;
    return this.#classics.find((classic) => CLASSIC_KEYS.every((key) => classic[key] === state[key]));
  }

  cancel() {
    this.#channel.cancel();
  }

  show(frame) {
    const [parts, { state }] = [this.#parts, this.#address];
    parts.classics.value = this.classic?.name ?? "";
    parts.goal.value = state.goal;
    this.#text.write(startingFrom(frame).position);
    this.#size.write(`${frame.width}x${frame.height}`);
    this.#define.write(state.define);
    this.#markUnloaded();
  }

  /** Put a link's unreadable position where it can be mended. */
  offerToCorrect({ position, define }) {
    this.#text.offer(position);
    this.#define.offer(define);
  }

  /** The user's text stays while the board changes, so it must not pass for the board's. */
  #markUnloaded() {
    const { load, unloaded } = this.#parts;
    unloaded.hidden = !this.#text.isPending;
    load.classList.toggle("primary", !unloaded.hidden);
  }

  /** The fields whose texts made this question are the page's again. */
  #accept({ size, define }) {
    if (size !== undefined) this.#size.accept(size);
    this.#define.accept(define);
    say(this.#parts.textProblem, "");
    say(this.#parts.variantProblem, "");
  }

  #openClassic() {
    const classic = this.#classics.find(({ name }) => name === this.#parts.classics.value);
    if (!classic) return;
    const fields = Object.fromEntries([...CLASSIC_KEYS, "side"].map((key) => [key, classic[key]]));
    this.#accept({ size: this.#size.text, define: this.#define.text });
    this.#actions.begin("opening a classic", { ...DEFAULTS, hide: this.#address.state.hide, ...fields });
    this.#revealAnswer();
  }

  /** On a small screen it is above these cards. */
  #revealAnswer() {
    scrollTo({ top: 0 });
  }

  #changeGoal(goal) {
    const frame = this.#actions.frame();
    if (!frame) return;
    const edit = goal === "square" ? "1" : this.#address.state.edit;
    this.#actions.begin("changing the goal", { ...startingFrom(frame), goal, start: "", target: "", edit });
    if (goal === "square") this.#actions.choose("traveller");
    this.#revealAnswer();
  }

  async #load(position) {
    const question = { position, define: this.#define.text, board: this.#size.text };
    const read = await this.#read(question, this.#parts.textProblem, () => this.#load(position));
    if (!read) return;
    this.#text.accept(position);
    this.#accept({ ...question, size: question.board });
    this.#actions.begin("loading a position", { ...setupIn(read), moves: "", ply: "", edit: "" });
    this.#revealAnswer();
  }

  /** Change the board or the men, from the position that is on the board. */
  async #vary(what, change) {
    const starting = () => this.#actions.frame() && startingFrom(this.#actions.frame());
    const fields = starting();
    if (!fields) return;
    const question = { position: fields.position, define: this.#define.text, ...change };
    const read = await this.#read(question, this.#parts.variantProblem, () => this.#vary(what, change));
    if (!read) return;
    if (starting()?.position !== fields.position) return this.#vary(what, change);
    this.#accept(question);
    this.#actions.begin(what, { ...fields, ...setupIn(read), edit: "1" });
    say(this.#parts.lost, read.lost && `${sentence(read.lost)} Undo brings the larger board back.`);
    if (read.added) this.#actions.choose(read.added);
    if (read.added || read.lost) this.#revealAnswer();
  }

  #read(question, problem, retry) {
    const reading = (signal) => ask("ending-setup", question, signal).finally(dragEnded);
    return attempt(problem, () => this.#channel.run(reading), retry);
  }
}
