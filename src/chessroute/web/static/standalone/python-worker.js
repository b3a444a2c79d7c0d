// The page's handle on one Worker.

const LEAST_GRACE_MILLISECONDS = 2000;
const CANNOT_START = "this browser could not start Python; try a newer one, or the installed chessroute program";
const HAS_FAILED = "the browser gave up on this, perhaps for lack of memory; try the installed chessroute program";

export class PythonWorker {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** What is awaited of the Worker. */
  #request = null;
  #isBroken = false;
  /** How long dropped work may go on before the Worker is ended. Waiting any longer costs more than a restart. */
  #grace = LEAST_GRACE_MILLISECONDS;

  constructor() {
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = () => this.end();
  }

  /** How long it has been at work on its call. Starting, and loading a part, do not count. */
  get busyMilliseconds() {
    return this.#request?.atWorkSince ? performance.now() - this.#request.atWorkSince : 0;
  }

  async start(parts) {
    const began = performance.now();
    await this.#ask({ parts }, { failure: CANNOT_START });
    this.#grace = Math.max(this.#grace, performance.now() - began);
  }

  /** It gives the `reply`, or the name of a `part` with which the call must be made again. */
  answer(call, onProgress) {
    // A busy Worker hears no messages, and shares no memory. It can still see whether this address is alive.
    const lifeline = URL.createObjectURL(new Blob());
    return this.#ask({ ...call, lifeline }, { failure: HAS_FAILED, lifeline, onProgress });
  }

  /** Drop the call in hand, if there is one. */
  stop() {
    const request = this.#request;
    if (!request) return;
    URL.revokeObjectURL(request.lifeline);
    request.onProgress = null;
    request.timer = setTimeout(() => this.end(), this.#grace);
  }

  end() {
    this.#isBroken = true;
    this.#worker.terminate();
    const request = this.#finish();
    request?.reject(new Error(request.failure));
  }

  #ask(message, details) {
    return new Promise((resolve, reject) => {
      this.#request = { resolve, reject, ...details };
      if (this.#isBroken) this.end();
      else this.#worker.postMessage(message);
    });
  }

  #hear({ isAtWork, progress, hasFailed, ...outcome }) {
    if (!this.#request) return;
    if (hasFailed) this.end();
    else if (isAtWork) this.#request.atWorkSince = performance.now();
    else if (progress) this.#request.onProgress?.(progress);
    else this.#finish().resolve(outcome);
  }

  #finish() {
    const request = this.#request;
    this.#request = null;
    clearTimeout(request?.timer);
    if (request?.lifeline) URL.revokeObjectURL(request.lifeline);
    return request;
  }
}
