// Turning the games that wait into cards, a game for each core. Each is stored as soon as it is done.

import { offerActions } from "../play/presses.js";
import { GAMES_AT_ONCE } from "../shared/cores.js";
import { say } from "../shared/dom.js";
import { attempt } from "../shared/problem.js";
import { Channel, ask } from "../shared/server.js";
import { grouped, plural, sentence } from "../shared/words.js";
import { fromNow } from "./queue.js";
import { TABLES } from "./store.js";

const FAULTS_NAMED = 3;
const GAMES_FOR_AN_ESTIMATE = 3;

export class Studying {
  #parts;
  #store;
  #onStop;
  #channel = new Channel();
  /** Since when it has run, how many games it has `done`, and how far those in hand have got. Null if stopped. */
  #run = null;
  #isPaused = false;
  #checker = "";
  /** Games on which the server failed. They go last, so that one cannot hold up the rest. */
  #stubborn = new Set();

  constructor(parts, store, onStop) {
    this.#onStop = onStop;
    this.#parts = parts;
    this.#store = store;
    offerActions(parts, { study: () => (this.#run ? this.#stop() : this.start()) });
  }

  get isRunning() {
    return Boolean(this.#run);
  }

  async start() {
    if (this.#run) return this.#run.wake?.();
    this.#run = { since: Date.now(), done: 0, shares: new Map() };
    this.show();
    await attempt(this.#parts.studyProblem, () => this.#channel.run((signal) => this.#workThrough(signal)));
    this.#stop();
  }

  /** While another view is shown, that one has the engine. */
  pause() {
    this.#isPaused ||= this.isRunning;
    this.#stop();
  }

  resume() {
    if (this.#isPaused) this.start();
    this.#isPaused = false;
  }

  show() {
    const parts = this.#parts;
    const games = this.#store.all("games");
    const { waiting = [], studied = [], skipped = [] } = Object.groupBy(games, ({ state }) => state);
    const count = waiting.length ? `${grouped(studied.length)} of ` : "";
    const total = plural(studied.length + waiting.length, "game");
    const { since, done, shares = new Map() } = this.#run ?? {};
    const begun = [...shares.values()].reduce((sum, share) => sum + share, 0);
    const end = done >= GAMES_FOR_AN_ESTIMATE && Date.now() + ((Date.now() - since) / done) * waiting.length;
    parts.studies.hidden = !games.length;
    parts.studied.textContent = `${count}${total} studied`;
    say(
      parts.outlook,
      end && waiting.length ? `Done ${fromNow(end)} or so. ${this.#checker}` : this.#checker,
    );
    say(parts.study, waiting.length && (this.#run ? "Stop" : "Go on"));
    parts.studyBar.hidden = !waiting.length;
    parts.studyBar.value = (games.length - waiting.length + begun) / (games.length || 1);
    const faults = skipped.slice(0, FAULTS_NAMED).map(({ fault }) => sentence(String(fault)));
    say(parts.skipped, skipped.length && `${plural(skipped.length, "game")} skipped. ${faults.join(" ")}`);
  }

  #stop() {
    this.#channel.cancel();
    this.#run = null;
    this.show();
    this.#onStop();
  }

  /** It looks for more to begin whenever a game is done, or games are added. */
  async #workThrough(signal) {
    const [run, running] = [this.#run, new Set()];
    for (;;) {
      for (let game; running.size < GAMES_AT_ONCE && (game = this.#next());) {
        const work = this.#study(game, signal).then(() => running.delete(work));
        running.add(work);
      }
      if (!running.size) return;
      await Promise.race([...running, new Promise((wake) => (run.wake = wake))]);
    }
  }

  /** The newest file comes first, in its own order. */
  #next() {
    const isFree = (game) => game.state === "waiting" && !this.#run.shares.has(TABLES.games.key(game));
    const waiting = this.#store.all("games").filter(isFree);
    const isLast = (game) => this.#stubborn.has(game);
    return waiting.sort((a, b) => isLast(a) - isLast(b) || b.added - a.added || a.number - b.number)[0];
  }

  async #study(game, signal) {
    const store = this.#store;
    const { deck, added, number, pgn } = game;
    const [{ shares }, key] = [this.#run, TABLES.games.key(game)];
    shares.set(key, 0);
    const question = { pgn, number, player: deck };
    const answer = await ask("practice-study", question, signal, ({ progress }) => {
      shares.set(key, progress ?? 0);
      this.show();
    }).catch((error) => {
      if (!signal.aborted) this.#stubborn.add(game);
      throw error;
    });
    signal.throwIfAborted();
    this.#run.done += 1;
    shares.delete(key);
    if (!answer.fault) this.#checker = `Checked by ${answer.checked_by}.`;
    // Meanwhile its deck may have been removed, or another tab may have done it.
    if (store.find("games", game)?.state !== "waiting") return;
    store.put({
      cards: answer.cards
        .map((card) => ({ deck, added, place: number, card }))
        .filter((entry) => !store.find("cards", entry)),
      games: [
        answer.fault ? { ...game, state: "skipped", fault: answer.fault } : { ...game, state: "studied" },
      ],
    });
  }
}
