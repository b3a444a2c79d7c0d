// Asking the browser to keep what the page stores. Unasked, Safari clears it after a week with no visit.

/** @type {Promise<boolean> | undefined} */
let promised;

/**
 * Whether the browser promises to. Firefox puts the question to the user, so ask only once there is something to
 * lose. A page that is served over plain HTTP, from another machine, cannot ask at all.
 */
export function askToKeep() {
  promised ??= navigator.storage?.persist?.().catch(() => false) ?? Promise.resolve(false);
  return promised;
}
