// A chosen or dropped file: games, a deck, or exported progress. One that cannot be read changes nothing.

import { offerActions } from "../play/presses.js";
import { addOptions, say, setOptions } from "../shared/dom.js";
import { watchFiles } from "../shared/drops.js";
import { ENCODINGS } from "../shared/encodings.js";
import { complain } from "../shared/problem.js";
import { Channel, ask } from "../shared/server.js";
import { grouped, plural, sentence } from "../shared/words.js";
import { backupIn, restore } from "./backup.js";
import { addCards, deckNamed, decksIn, isSameName } from "./cards.js";

export class Files {
  #parts;
  #store;
  #actions;
  #channel;
  /** The games of the last file, from which any player's may be taken. */
  #games = [];
  /** The last file, to be read again in another encoding. */
  #file = null;

  /** The actions are `chooseDeck(name)` and `study()`. */
  constructor(root, parts, store, actions) {
    this.#parts = parts;
    this.#store = store;
    this.#actions = actions;
    this.#channel = new Channel({ meter: parts.reading, canStop: true });
    const browse = () => parts.file.click();
    offerActions(parts, { browse, import: browse, takePlayer: () => this.#addGames(parts.player.value) });
    addOptions(parts.encoding, ENCODINGS);
    parts.encoding.onchange = () => this.#take([this.#file], parts.encoding.value);
    watchFiles(root, parts.file, (contents) => this.#take(contents.flatMap(asFile)));
  }

  /** One after another, as far as the first that needs the user. */
  async #take(files, encoding = "") {
    const parts = this.#parts;
    if (!files.length) return;
    say(parts.problem, "");
    say(parts.news, "");
    parts.playerField.hidden = true;
    parts.encodingField.hidden = !encoding;
    parts.encoding.value = encoding;
    try {
      await this.#channel.run(async (signal) => {
        await this.#store.opened;
        for (const [index, file] of files.entries()) {
          if (await this.#read(file, encoding, signal)) continue;
          if (index + 1 < files.length) this.#tell(`The files after ${file.name} were not read.`);
          break;
        }
      });
    } catch (error) {
      this.#offerEncodings(error);
      complain(parts.problem, error, () => this.#take(files, encoding));
    }
  }

  /** False if the user has yet to say whose games these are, or that the names are read rightly. */
  async #read(file, encoding, signal) {
    const parts = this.#parts;
    this.#file = file;
    const backup = await backupIn(file);
    const found = backup
      ? {}
      : await ask("practice-file", { file, name: `“${file.name}”`, encoding }, signal, this.#channel.showProgress);
    signal.throwIfAborted();
    parts.playerField.hidden = !found.games?.length;
    if (backup) {
      this.#tell(restore(this.#store, backup));
      parts.news.scrollIntoView({ block: "nearest" });
      this.#actions.chooseDeck("");
    } else if (found.cards) {
      const { deck, count } = addCards(this.#store, found.player || file.name, found.cards);
      this.#tell(tally(count, found.cards.length, "card"));
      if (found.cards.length) this.#actions.chooseDeck(deck);
    } else return this.#offerGames(found);
    return true;
  }

  /** Games are stored under their player's name, so they wait while that is in any doubt. */
  #offerGames({ games, names, player, notices, controls }) {
    const parts = this.#parts;
    this.#games = games;
    this.#offerEncodings({ controls });
    setOptions(parts.player, names.map(([name, count]) => [name, `${name} (${grouped(count)})`]));
    const decks = decksIn(this.#store);
    const hasDeck = ([name]) => decks.includes(deckNamed(decks, name));
    parts.player.value = player ?? (names.find(hasDeck) ?? names[0])?.[0];
    const isSure = Boolean(player) && parts.encodingField.hidden;
    if (games.length && isSure) this.#addGames(player);
    for (const notice of notices) this.#tell(sentence(notice));
    if (games.length && !isSure) {
      this.#tell(player ? "If the name is right, press Study." : "Whose games are these? Choose the player.");
      parts.playerField.scrollIntoView({ block: "nearest" });
    }
    return isSure;
  }

  #offerEncodings({ controls }) {
    if (controls?.includes("encoding")) this.#parts.encodingField.hidden = false;
  }

  #addGames(player) {
    const [deck, added] = [deckNamed(decksIn(this.#store), player), Date.now()];
    const own = this.#games.filter(({ players }) => players.some((name) => isSameName(name, deck)));
    const games = own.map(({ id, number, pgn }) => ({ deck, added, id, number, pgn, state: "waiting" }));
    const firsts = [...Map.groupBy(games, ({ id }) => id).values()].map(([first]) => first);
    const fresh = firsts.filter((game) => {
      const known = this.#store.find("games", game);
      return !known || (known.state === "skipped" && known.pgn !== game.pgn);
    });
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

function asFile(content) {
  if (content instanceof File) return content;
  return content.trim() ? new File([content.trim()], "Pasted text") : [];
}
