// Downloading the site's parts: Python, its packages and the engine. The page says how far that has got.

import { fetchPatiently } from "../shared/connection.js";
import { element } from "../shared/dom.js";
import { Meter } from "../shared/meter.js";
import { PARTS } from "./build.js";

/** A part that is at hand is loaded with no word, since a note that flashes by is only a distraction. */
const QUIET_MILLISECONDS = 200;

const meter = new Meter(document.body.appendChild(element("div", { id: "loading" })));
/** Each is kept, for the next Worker. */
const downloads = new Map();
/** The bytes so far of each part that the note counts, and how many of them are still on their way. */
const received = new Map();
let underWay = 0;
let isStarting = true;
let quietUntil = 0;

/** The part, still packed, as a Blob. */
export function download(name) {
  if (!downloads.has(name)) downloads.set(name, fetchPart(name));
  return downloads.get(name);
}

/** Until this is called, the note goes on to say that Python is starting. */
export function noteStarted() {
  isStarting = false;
  show();
}

async function fetchPart(name) {
  const { address, size } = PARTS[name];
  if (!underWay++) {
    received.clear();
    quietUntil = performance.now() + QUIET_MILLISECONDS;
    setTimeout(show, QUIET_MILLISECONDS + 1);
  }
  const onBytes = (count) => {
    received.set(name, count);
    show();
  };
  onBytes(0);
  try {
    const { response, bytes } = await fetchPatiently(address, { onBytes });
    if (response.ok && bytes.byteLength === size) return new Blob([bytes]);
    downloads.delete(name);
    throw new Error("a part of this site is missing; the site may have been renewed, so reload the page");
  } finally {
    underWay--;
    show();
  }
}

function show() {
  if (!underWay && !isStarting) return meter.hide();
  if (performance.now() < quietUntil) return;
  if (!underWay) return meter.show({ task: "starting Python", progress: null });
  const names = [...received.keys()];
  const [done, total] = [sum(received.values()), sum(names.map((name) => PARTS[name].size))];
  const task = `downloading ${PARTS[names[0]].title} (${(total / 1e6).toFixed(1)} MB)`;
  meter.show({ task, progress: Math.min(done / total, 1) });
}

function sum(numbers) {
  return [...numbers].reduce((total, each) => total + each, 0);
}
