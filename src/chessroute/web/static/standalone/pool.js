// The Workers that answer calls. There is one at first, and more while long work keeps calls waiting.

import { GAMES_AT_ONCE } from "../shared/cores.js";
import { FIRST_PARTS, LONG_CALLS, SECONDS } from "./build.js";
import { download, noteStarted } from "./parts.js";
import { PythonWorker } from "./python-worker.js";

/** One is left for the card on the board while games are studied. */
const MOST_WORKERS = GAMES_AT_ONCE + 1;
const PATIENCE_MILLISECONDS = 1000;
const HEAD_START_MILLISECONDS = 3000;
const INSTALLED = "the installed chessroute program";

export class Pool {
  /** Settles when the first Worker is ready. */
  started;
  #onStarted;
  #workers = new Set();
  /** The one that was used last has the most loaded. */
  #idle = [];
  #waiting = [];
  #timer = 0;

  constructor() {
    this.started = new Promise((resolve) => (this.#onStarted = resolve));
    // The board comes first, on a slow line too. Python is fetched for the first call, or else soon after.
    setTimeout(() => this.#workers.size || this.#startWorker(), HEAD_START_MILLISECONDS);
  }

  /** The work stops when `signal` does, and the promise is then rejected, as `fetch`'s is. */
  async answer(call, signal, onProgress) {
    const parts = {};
    try {
      for (;;) {
        const { reply, part } = await this.#attempt({ ...call, parts }, signal, onProgress);
        if (reply) return reply;
        // No Worker is held up by a download.
        parts[part] = await download(part);
      }
    } catch (error) {
      signal?.throwIfAborted();
      return refusal(error.message, 500);
    }
  }

  async #attempt(call, signal, onProgress) {
    signal?.throwIfAborted();
    const worker = await this.#idleWorker(signal);
    const seconds = LONG_CALLS.includes(call.name) ? SECONDS.long : SECONDS.short;
    const work = worker.answer(call, onProgress);
    const limit = `this is more than a browser does in ${seconds} seconds; ${INSTALLED} is much faster`;
    let timer, drop;
    const ending = new Promise((resolve, reject) => {
      timer = setTimeout(() => resolve({ reply: refusal(limit, 200) }), seconds * 1000);
      drop = () => reject(signal.reason);
      signal?.addEventListener("abort", drop);
      if (signal?.aborted) drop();
    });
    try {
      return await Promise.race([work, ending]);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", drop);
      worker.stop();
      work.then(
        () => this.#free(worker),
        () => this.#discard(worker),
      );
    }
  }

  #idleWorker(signal) {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ resolve, reject, signal });
      this.#serve();
    });
  }

  #serve() {
    for (const { signal, reject } of this.#waiting) if (signal?.aborted) reject(signal.reason);
    this.#waiting = this.#waiting.filter(({ signal }) => !signal?.aborted);
    while (this.#waiting.length && this.#idle.length) this.#waiting.shift().resolve(this.#idle.pop());
    clearTimeout(this.#timer);
    if (!this.#waiting.length || this.#workers.size >= MOST_WORKERS) return;
    if ([...this.#workers].every((worker) => worker.busyMilliseconds > PATIENCE_MILLISECONDS)) this.#startWorker();
    else this.#timer = setTimeout(() => this.#serve(), PATIENCE_MILLISECONDS / 4);
  }

  async #startWorker() {
    const worker = new PythonWorker();
    this.#workers.add(worker);
    try {
      const blobs = await Promise.all(FIRST_PARTS.map(download));
      await worker.start(Object.fromEntries(FIRST_PARTS.map((name, index) => [name, blobs[index]])));
      this.#onStarted();
      this.#free(worker);
    } catch (error) {
      worker.end();
      this.#workers.delete(worker);
      // With another Worker left, the calls can wait for that one.
      if (!this.#workers.size) for (const { reject } of this.#waiting.splice(0)) reject(error);
    } finally {
      noteStarted();
    }
  }

  #free(worker) {
    this.#idle.push(worker);
    this.#serve();
  }

  #discard(worker) {
    worker.end();
    this.#workers.delete(worker);
    this.#serve();
  }
}

function refusal(error, status) {
  return { status, type: "application/json", bytes: new TextEncoder().encode(JSON.stringify({ error })) };
}
