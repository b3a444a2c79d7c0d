// The fields that put the question: the piece, the board and the two ends.

import { Field } from "../play/field.js";
import { offerActions } from "../play/presses.js";
import { addOptions, element, enable, radioLabel, radios } from "../shared/dom.js";
import { movesDiagram } from "../shared/piece-moves.js";
import { plural } from "../shared/words.js";
import { EXAMPLES } from "./examples.js";

const ORTHODOX = ["king", "queen", "rook", "bishop", "knight", "pawn"];
const TYPING_PAUSE = 250;

export class Form {
  #parts;
  #pieces;
  #checkPiece;
  #checkSize;
  #showMoves;
  /** By the key of the address that each shows. */
  #fields = {};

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
      this.#fields.board.accept();
      resize(size);
    });
    parts.fairies.onchange = () => choosePiece(parts.fairies.value);
    parts.examples.onchange = () => parts.examples.value && showExample(EXAMPLES[parts.examples.value]);
    parts.corners.onchange = () =>
      change({ corners: parts.corners.checked ? "1" : "" }, "changing the rule on corners");
    offerActions(parts, {
      clear: () => change({ walls: "" }, "clearing the walls"),
      clearCosts: () => change({ costs: "" }, "clearing the costs"),
    });
    parts.wrap.onchange = () => change({ wrap: parts.wrap.value }, "changing the joined edges");
    // A size that is half typed would crop the walls, so it waits until the user turns to something else.
    this.#fields.board = new Field(parts.size, resize);
    for (const key of ["piece", "start", "target"]) {
      const take = (text, isFirst) => {
        this.#fields[key].accept();
        change({ [key]: text }, isFirst ? `changing the ${key}` : null, parts[key]);
      };
      this.#fields[key] = new Field(parts[key], take, { pause: TYPING_PAUSE });
    }
    this.#showMoves = movesDiagram(parts.diagram, (moves) => {
      const captures = moves?.marks.includes("unsafe") ? " Rings are captures only." : "";
      parts.betza.textContent = `${moves ? `Betza ${moves.betza}. ` : ""}Try BN, fW, R3, leaper:2,5 or W@5+F@7.${captures}`;
    });
  }

  /** Drop whatever has been typed and not taken. */
  reset() {
    for (const field of Object.values(this.#fields)) field.accept();
  }

  acceptSize(text) {
    this.#fields.board.accept(text);
  }

  fill(state) {
    const parts = this.#parts;
    for (const [key, field] of Object.entries(this.#fields)) field.write(state[key]);
    const isLong = [state.board, state.start, state.target].some((text) => text.length > 7);
    parts.start.closest(".ends").classList.toggle("long", isLong);
    this.#checkPiece(state.piece);
    this.#checkSize(state.board);
    const isFairy = this.#pieces.includes(state.piece) && !ORTHODOX.includes(state.piece);
    parts.fairies.value = isFairy ? state.piece : "";
    parts.corners.checked = Boolean(state.corners);
    parts.wallCount.textContent = state.walls ? plural(state.walls.split(" ").length, "wall") : "No walls";
    enable(parts.clear, Boolean(state.walls));
    parts.costRow.hidden = !state.costs;
    parts.costCount.textContent = `Costs on ${plural(state.costs.split(" ").length, "square")}`;
    parts.wrap.value = state.wrap;
    this.#showMoves(state.piece);
  }
}

function pieceButton(piece) {
  return radioLabel("piece", piece, piece, element("img", { src: `men/white-${piece}.svg`, alt: "" }));
}
