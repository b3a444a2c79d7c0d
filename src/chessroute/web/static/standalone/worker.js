// A Worker: it starts Python, and then answers one call at a time.

import { unpacked } from "./archive.js";
import { LONG_CALLS, PARTS_BY_MODULE } from "./build.js";
import { loadWork, saveWork } from "./kept-work.js";
import { install, startPython } from "./python.js";
import { startStockfish } from "./stockfish.js";

const LOOK_MILLISECONDS = 100;

const loaded = new Set();
let [pyodide, worker] = [null, null];
let [lifeline, nextLook] = [null, 0];

/** What Python asks of the Worker, as `Host` in standalone/worker.py describes it. */
const host = {
  tell_engine: undefined,
  send_progress: (task, share) => postMessage({ progress: { task, progress: share ?? null } }),
  is_wanted() {
    if (performance.now() < nextLook) return true;
    const request = new XMLHttpRequest();
    try {
      request.open("GET", lifeline, false);
      request.send();
    } catch {
      return false;
    }
    nextLook = performance.now() + LOOK_MILLISECONDS;
    return request.status === 200;
  },
};

async function load(parts) {
  const names = Object.keys(parts).filter((name) => !loaded.has(name));
  // They are unpacked side by side, and Python comes first.
  for (const [name, unpacking] of names.map((name) => [name, unpacked(parts[name])])) {
    const files = await unpacking;
    if (name === "pyodide") pyodide = await startPython(files);
    else if (name === "stockfish") host.tell_engine = await startStockfish(files);
    else install(pyodide, files);
    loaded.add(name);
  }
  worker ??= pyodide.pyimport("chessroute.web.standalone.worker").Worker(host, PARTS_BY_MODULE);
}

function answer(call) {
  [lifeline, nextLook] = [call.lifeline, performance.now() + LOOK_MILLISECONDS];
  postMessage({ isAtWork: true });
  const body = pyodide.toPy(new Uint8Array(call.body));
  const found = worker.answer(call.name, call.query, body);
  body.destroy();
  if (typeof found === "string") return { part: found };
  const [bytes, type, status] = found.toJs();
  found.destroy();
  return { reply: { status, type, bytes: bytes.buffer } };
}

onmessage = async ({ data }) => {
  try {
    await load(data.parts);
    const isLong = LONG_CALLS.includes(data.name);
    if (isLong) await loadWork(pyodide.FS);
    const outcome = data.name ? answer(data) : {};
    if (isLong) await saveWork(pyodide.FS);
    postMessage(outcome);
  } catch (error) {
    console.error(error);
    postMessage({ hasFailed: true });
  }
};
