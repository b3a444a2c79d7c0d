// A chosen or dropped file: games, a deck, or exported progress. One that cannot be read changes nothing.

import { addOptions, onPress, say } from "../shared/dom.js";
import { watchDrops } from "../shared/drops.js";
import { Meter } from "../shared/meter.js";
import { complain } from "../shared/problem.js";
import { Channel, ask } from "../shared/server.js";
import { grouped, plural, sentence } from "../shared/words.js";
import { backupIn, restore } from "./backup.js";

/** Store the cards of a deck that are not there yet, and return how many those are. */
export function addCards(store, deck, cards, added = Date.now()) {
  const entries = cards.map((card, place) => ({ deck, added, place, card }));
  const fresh = entries.filter((entry) => !store.find("cards", entry));
  store.put({ cards: fresh });
  return fresh.length;
}

export class Files {
  #parts;
  #store;
  #actions;
  #meter;
  #channel = new Channel();
  /** The games of the last file, from which any player's may be taken. */
  #games = [];

  /** The actions are `chooseDeck(name)` and `study()`. */
  constructor(root, parts, store, actions) {
    this.#parts = parts;
    this.#store = store;
    this.#actions = actions;
    this.#meter = new Meter(parts.reading, () => this.cancel());
    for (const button of [parts.browse, parts.import]) onPress(button, () => parts.file.click());
    onPress(parts.takePlayer, () => this.#addGames(parts.player.value));
    parts.file.addEventListener("change", () => {
      this.#take([...parts.file.files]);
      parts.file.value = "";
    });
    watchDrops(root, (transfer) => this.#take(filesOf(transfer)));
  }

  cancel() {
    this.#channel.cancel();
    this.#meter.hide();
  }

  /** One after another, as far as the first that needs the user. */
  async #take(files) {
    const parts = this.#parts;
    if (!files.length) return;
    say(parts.problem, "");
    say(parts.news, "");
    try {
      await this.#channel.run(async (signal) => {
        await this.#store.opened;
        for (const [index, file] of files.entries()) {
          if (await this.#read(file, signal)) continue;
          if (index + 1 < files.length) this.#tell(`The files after ${file.name} were not read.`);
          break;
        }
      });
    } catch (error) {
      complain(parts.problem, error, () => this.#take(files));
    }
    this.#meter.hide();
  }

  /** False if the user has yet to say whose games these are. */
  async #read(file, signal) {
    const parts = this.#parts;
    const backup = await backupIn(file);
    const found = backup
      ? {}
      : await ask("practice-file", { file, name: `“${file.name}”` }, signal, this.#meter.show);
    signal.throwIfAborted();
    parts.playerField.hidden = !found.games?.length;
    if (backup) {
      this.#tell(restore(this.#store, backup));
      this.#actions.chooseDeck("");
    } else if (found.cards) {
      const deck = found.player || file.name;
      const added = addCards(this.#store, deck, found.cards);
      this.#tell(tally(added, found.cards.length, "card"));
      if (found.cards.length) this.#actions.chooseDeck(deck);
    } else {
      this.#games = found.games;
      parts.player.replaceChildren();
      addOptions(
        parts.player,
        found.names.map(([name, count]) => [name, `${name} (${grouped(count)})`]),
      );
      if (found.player && found.games.length) this.#addGames((parts.player.value = found.player));
      else if (found.games.length) this.#tell("Whose games are these? Choose the player.");
      for (const notice of found.notices) this.#tell(sentence(notice));
      if (!found.player) parts.playerField.scrollIntoView({ block: "nearest" });
      return Boolean(found.player);
    }
    return true;
  }

  #addGames(deck) {
    const added = Date.now();
    const own = this.#games.filter(({ players }) => players.includes(deck));
    const games = own.map(({ id, number, pgn }) => ({ deck, added, id, number, pgn, state: "waiting" }));
    const firsts = [...Map.groupBy(games, ({ id }) => id).values()].map(([first]) => first);
    const fresh = firsts.filter((game) => !this.#store.find("games", game));
    this.#store.put({ games: fresh });
    say(this.#parts.news, `${deck}: ${tally(fresh.length, own.length, "game")}`);
    this.#actions.study();
    this.#actions.chooseDeck(deck);
  }

  #tell(text) {
    const { news } = this.#parts;
    say(news, `${news.textContent} ${text}`.trim());
  }
}

function tally(added, all, noun) {
  const known = all - added;
  return `${plural(added, noun)} added${known ? `; ${grouped(known)} here already` : ""}.`;
}

function filesOf(transfer) {
  const text = transfer.getData("text/plain").trim();
  return transfer.files.length || !text ? [...transfer.files] : [new File([text], "Pasted text")];
}
