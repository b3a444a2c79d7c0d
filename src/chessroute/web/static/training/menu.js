// Choosing a puzzle.

import { stateFrom, wholeNumber } from "../shared/address.js";
import { addOptions, radios } from "../shared/dom.js";

/** The fields that name a puzzle. */
export const PUZZLE = { kind: "stars", level: "2", piece: "", number: "1", classic: "guarini" };
const KINDS = { route: "Route", stars: "Stars", maze: "Maze" };

export class Menu {
  #parts;
  #classics;
  #checkKind;
  #checkLevel;

  /** `choose` takes the fields that have changed. */
  constructor(parts, { pieces, classics }, choose) {
    this.#parts = parts;
    this.#classics = classics;
    addOptions(parts.piece, pieces);
    addOptions(parts.classic, Object.entries(classics));
    this.#checkKind = radios(parts.kind, (kind) => choose({ kind, number: "1" }));
    this.#checkLevel = radios(parts.level, (level) => choose({ level, number: "1" }));
    parts.piece.onchange = () => choose({ piece: parts.piece.value, number: "1" });
    parts.classic.onchange = () => choose({ classic: parts.classic.value });
  }

  show(state) {
    const parts = this.#parts;
    this.#checkKind(state.kind);
    this.#checkLevel(state.level);
    parts.piece.value = state.piece;
    parts.classic.value = state.classic;
    parts.levelField.hidden = parts.pieceField.hidden = state.kind === "regroup";
    parts.classicField.hidden = state.kind !== "regroup";
    parts.worksheet.href = `/_ui/worksheet?${new URLSearchParams(stateFrom(state, PUZZLE))}`;
    parts.title.textContent = this.titleOf(state);
  }

  titleOf({ kind, level, piece, number, classic }) {
    if (kind === "regroup") return this.#classics[classic] ?? "";
    return [KINDS[kind], piece, `level ${level}`, `no. ${number}`].filter(Boolean).join(" · ");
  }

  /** What changes for the next puzzle. */
  after({ kind, number, classic }) {
    const keys = Object.keys(this.#classics);
    if (kind === "regroup") return { classic: keys[(keys.indexOf(classic) + 1) % keys.length] };
    return { number: String(wholeNumber(number) + 1) };
  }
}
