// The menu of decks, and what can be done with the chosen one: download it, forget its results, remove it.

import { offerActions } from "../play/presses.js";
import { enable, setOptions } from "../shared/dom.js";
import { save } from "../shared/download.js";
import { attempt } from "../shared/problem.js";
import { Channel } from "../shared/server.js";
import { plural } from "../shared/words.js";
import { decksIn, isStarter } from "./cards.js";
import { Choice } from "./choice.js";
import { starterRemoved } from "./record.js";

/** That in which the store holds cards. */
const DECK_FORMAT = { format: "chessroute deck", version: 1 };

export class Decks {
  #parts;
  #store;
  #onBack;
  #choice;
  #channel;
  #deck = "";
  /** What has been removed, the latest last: its name, its records, and the deck that was chosen. */
  #removed = [];

  /** `onBack` gets a deck to choose, and any one card to put on the board: one that is back, or is asked for. */
  constructor(parts, store, onBack) {
    this.#onBack = onBack;
    this.#parts = parts;
    this.#store = store;
    this.#choice = new Choice(parts, store, (entry) => onBack(this.#deck, entry));
    this.#channel = new Channel({ meter: parts.making, canStop: true });
    offerActions(parts, {
      saveDeck: () => this.#saveDeck(),
      saveReport: () => this.#saveReport(),
      forget: () => this.#forget(),
      removeDeck: () => this.remove("the deck", { cards: this.#own("cards"), games: this.#own("games") }),
      bringBack: () => this.undo(),
    });
  }

  /** It returns the deck's name, or "" for all the cards if there is no such deck. */
  show(deck) {
    const parts = this.#parts;
    const names = decksIn(this.#store);
    setOptions(parts.deck, [["", "All decks"], ...names]);
    this.#deck = names.includes(deck) ? deck : "";
    if (parts.deck.value !== this.#deck) parts.deck.value = this.#deck;
    enable(parts.saveDeck, this.#own("cards").length > 0);
    enable(parts.saveReport, this.#studied().length + this.#ticked().length > 0);
    this.#choice.show(this.#cards());
    enable(parts.forget, this.#trials().length > 0);
    parts.removeDeck.hidden = !this.#deck;
    parts.bringBack.hidden = !this.#removed.length;
    parts.broughtBack.textContent = this.#removed.at(-1)?.what ?? "";
    return this.#deck;
  }

  /** `what` ends the words "Bring back". */
  remove(what, lists) {
    this.#removed.push({ what, lists, deck: this.#deck });
    if (lists.cards?.some(isStarter)) starterRemoved.update(() => true);
    this.#store.remove(lists);
    this.#parts.bringBack.focus();
  }

  undo() {
    const last = this.#removed.pop();
    if (!last) return;
    this.#store.put(last.lists);
    const { cards, games } = last.lists;
    if (cards) this.#onBack(last.deck, games ? null : cards[0]);
  }

  #own(table) {
    return this.#store.all(table).filter(({ deck }) => !this.#deck || deck === this.#deck);
  }

  #trials() {
    const ids = new Set(this.#own("cards").map(({ card }) => card.id));
    return this.#store.all("trials").filter(({ id }) => ids.has(id));
  }

  /** A report is about one player. */
  #studied() {
    const games = this.#own("games").filter(({ state }) => state === "studied");
    return games.every(({ deck }) => deck === games[0].deck) ? games.sort(byOrigin("number")) : [];
  }

  #forget() {
    const trials = this.#trials();
    this.remove(plural(trials.length, "result"), { trials });
  }

  #cards() {
    return this.#own("cards").sort(byOrigin("place"));
  }

  #ticked() {
    return this.#cards().filter(({ ticked }) => ticked);
  }

  #deckOf(entries) {
    return { ...DECK_FORMAT, player: this.#deck, cards: entries.map(({ card }) => card) };
  }

  #saveDeck() {
    const ticked = this.#ticked();
    save(`${JSON.stringify(this.#deckOf(ticked.length ? ticked : this.#cards()))}\n`, "deck.json");
  }

  /** The file is a deck of the cards that are ticked, or else of those with notes, and it has the games too. */
  async #saveReport() {
    const [games, ticked] = [this.#studied(), this.#ticked()];
    const deck = this.#deckOf(ticked.length ? ticked : this.#cards().filter(({ card }) => card.note));
    const file = new Blob([JSON.stringify({ ...deck, games: games.map(({ pgn }) => ({ pgn })) }, null, 1)]);
    const question = { file, player: games[0]?.deck ?? "", cards: ticked.length ? "chosen" : "noted" };
    const report = await attempt(this.#parts.saveProblem, () => this.#channel.ask("practice-report", question));
    if (report) save(report, "report.html");
  }
}

function byOrigin(place) {
  return (first, second) => first.added - second.added || first[place] - second[place];
}
