// The menus and the fields that choose an ending. What the server cannot read changes nothing.

import { addOptions, element, onPress, say } from "../shared/dom.js";
import { complain } from "../shared/problem.js";
import { Channel } from "../shared/server.js";
import { DEFAULTS, startingFrom } from "./link.js";

const CLASSIC_KEYS = ["position", "goal", "define", "start", "target"];

export class Form {
  #parts;
  #address;
  #actions;
  #classics;
  #channel = new Channel();
  /** What the page last wrote in each field. Anything else there is the user's, and stays. */
  #written = new Map();

  /**
   * The actions are `frame()`, `begin(what, fields)` for a new first position, `choose(tool)`,
   * `inTurn(action)` for what has to wait for the frame, and `dropWaiting()`.
   */
  constructor(parts, address, choices, actions) {
    this.#parts = parts;
    this.#address = address;
    this.#actions = actions;
    this.#classics = Object.values(choices.endings).flat();
    for (const [label, classics] of Object.entries(choices.endings)) {
      const group = parts.classics.appendChild(element("optgroup", { label }));
      addOptions(
        group,
        classics.map(({ name }) => name),
      );
    }
    addOptions(
      parts.fairies,
      choices.pieces.filter((piece) => !choices.orthodox.includes(piece)),
    );
    for (const field of [parts.text, parts.size, parts.define]) this.#written.set(field, "");
    const load = () => actions.inTurn(() => this.#load());
    const vary = (what, field, change) => actions.inTurn(() => this.#vary(what, field, change));
    parts.classics.onchange = () => this.#openClassic();
    parts.goal.onchange = () => {
      const goal = parts.goal.value;
      actions.inTurn(() => this.#changeGoal(goal));
    };
    onPress(parts.load, load);
    parts.text.oninput = () => this.#markUnloaded();
    parts.text.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      load();
    });
    parts.size.onchange = () => vary("changing the board", parts.size, { size: parts.size.value });
    parts.define.onchange = () => vary("changing the fairy men", parts.define, {});
    parts.fairies.onchange = () => {
      vary("adding a fairy man", parts.define, { add: parts.fairies.value });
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
    this.#write(parts.text, startingFrom(frame).position);
    this.#write(parts.size, `${frame.width}x${frame.height}`);
    this.#write(parts.define, state.define);
    this.#markUnloaded();
  }

  /** Put a link's unreadable position where it can be mended. */
  offerToCorrect({ position, define }) {
    Object.assign(this.#parts.text, { value: position });
    Object.assign(this.#parts.define, { value: define });
    for (const field of [this.#parts.text, this.#parts.define]) this.#written.set(field, null);
  }

  /** The user's text stays while the board changes, so it must not pass for the board's. */
  #markUnloaded() {
    const { text, load, unloaded } = this.#parts;
    unloaded.hidden = !text.value || text.value === this.#written.get(text);
    load.classList.toggle("primary", !unloaded.hidden);
  }

  #write(field, text) {
    const isUsers = this.#written.has(field) && field.value && field.value !== this.#written.get(field);
    if (!isUsers && field.value !== text) field.value = text;
    this.#written.set(field, text);
  }

  #accept(...fields) {
    for (const field of fields) this.#written.delete(field);
    say(this.#parts.textProblem, "");
    say(this.#parts.variantProblem, "");
  }

  #openClassic() {
    const classic = this.#classics.find(({ name }) => name === this.#parts.classics.value);
    if (!classic) return;
    const fields = Object.fromEntries([...CLASSIC_KEYS, "side"].map((key) => [key, classic[key]]));
    this.#accept(this.#parts.size, this.#parts.define);
    this.#actions.dropWaiting();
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

  async #load() {
    const { text, size, define, textProblem } = this.#parts;
    const question = { position: text.value, define: define.value, board: size.value };
    const read = await this.#read(question, textProblem, () => this.#load());
    if (!read) return;
    this.#accept(text, size, define);
    this.#actions.begin("loading a position", { ...read.fields, moves: "", ply: "", edit: "" });
    this.#revealAnswer();
  }

  /** Change the board or the men, from the position that is on the board. */
  async #vary(what, field, change) {
    const [frame, { define, variantProblem }] = [this.#actions.frame(), this.#parts];
    if (!frame) return;
    const fields = startingFrom(frame);
    const question = { position: fields.position, define: define.value, ...change };
    const read = await this.#read(question, variantProblem, () => this.#vary(what, field, change));
    if (!read) return;
    this.#accept(field, define);
    this.#actions.begin(what, { ...fields, ...read.fields, edit: "1" });
    if (!read.added) return;
    this.#actions.choose(read.added);
    this.#revealAnswer();
  }

  async #read(question, problem, retry) {
    try {
      const { added, ...fields } = await this.#channel.ask("ending-setup", question);
      return { added, fields };
    } catch (error) {
      complain(problem, error, retry);
      return null;
    }
  }
}
