// A coach's choice: the deck's cards in a list, each with a tick and a note for the pupil.

import { element, say } from "../shared/dom.js";
import { plural } from "../shared/words.js";

/** @import { Entry } from "./cards.js" */
/** @import { Store } from "./store.js" */

/** @typedef {{ item: HTMLElement, tick: HTMLInputElement, note: HTMLTextAreaElement }} Row */

/** A year's cards would be slow to list all at once. */
const ROWS_AT_A_TIME = 100;

export class Choice {
  #parts;
  #store;
  #onShow;
  /** @type {Entry[]} */
  #entries = [];
  /** @type {Map<string, Row>} Rows are kept, so that a note is not disturbed while it is typed. */
  #rows = new Map();
  #listed = ROWS_AT_A_TIME;

  /**
   * @param {Record<string, HTMLElement>} parts
   * @param {Store} store
   * @param {(entry: Entry) => void} onShow It puts the card on the board.
   */
  constructor(parts, store, onShow) {
    this.#parts = parts;
    this.#store = store;
    this.#onShow = onShow;
    parts.choice.addEventListener("toggle", () => this.show(this.#entries));
    parts.moreChoices.addEventListener("click", () => {
      this.#listed += ROWS_AT_A_TIME;
      this.show(this.#entries);
    });
    parts.untick.addEventListener("click", () => {
      const ticked = this.#entries.filter((entry) => entry.ticked);
      store.put({ cards: ticked.map((entry) => ({ ...entry, ticked: false })) });
    });
  }

  /** @param {Entry[]} entries The chosen deck's, in order. */
  show(entries) {
    const parts = this.#parts;
    this.#entries = entries;
    const count = entries.filter((entry) => entry.ticked).length;
    say(parts.chosen, count && `The deck and the report hold just the ${plural(count, "ticked card")}.`);
    parts.untick.hidden = !count;
    parts.choice.hidden = !entries.length;
    parts.moreChoices.hidden = entries.length <= this.#listed;
    if (!parts.choice.hasAttribute("open")) return;
    const items = entries.slice(0, this.#listed).map((entry) => this.#row(entry).item);
    for (const item of [...parts.choices.children]) if (!items.some((each) => each === item)) item.remove();
    for (const [place, item] of items.entries()) {
      const there = parts.choices.children[place] ?? null;
      if (there !== item) parts.choices.insertBefore(item, there);
    }
  }

  /** @param {Entry} entry */
  #row(entry) {
    const key = `${entry.card.id} ${entry.deck}`;
    const row = this.#rows.get(key) ?? this.#newRow(entry);
    this.#rows.set(key, row);
    row.tick.checked = Boolean(entry.ticked);
    if (row.note !== document.activeElement) row.note.value = entry.card.note ?? "";
    return row;
  }

  /** @param {Entry} entry */
  #newRow(entry) {
    const { players, game, move, task = "", cause } = entry.card;
    const name = players ? `Game ${game}, move ${move}` : `Card ${entry.place + 1}`;
    /** @param {(stored: Entry) => Entry} changed */
    const change = (changed) => {
      const stored = this.#store.find("cards", entry);
      if (stored) this.#store.put({ cards: [changed(stored)] });
    };
    const tick = element("input", { type: "checkbox" });
    tick.onchange = () => change((stored) => ({ ...stored, ticked: tick.checked }));
    const note = element("textarea", { rows: 1, placeholder: "A note for the pupil", dir: "auto" });
    note.ariaLabel = `Note on ${name}`;
    note.dataset.typing = ""; // Ctrl+Z here undoes typing, and not the removal of a card.
    note.oninput = () => {
      const ticked = tick.checked || Boolean(note.value.trim());
      change((stored) => ({ ...stored, ticked, card: { ...stored.card, note: note.value } }));
    };
    const show = element("button", { className: "quiet", onclick: () => this.#onShow(entry) }, "Show");
    show.ariaLabel = `Show ${name}`;
    const label = element("label", {}, tick, element("b", {}, name));
    const about = element("p", "note", task, cause ? ` (${cause})` : "");
    const item = element("li", {}, element("div", "row spread", label, show), about, note);
    return { item, tick, note };
  }
}
