// The address holds a view's state, as in #routes?piece=rook. What follows # never goes to the server.

// Browsers refuse to rewrite the address as often as a drag changes it.
const GAP = 350;
const BURST = 12 * GAP;
let freeAt = -BURST;
let timer = null;

export const TABS = new Map([...document.querySelectorAll("nav a")].map((link) => [link.dataset.view, link]));

export function readAddress() {
  const [, view, query] = /^#?([^?]*)\??(.*)$/s.exec(location.hash);
  return { view: TABS.has(view) ? view : "routes", fields: Object.fromEntries(new URLSearchParams(query)) };
}

/** Each key of `defaults`, with the address's value where it has one. */
export function stateFrom(fields, defaults) {
  return Object.fromEntries(Object.entries(defaults).map(([key, value]) => [key, fields[key] ?? value]));
}

/** Values that are the defaults are left out. The view's tab leads back to the same state. */
export function writeAddress(view, state, defaults) {
  const changed = Object.entries(state).filter(([key, value]) => String(value) !== String(defaults[key]));
  const query = String(new URLSearchParams(changed)).replaceAll("%2C", ",").replaceAll("%2F", "/");
  const address = query ? `#${view}?${query}` : `#${view}`;
  TABS.get(view).href = address;
  if (readAddress().view !== view) return;
  const before = location.hash;
  const write = () => {
    if (location.hash !== before || address === before) return;
    freeAt = Math.max(freeAt, performance.now() - BURST) + GAP;
    history.replaceState(null, "", address);
  };
  clearTimeout(timer);
  if (performance.now() >= freeAt) write();
  else timer = setTimeout(write, freeAt - performance.now());
}

/** A whole number from the address, or `least` if it is none. */
export function wholeNumber(text, least = 0) {
  return /^\d{1,15}$/.test(text) ? Math.max(Number(text), least) : least;
}
