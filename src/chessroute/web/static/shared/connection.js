// Requests that outlast a server that is away. Every call only reads, so any may be sent again.

const FIRST_PAUSE = 300;
const LONGEST_PAUSE = 4000;
/** A busy server, or something in between that cannot reach it. */
const PASSING_STATUSES = [502, 503, 504];

const banner = document.querySelector("#outage");
/** For each request that is failing, what cuts its pause short. */
const failing = new Map();

/**
 * The `response` and its `bytes`. While the server is away, a banner says so and the request is repeated.
 * A server that fails at the work gets one more try. `onBytes` hears how many have arrived.
 */
export async function fetchPatiently(address, { signal, ...options } = {}) {
  const request = {};
  let hasFailedAtWork = false;
  try {
    for (let pause = FIRST_PAUSE; ; pause = Math.min(pause * 2, LONGEST_PAUSE)) {
      const reply = await fetchWhole(address, { signal, ...options }).catch(() => null);
      signal?.throwIfAborted();
      const status = reply?.response.status;
      if (status === 500 && !hasFailedAtWork) hasFailedAtWork = true;
      else if (reply && !PASSING_STATUSES.includes(status)) return reply;
      await new Promise((resume) => {
        failing.set(request, resume);
        banner.hidden &&= pause === FIRST_PAUSE;
        signal?.addEventListener("abort", resume);
        setTimeout(resume, pause);
      });
    }
  } finally {
    // One answer is reason enough for the others to try at once.
    if (failing.delete(request)) retryAll();
    banner.hidden ||= !failing.size;
  }
}

async function fetchWhole(address, { onBytes, ...options }) {
  const response = await fetch(address, options);
  let count = 0;
  const transform = (chunk, stream) => {
    onBytes((count += chunk.length));
    stream.enqueue(chunk);
  };
  const counted = onBytes ? new Response(response.body.pipeThrough(new TransformStream({ transform }))) : response;
  return { response, bytes: await counted.arrayBuffer() };
}

export function delay(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

function retryAll() {
  for (const resume of failing.values()) resume();
}

/** A browser never asks twice for a picture of its own accord. */
async function reloadMan({ target: image }) {
  if (!(image instanceof HTMLImageElement && image.src.includes("/men/"))) return;
  await delay(FIRST_PAUSE);
  const { response } = await fetchPatiently(image.src);
  if (response.ok) image.setAttribute("src", image.src);
}

banner.querySelector("button").addEventListener("click", retryAll);
addEventListener("online", retryAll);
addEventListener("error", reloadMan, { capture: true });
