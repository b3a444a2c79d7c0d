// Where a game comes from: typed or pasted text, a chosen file, or a dropped one.

import { Field } from "../play/field.js";
import { offerActions } from "../play/presses.js";
import { addOptions, element, fill, say, setOptions } from "../shared/dom.js";
import { watchFiles } from "../shared/drops.js";
import { ENCODINGS } from "../shared/encodings.js";
import { complain } from "../shared/problem.js";
import { Channel } from "../shared/server.js";
import { sentence } from "../shared/words.js";

const NEW_GAME = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
/** Each has a menu, which comes out when a message names it. */
const SETTINGS = ["language", "encoding"];

/** A reading is a `file`, the `number` of a game in it, and the settings. One that fails changes nothing. */
export class Sources {
  #parts;
  #onGame;
  #channel;
  #box;
  /** The reading of each game so far, by its text, so that a file's menu comes back with its game. */
  #readings = new Map();
  #shown = null;
  #tried = null;

  /** `onGame` gets each game that is read, its number in its file, and the name of that step. */
  constructor(root, parts, languages, presses, onGame) {
    this.#box = new Field(parts.text, (text) => this.#take(text), { isWhole });
    this.#parts = parts;
    this.#onGame = onGame;
    this.#channel = new Channel({ presses, meter: parts.reading, canStop: true });
    addOptions(parts.language, languages);
    addOptions(parts.encoding, ENCODINGS);
    const fresh = () => this.#take(NEW_GAME, "starting a new game");
    offerActions(parts, { load: () => this.#box.send(), browse: () => parts.file.click(), fresh });
    parts.games.onchange = () => this.#read({ ...this.#shown, number: parts.games.value });
    parts.otherGames.onchange = () => this.#read({ ...this.#tried, number: parts.otherGames.value });
    for (const name of SETTINGS)
      parts[name].onchange = () => this.#read({ ...this.#tried, [name]: parts[name].value });
    parts.text.addEventListener("input", ({ inputType }) => inputType === "insertFromPaste" && this.#box.send());
    watchFiles(root, parts.file, ([first]) => this.#take(first));
  }

  /** Show the menu and the notices that go with a game's text. */
  show(text) {
    const parts = this.#parts;
    this.#shown = this.#tried = this.#readings.get(text);
    fillMenu(parts.games, this.#shown);
    say(parts.notices, this.#shown?.notices.map(sentence).join(" "));
    say(parts.problem, "");
    this.#showSettings(this.#shown ?? {}, this.#shown?.controls);
    parts.otherGames.hidden = true;
  }

  /** Whether the game came with a notice to read, or with a menu of others. */
  get hasMoreToSay() {
    return !this.#parts.notices.hidden || !this.#parts.games.hidden;
  }

  /** Text that could not be read goes in the box, to be corrected, unless something is being typed there. */
  offerToCorrect(text) {
    this.#box.offer(text);
  }

  #showSettings(reading, named = []) {
    for (const name of SETTINGS) {
      this.#parts[name].value = reading[name] ?? "";
      this.#parts[`${name}Field`].hidden = !named.includes(name) && !reading[name];
    }
  }

  #take(content, what) {
    const text = content instanceof Blob ? null : content;
    this.#read({ file: text === null ? content : new Blob([text]), text, number: 1 }, what);
  }

  async #read(reading, what = "opening another game") {
    const parts = this.#parts;
    const { file, text, number, language = "" } = reading;
    const encoding = reading.encoding || (text === null ? "" : "utf-8");
    let game;
    try {
      game = await this.#channel.ask("game", { file, number, language, encoding });
    } catch (error) {
      return this.#refuse(reading, error, null);
    }
    if (game.fault) return this.#refuse(reading, { ...game, message: sentence(game.fault) }, game.titles);
    const { titles, notices, controls } = game;
    this.#readings.set(game.text, { ...reading, titles, notices, controls });
    if (parts.text.value === text) {
      this.#box.accept();
      this.#box.write("");
      // With the focus, the box would keep the arrow keys, and a phone's keyboard would stay up.
      parts.text.blur();
    }
    this.show(game.text);
    this.#onGame(game, String(number), what);
  }

  /** A bad game hides no other, so a new file's games get a menu of their own, beside the error. */
  #refuse(reading, error, titles) {
    const parts = this.#parts;
    const isNewFile = reading.file !== this.#shown?.file;
    this.#tried = reading;
    if (isNewFile && reading.text) this.offerToCorrect(reading.text);
    fillMenu(parts.otherGames, isNewFile && titles ? { ...reading, titles } : null);
    this.#showSettings(reading, error.controls);
    complain(parts.problem, error, () => this.#read(reading));
  }
}

/** Enter loads a FEN or a line of moves. After a tag, or among several lines, it only begins the next. */
function isWhole(text) {
  return !/^\s*\[|\n./.test(text);
}

function fillMenu(menu, reading) {
  const titles = reading?.titles ?? [];
  setOptions(menu, titles.map((title, index) => [index + 1, `${index + 1}. ${title}`]));
  menu.value = reading?.number;
  menu.hidden = titles.length <= 1;
}

export function showPlayers(holder, game) {
  const player = (side) => element("p", "side", element("i", side), element("bdi", {}, game[side] || "?"));
  const players = game.white || game.black ? ["white", "black"].map(player) : [];
  const result = game.result.replaceAll("1/2", "½").replace("-", "–");
  const about = [game.event, result].filter(Boolean).join(" · ");
  fill(holder, ...players, about && element("p", players.length ? "note" : "", about));
}
