// The fields that put the question: the piece, the board and the two ends.

import { addOptions, element, enable, onPress, radios } from "../shared/dom.js";
import { movesDiagram } from "../shared/piece-moves.js";
import { plural } from "../shared/words.js";
import { EXAMPLES } from "./examples.js";

const ORTHODOX = ["king", "queen", "rook", "bishop", "knight", "pawn"];
const TYPING_PAUSE = 250;

/** What is typed in a field stays there until it has been taken, whatever else changes meanwhile. */
export class Form {
  #parts;
  #pieces;
  #checkPiece;
  #checkSize;
  #showMoves;
  /** The text of each field, as the state last had it. */
  #filled = {};
  /** The fields whose typing has not been sent yet. */
  #unsent = new Set();

  /** The actions are `change(fields, what, field)`, `resize(size)` and `showExample(fields)`. */
  constructor(parts, pieces, { change, resize, showExample }) {
    this.#parts = parts;
    this.#pieces = pieces;
    parts.orthodox.append(...ORTHODOX.map(pieceButton));
    addOptions(parts.fairies, pieces.filter((piece) => !ORTHODOX.includes(piece)).sort());
    addOptions(parts.examples, Object.keys(EXAMPLES));

    const choosePiece = (piece) => piece && change({ piece }, "changing the piece");
    this.#checkPiece = radios(parts.orthodox, choosePiece);
    this.#checkSize = radios(parts.sizes, (size) => {
      this.#unsent.delete(parts.size);
      resize((parts.size.value = size));
    });
    parts.fairies.onchange = () => choosePiece(parts.fairies.value);
    parts.examples.onchange = () => parts.examples.value && showExample(EXAMPLES[parts.examples.value]);
    parts.corners.onchange = () =>
      change({ corners: parts.corners.checked ? "1" : "" }, "changing the rule on corners");
    onPress(parts.clear, () => change({ walls: "" }, "clearing the walls"));
    // A size that is half typed would crop the walls, so it waits until the user turns to something else.
    this.#onTyping(parts.size, null, resize);
    for (const key of ["piece", "start", "target"]) {
      this.#onTyping(parts[key], TYPING_PAUSE, (text, isFirst) =>
        change({ [key]: text }, isFirst ? `changing the ${key}` : null, parts[key]),
      );
    }
    this.#showMoves = movesDiagram(parts.diagram, ({ betza, marks }) => {
      const captures = marks.includes("unsafe") ? " Rings are captures only." : "";
      parts.betza.textContent = `Betza ${betza}. Try BN, fW, R3 or leaper:2,5.${captures}`;
    });
  }

  /** Drop whatever has been typed and not taken. */
  reset() {
    this.#filled = {};
    this.#unsent.clear();
  }

  fill(state) {
    const parts = this.#parts;
    const texts = { piece: state.piece, size: state.board, start: state.start, target: state.target };
    for (const [key, text] of Object.entries(texts)) {
      const isNews = text !== this.#filled[key] && !this.#unsent.has(parts[key]);
      if (isNews && parts[key].value.trim() !== text) parts[key].value = text;
    }
    this.#filled = texts;
    const isLong = [state.board, state.start, state.target].some((text) => text.length > 7);
    parts.start.closest(".ends").classList.toggle("long", isLong);
    this.#checkPiece(state.piece);
    this.#checkSize(state.board);
    const isFairy = this.#pieces.includes(state.piece) && !ORTHODOX.includes(state.piece);
    parts.fairies.value = isFairy ? state.piece : "";
    parts.corners.checked = Boolean(state.corners);
    parts.wallCount.textContent = state.walls ? plural(state.walls.split(" ").length, "wall") : "No walls";
    enable(parts.clear, Boolean(state.walls));
    this.#showMoves(state.piece);
  }

  /** `action` gets the text after a `pause` in the typing, if one is given, and at the latest when it ends. */
  #onTyping(input, pause, action) {
    let [timer, isFirst] = [null, true];
    const send = () => {
      if (!this.#unsent.delete(input)) return;
      action(input.value.trim(), isFirst);
      isFirst = false;
    };
    const finish = () => {
      send();
      isFirst = true;
    };
    input.addEventListener("input", () => {
      this.#unsent.add(input);
      clearTimeout(timer);
      if (pause) timer = setTimeout(send, pause);
    });
    input.addEventListener("change", finish);
    // On some phones, a tap on a button leaves the focus in the field.
    addEventListener("click", ({ target }) => target === input || finish(), { capture: true });
  }
}

function pieceButton(piece) {
  const input = element("input", {
    type: "radio",
    name: "piece",
    value: piece,
    ariaLabel: piece,
    title: piece,
  });
  return element("label", {}, input, element("img", { src: `men/white-${piece}.svg`, alt: "" }));
}
