// The chosen man: his safe distance to each square, and his way to one of them.

import { heatOf } from "../board/heat.js";
import { manOn } from "../play/position.js";
import { element } from "../shared/dom.js";
import { problemNote } from "../shared/problem.js";
import { Channel, ask } from "../shared/server.js";
import { sameSquare, squareName, squareNamed } from "../shared/squares.js";
import { plural, sentence } from "../shared/words.js";

export class Journey {
  #parts;
  #onAnswer;
  #channel = new Channel();
  #key = null;
  #map = null;
  /** The manoeuvre to the target, if there is one. */
  way = null;

  constructor(parts, onAnswer) {
    this.#parts = parts;
    this.#onAnswer = onAnswer;
  }

  cancel() {
    this.#channel.cancel();
    this.#key = this.#map = this.way = null;
  }

  /** `start` and `target` are names, or empty. */
  async follow(position, { start, target, safety }) {
    const question = { ...position, start, safety };
    const key = JSON.stringify(question);
    if (key !== this.#key) this.cancel();
    this.#key = key;
    this.way = null;
    if (!start) return;
    this.#parts.way.ariaBusy = "true";
    try {
      const words = await this.#channel.run((signal) => this.#look(question, target, signal));
      this.#parts.way.replaceChildren(...words);
    } catch (error) {
      this.#parts.way.replaceChildren(problemNote(error, () => this.follow(position, { start, target, safety })));
    }
    this.#parts.way.ariaBusy = null;
    this.#onAnswer();
  }

  #reaches(square) {
    return this.#map?.manoeuvres.find((each) => sameSquare(each.target, square));
  }

  /** The heat, the marks and the ways for the board. */
  layers(scene, start) {
    const cells = new Int32Array(64).fill(-1);
    const ways = this.#map?.manoeuvres ?? [];
    for (const { target, moves } of ways) cells[target[1] * 8 + target[0]] = moves;
    const unsafe = (this.#map?.unsafe ?? []).filter((square) => !this.#reaches(square));
    // A man hides the number on his square.
    const captures = ways.filter(({ target, moves }) => moves && manOn(scene, target));
    return {
      heat: heatOf(cells),
      marks: [
        { square: squareNamed(start), kind: "selected", label: "selected" },
        ...unsafe.map((square) => ({ square, kind: "unsafe", label: "unsafe" })),
        ...captures.map(({ target, moves }) => ({ square: target, kind: "distance", text: moves })),
      ],
      ways: this.way ? [{ steps: this.way.steps, tone: "tone-route", numbered: true }] : [],
    };
  }

  async #look(question, target, signal) {
    const map = this.#map ?? (await ask("reach", question, signal));
    signal.throwIfAborted();
    this.#map = map;
    if (!target) return overview(map);
    this.way = map.manoeuvres.find((each) => squareName(each.target) === target) ?? null;
    if (this.way) return wayInWords(this.way);
    const { message } = await ask("reach", { ...question, target }, signal);
    const why = sentence(message ?? "it is there already");
    return [element("h3", {}, `No way to ${target}`), element("p", {}, why)];
  }
}

function overview({ manoeuvres, message }) {
  if (!manoeuvres.length) return [element("p", {}, sentence(message))];
  return [
    element("p", {}, `${plural(manoeuvres.length, "square")} within reach, if the other side stands still.`),
    element("p", "note", "Click one to see the way. Hatched squares are unsafe."),
  ];
}

function wayInWords({ notation, moves, warnings }) {
  return [
    element("div", "row spread", element("h3", {}, notation), element("span", "tag", plural(moves, "move"))),
    ...warnings.map((warning) => element("p", "callout", `${warning}.`)),
  ];
}
