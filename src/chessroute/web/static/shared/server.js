// Asking the server, so that a slow answer never overwrites a newer one.

import { delay, fetchPatiently } from "./connection.js";
import { Meter } from "./meter.js";
import { send } from "./transport.js";
import { sentence } from "./words.js";

const MOST_MEGABYTES = { question: 1, file: 64 };

export async function fetchText(address) {
  const { response, bytes } = await fetchPatiently(address);
  if (!response.ok) throw errorFrom(response.status);
  return new TextDecoder().decode(bytes);
}

/**
 * JSON comes back as a value, and anything else as bytes. A `file` is sent as it was saved.
 * It waits for a server that is away. An error `isFailure` if the server, and not the question, was at fault.
 * A long call goes on until `signal` stops it. `onProgress` gets its `task` and `progress`, a share or null.
 */
export async function ask(name, { file, ...fields } = {}, signal, onProgress) {
  // A browser may lose the server's own refusal, as it is still sending.
  const text = JSON.stringify(fields);
  const most = MOST_MEGABYTES[file ? "file" : "question"];
  if ((file?.size ?? text.length) > most * 2 ** 20)
    throw new Error(`That is past the page’s limit of ${most} MB. The command line takes more.`);
  // Read here, so that a file that has gone from the disk is not taken for a server that is away.
  const body = file ? await file.arrayBuffer() : text;
  const query = file ? String(new URLSearchParams(fields)) : "";
  // A long call is worked on for as long as the page keeps repeating it. A ticket stands for its file.
  for (let call = [name, query, body]; ; ) {
    const { status, type, bytes } = await send(...call, signal, onProgress);
    const answer = type === "application/json" ? JSON.parse(new TextDecoder().decode(bytes)) : bytes;
    if (answer.error || status !== 200) throw errorFrom(status, answer);
    if (answer.progress === undefined) return answer;
    signal?.throwIfAborted();
    onProgress?.(answer);
    call = answer.ticket ? ["ticket", `ticket=${answer.ticket}`, ""] : [name, query, body];
  }
}

function errorFrom(status, { error = `the server answers with status ${status}`, ...details } = {}) {
  return Object.assign(new Error(sentence(error)), details, { isFailure: status !== 200 });
}

const channels = [];

/** Drop every question that is open, since the view that asked it has closed. */
export function cancelChannels() {
  for (const channel of channels) channel.cancel();
}

/** Questions of which only the newest matters. An older one is dropped, and its promise never settles. */
export class Channel {
  #controller = null;
  #presses;
  #meter;

  /**
   * With `presses`, those wait for each answer. The progress of a long call is shown in the element `meter`.
   * If it `canStop`, the user can cancel it there, and `onStop` then hears of that.
   */
  constructor({ presses, meter, canStop, onStop } = {}) {
    const stop = () => {
      this.cancel();
      onStop?.();
    };
    this.#presses = presses;
    this.#meter = meter && new Meter(meter, canStop && stop);
    this.showProgress = this.#meter?.show;
    channels.push(this);
  }

  /** `work` gets a signal to pass to `ask`. */
  run(work) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    const answered = new Promise((resolve, reject) => {
      work(signal).then(
        (answer) => signal.aborted || resolve(answer),
        (error) => signal.aborted || reject(error),
      );
    });
    const dropped = new Promise((resolve) => signal.addEventListener("abort", resolve));
    this.#presses?.hold(Promise.race([answered, dropped]));
    return this.#meter ? answered.finally(() => this.#meter.hide()) : answered;
  }

  /** With a `pause`, a question that is soon replaced is never sent. */
  ask(name, fields, pause = 0) {
    return this.run(async (signal) => {
      if (pause) await delay(pause);
      return ask(name, fields, signal, this.showProgress);
    });
  }

  cancel() {
    this.#controller?.abort();
    this.#meter?.hide();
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
      await Promise.race([run(), delay(milliseconds)]);
    } finally {
      isRunning = false;
    }
    if (isDue) call();
  }
  return Object.assign(call, { cancel: () => (isDue = false) });
}
