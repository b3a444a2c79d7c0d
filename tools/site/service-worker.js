// Keeps one build of the site, whole, so that it opens with no network. The builder puts BUILD before this.
//
// Scripts and parts have their contents' hash in their addresses, so those of two builds cannot mix. The pages
// come from the host while it answers, so a new build shows at the next visit. Its service worker takes over,
// and deletes the old files, once no tab has the old build open.

const HOST_PATIENCE_MILLISECONDS = 3000;
const { scope } = registration;
/** Other sites may share this host, and its caches. */
const PREFIX = `chessroute ${scope} `;
const CACHE = PREFIX + BUILD.name;
/** What this build has worked out: see `kept-work.js`. */
const WORK = PREFIX + BUILD.scripts;

async function keepAll() {
  const cache = await caches.open(CACHE);
  // A slow line is left free for the part that the page is waiting for.
  const paths = Object.keys(BUILD.hashes);
  const keepRest = async () => {
    for (let path; (path = paths.shift()); ) await cache.put(path, await checked(path));
  };
  await Promise.all([keepRest(), keepRest()]);
}

/** A host that has only half of the build yet must not leave half of it here for good. */
async function checked(path) {
  const isPage = BUILD.pages.includes(path);
  const kept = path.startsWith(BUILD.parts) && (await caches.match(path));
  if (kept) return kept;
  // Some hosts add to a page, so a page is known by the scripts that it names.
  const response = await fetch(path, { cache: "no-cache", integrity: isPage ? "" : BUILD.hashes[path] });
  const body = await response.blob();
  const isOfThisBuild = !isPage || (await body.text()).includes(BUILD.scripts);
  if (!response.ok || !isOfThisBuild) throw new Error(`${path} is not of this build`);
  // Made anew, as a browser refuses a kept page that came by a redirect.
  return new Response(body, { headers: { "content-type": response.headers.get("content-type") ?? "" } });
}

async function takeOver() {
  await clients.claim();
  // A still newer build may be filling its cache. That one will tidy up.
  if (registration.installing || registration.waiting) return;
  for (const name of await caches.keys())
    if (name.startsWith(PREFIX) && name !== CACHE && name !== WORK) await caches.delete(name);
}

async function answer(request, path) {
  const kept = await caches.match(path, { cacheName: CACHE });
  if (!kept) return (await caches.match(path)) ?? fetch(request);
  if (request.mode !== "navigate") return kept;
  const signal = AbortSignal.timeout(HOST_PATIENCE_MILLISECONDS);
  try {
    const response = await fetch(request.url, { cache: "no-cache", redirect: "manual", signal });
    if (response.type === "opaqueredirect") return response;
    return response.ok ? new Response(await response.blob(), response) : kept;
  } catch {
    return kept;
  }
}

addEventListener("install", (event) => event.waitUntil(keepAll()));
addEventListener("activate", (event) => event.waitUntil(takeOver()));
addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  if (event.request.method === "GET" && address.startsWith(scope))
    event.respondWith(answer(event.request, `./${address.slice(scope.length) || "index.html"}`));
});
