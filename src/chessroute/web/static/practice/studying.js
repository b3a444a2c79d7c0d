// Turning the games that wait into cards, one game at a time. Each is stored as soon as it is done.

import { offerActions } from "../play/presses.js";
import { say } from "../shared/dom.js";
import { complain } from "../shared/problem.js";
import { Channel, ask } from "../shared/server.js";
import { grouped, plural, sentence } from "../shared/words.js";
import { fromNow } from "./queue.js";

const FAULTS_NAMED = 3;
const GAMES_FOR_AN_ESTIMATE = 3;

export class Studying {
  #parts;
  #store;
  #onStop;
  #channel = new Channel();
  /** Since when it has run, and how many games it has `done`. Null while it is stopped. */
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
    if (this.#run) return;
    this.#run = { since: Date.now(), done: 0 };
    say(this.#parts.studyProblem, "");
    this.show();
    try {
      await this.#channel.run(async (signal) => {
        for (let game; (game = this.#next());) await this.#study(game, signal);
      });
    } catch (error) {
      complain(this.#parts.studyProblem, error);
    }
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

  show(shareOfNext = 0) {
    const parts = this.#parts;
    const games = this.#store.all("games");
    const { waiting = [], studied = [], skipped = [] } = Object.groupBy(games, ({ state }) => state);
    const count = waiting.length ? `${grouped(studied.length)} of ` : "";
    const total = plural(studied.length + waiting.length, "game");
    const { since, done } = this.#run ?? {};
    const end = done >= GAMES_FOR_AN_ESTIMATE && Date.now() + ((Date.now() - since) / done) * waiting.length;
    parts.studies.hidden = !games.length;
    parts.studied.textContent = `${count}${total} studied`;
    say(
      parts.outlook,
      end && waiting.length ? `Done ${fromNow(end)} or so. ${this.#checker}` : this.#checker,
    );
    say(parts.study, waiting.length && (this.#run ? "Stop" : "Go on"));
    parts.studyBar.hidden = !waiting.length;
    parts.studyBar.value = (games.length - waiting.length + shareOfNext) / (games.length || 1);
    const faults = skipped.slice(0, FAULTS_NAMED).map(({ fault }) => sentence(String(fault)));
    say(parts.skipped, skipped.length && `${plural(skipped.length, "game")} skipped. ${faults.join(" ")}`);
  }

  #stop() {
    this.#channel.cancel();
    this.#run = null;
    this.show();
    this.#onStop();
  }

  /** The newest file comes first, in its own order. */
  #next() {
    const waiting = this.#store.all("games").filter(({ state }) => state === "waiting");
    const isLast = (game) => this.#stubborn.has(game);
    return waiting.sort((a, b) => isLast(a) - isLast(b) || b.added - a.added || a.number - b.number)[0];
  }

  async #study(game, signal) {
    const store = this.#store;
    const { deck, added, number, pgn } = game;
    const question = { pgn, number, player: deck };
    const answer = await ask("practice-study", question, signal, ({ progress }) =>
      this.show(progress ?? 0),
    ).catch((error) => {
      if (!signal.aborted) this.#stubborn.add(game);
      throw error;
    });
    signal.throwIfAborted();
    this.#run.done += 1;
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
