// Choosing a puzzle, and passing it on.

import { Field } from "../play/field.js";
import { offerActions } from "../play/presses.js";
import { stateFrom, wholeNumber } from "../shared/address.js";
import { addOptions, enable, radios, say, setOptions } from "../shared/dom.js";
import { save } from "../shared/download.js";
import { attempt } from "../shared/problem.js";
import { ask } from "../shared/server.js";
import { documentAddress } from "../shared/transport.js";

/** The fields that name a puzzle. */
export const PUZZLE = { kind: "stars", level: "2", piece: "", number: "1", classic: "guarini" };
const KINDS = { route: "Route", stars: "Stars", maze: "Maze" };

export class Menu {
  #parts;
  #choices;
  #state = PUZZLE;
  #checkKind;
  #checkLevel;
  #number;

  /** `choose` takes the fields that have changed, and `linkTo` makes a link from fields. */
  constructor(parts, choices, { choose, linkTo }) {
    this.#parts = parts;
    this.#choices = choices;
    const fromFirst = (fields) => {
      const { piece, ...next } = { ...this.#state, ...fields };
      choose({ ...fields, piece: this.#piecesFor(next).includes(piece) ? piece : "", number: "1" });
    };
    addOptions(parts.classic, Object.entries(choices.classics));
    this.#checkKind = radios(parts.kind, (kind) => fromFirst({ kind }));
    this.#checkLevel = radios(parts.level, (level) => fromFirst({ level }));
    parts.piece.onchange = () => fromFirst({ piece: parts.piece.value });
    parts.classic.onchange = () => choose({ classic: parts.classic.value });
    this.#number = new Field(parts.number, (text) => {
      const number = wholeNumber(text);
      say(parts.numberProblem, !number && "A puzzle’s number is a whole number, from 1 up.");
      if (!number) return;
      this.#number.accept();
      choose({ number: String(number) });
    });
    const copy = () => this.#copy(linkTo(stateFrom(this.#state, PUZZLE)));
    offerActions(parts, { save: () => this.#saveWorksheet(), copy });
  }

  show(state) {
    const parts = this.#parts;
    this.#state = state;
    this.#checkKind(state.kind);
    this.#checkLevel(state.level);
    const pieces = new Set([...this.#piecesFor(state), state.piece].filter(Boolean));
    setOptions(parts.piece, [["", "The usual ones"], ...pieces]);
    for (const key of ["piece", "classic"]) parts[key].value = state[key];
    if (!parts.numberProblem.hidden) this.#number.accept();
    this.#number.write(state.number);
    parts.levelField.hidden = parts.pieceField.hidden = state.kind === "regroup";
    parts.classicField.hidden = state.kind !== "regroup";
    parts.numberProblem.hidden = parts.saveProblem.hidden = parts.copied.hidden = parts.link.hidden = true;
    parts.worksheet.href = documentAddress("worksheet", stateFrom(state, PUZZLE));
    parts.title.textContent = this.titleOf(state);
  }

  titleOf({ kind, level, piece, number, classic }) {
    if (kind === "regroup") return this.#choices.classics[classic] ?? "";
    return [KINDS[kind], piece, `level ${level}`, `no. ${number}`].filter(Boolean).join(" · ");
  }

  /** What changes for the next puzzle. */
  after({ kind, number, classic }) {
    const keys = Object.keys(this.#choices.classics);
    if (kind === "regroup") return { classic: keys[(keys.indexOf(classic) + 1) % keys.length] };
    return { number: String(wholeNumber(number) + 1) };
  }

  #piecesFor({ kind }) {
    return this.#choices.puzzle_pieces[kind] ?? [];
  }

  async #saveWorksheet() {
    enable(this.#parts.save, false);
    const make = () => ask("worksheet", stateFrom(this.#state, PUZZLE));
    const sheet = await attempt(this.#parts.saveProblem, make, () => this.#saveWorksheet());
    if (sheet) save(sheet, "worksheet.html", "text/html");
    enable(this.#parts.save, true);
  }

  /** A page that is served over a network has no clipboard, so the link is shown as well. */
  async #copy(link) {
    const parts = this.#parts;
    Object.assign(parts.link, { value: link, hidden: false });
    try {
      await navigator.clipboard.writeText(link);
      say(parts.copied, "Copied. The link opens this puzzle afresh.");
    } catch {
      parts.link.focus();
      parts.link.select();
      say(parts.copied, "Copy this link. It opens this puzzle afresh.");
    }
    parts.copied.scrollIntoView({ block: "nearest" });
  }
}
