// Python's cache folder, kept by the browser. Solved endings and studied games then outlast a Worker.
// A file there is named by all that it depends on, so it never changes, and Workers cannot disagree.

export const CACHE_FOLDER = "/cache";

const SCRIPTS = new URL("..", import.meta.url).href;
const SITE = new URL("..", SCRIPTS).href;
/** The service worker deletes it with the rest of this build. */
const NAME = `chessroute ${SITE} ${SCRIPTS.slice(SITE.length)}`;

const shared = new Set();

/** Bring in what other Workers have saved. */
export function loadWork(FS) {
  return withCache(async (cache) => {
    for (const request of await cache.keys()) {
      const path = decodeURI(request.url.slice(SITE.length - 1));
      if (shared.has(path)) continue;
      writeFile(FS, path, new Uint8Array(await (await cache.match(request)).arrayBuffer()));
      shared.add(path);
    }
  });
}

export function saveWork(FS) {
  return withCache(async (cache) => {
    for (const path of filesIn(FS, CACHE_FOLDER).filter((each) => !shared.has(each))) {
      await cache.put(SITE + encodeURI(path.slice(1)), new Response(FS.readFile(path)));
      shared.add(path);
    }
  });
}

export function writeFile(FS, path, bytes) {
  FS.mkdirTree(path.replace(/\/[^/]*$/, ""));
  FS.writeFile(path, bytes, { canOwn: true });
}

/** Storage may be full, or not allowed, as over plain HTTP. The work is then only done again. */
async function withCache(use) {
  try {
    await use(await caches.open(NAME));
  } catch {}
}

function filesIn(FS, folder) {
  const paths = FS.readdir(folder)
    .filter((name) => !name.startsWith("."))
    .map((name) => `${folder}/${name}`);
  return paths.flatMap((path) => (FS.isDir(FS.stat(path).mode) ? filesIn(FS, path) : [path]));
}
