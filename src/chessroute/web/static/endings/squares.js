// Corresponding squares and key squares, on the board and in words.

import { element } from "../shared/dom.js";
import { Solving } from "./solving.js";

const TITLES = new Map([
  ["corresponding", "Corresponding squares"],
  ["key", "Key squares"],
]);

export class Squares {
  marks = [];
  #parts;
  #solving;

  constructor(parts, onSettled) {
    this.#parts = parts;
    this.#solving = new Solving("ending-squares", parts.squaresMeter, onSettled);
  }

  /** With no `question`, or no such `kind`, nothing is shown. Until it `mayAsk`, only what is known is. */
  show(kind, question, mayAsk) {
    const { squares, squaresCard, squaresTitle, squaresNote } = this.#parts;
    squares.value = TITLES.has(kind) ? kind : "";
    squaresCard.hidden = !(question && TITLES.has(kind));
    this.marks = [];
    if (squaresCard.hidden) return this.cancel();
    const found = mayAsk
      ? this.#solving.need({ ...question, kind })
      : this.#solving.known({ ...question, kind });
    squaresTitle.textContent = TITLES.get(kind);
    squaresNote.replaceChildren(...(this.#solving.error ? this.#solving.errorParts : [found?.note ?? ""]));
    this.marks = (found?.squares ?? []).map(kind === "key" ? keyMark : numberMark);
  }

  cancel() {
    this.#solving.cancel();
  }
}

function keyMark({ square }) {
  return { square, kind: "star key", label: "key square" };
}

function numberMark({ square, numbers }) {
  const entries = Object.entries(numbers);
  const tags = entries.map(([color, number]) => element("b", color, number));
  const label = entries.map(([color, number]) => `${color} king's ${number}`).join(", ");
  return { square, kind: "corresponding", text: element("span", {}, ...tags), label };
}
