// Asking the server, so that a slow answer never overwrites a newer one.

import { sentence } from "./words.js";

const MOST_BYTES = 2 ** 20;

async function fetched(address, options) {
  try {
    return await fetch(address, options);
  } catch {
    throw new Error("The server does not answer. Is “chessroute serve” still running?");
  }
}

export async function fetchText(address) {
  return (await fetched(address)).text();
}

/** JSON comes back as a value, and anything else as bytes. A `file` is sent as it was saved. */
export async function ask(name, { file, ...fields } = {}, signal = null) {
  const body = file ?? JSON.stringify(fields);
  // A browser may lose the server's own refusal, as it is still sending.
  if ((body.size ?? body.length) > MOST_BYTES)
    throw new Error("That is past the page’s limit of 1 MB. The command line takes more.");
  const query = file ? `?${new URLSearchParams(fields)}` : "";
  const response = await fetched(`/_ui/${name}${query}`, { method: "POST", body, signal });
  if (response.headers.get("content-type") !== "application/json") return response.arrayBuffer();
  const answer = await response.json();
  if (answer.error) throw new Error(sentence(answer.error));
  return answer;
}

/** Questions of which only the newest matters. An older one is dropped, and its promise never settles. */
export class Channel {
  #controller = null;

  /** `work` gets a signal to pass to `ask`. */
  run(work) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    return new Promise((resolve, reject) => {
      work(signal).then(
        (answer) => signal.aborted || resolve(answer),
        (error) => signal.aborted || reject(error),
      );
    });
  }

  ask(name, fields) {
    return this.run((signal) => ask(name, fields, signal));
  }

  cancel() {
    this.#controller?.abort();
  }
}

/** For a drag or a held key: the run under way gets a moment to finish, and the calls meanwhile become one. */
export function paced(run, milliseconds = 150) {
  let isRunning = false;
  let isDue = false;
  async function call() {
    isDue = isRunning;
    if (isRunning) return;
    isRunning = true;
    try {
      await Promise.race([run(), new Promise((resolve) => setTimeout(resolve, milliseconds))]);
    } finally {
      isRunning = false;
    }
    if (isDue) call();
  }
  return Object.assign(call, { cancel: () => (isDue = false) });
}
