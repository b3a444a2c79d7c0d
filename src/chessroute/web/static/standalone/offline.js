// Keeping the whole site in the browser, so that it opens with no network.

import { FIRST_PARTS, PARTS } from "./build.js";
import { download } from "./parts.js";

/** A browser allows it only over HTTPS or on localhost, and perhaps not in a private window. */
export async function keepOffline() {
  try {
    if (!navigator.serviceWorker.controller) await handOverParts();
    await navigator.serviceWorker.register("service-worker.js");
  } catch {
    return;
  }
  await navigator.serviceWorker.ready;
  document.querySelector("#offline")?.removeAttribute("hidden");
}

/** So that they are not downloaded twice. The service worker copies them, and then deletes this cache. */
async function handOverParts() {
  const cache = await caches.open(`chessroute ${new URL(".", location)} first visit`);
  for (const name of FIRST_PARTS) await cache.put(PARTS[name].address, new Response(await download(name)));
}
