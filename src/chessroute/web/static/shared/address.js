// The address holds a view's state, as in #routes?v=2&piece=rook. What follows # never goes to the server.
// A step that discards something starts a new entry in the browser's history, so that Back undoes it.

import { enable } from "./dom.js";

/** A link with no `v` is of version 1. A link leaves out the defaults, so they are part of its format. */
const LINK_VERSION = 3;
/** A link with neither of these is written as version 2, which an earlier page can open too. */
const NEW_IN_VERSION_3 = ["costs", "wrap"];
const MOST_UNDO_STEPS = 50;
const MOST_UNDO_CHARACTERS = 500_000;
// Browsers refuse to rewrite the address as often as a drag changes it.
const GAP = 350;
const BURST = 12 * GAP;

export const TABS = new Map([...document.querySelectorAll("nav a")].map((link) => [link.dataset.view, link]));

/** Each view's `hash`, and its `trail` of steps to undo. Every history entry has a copy, for a reload. */
const places = { ...history.state?.places };
for (const [view, { hash }] of Object.entries(places)) TABS.get(view)?.setAttribute("href", hash);

let freeAt = -BURST;
let timer = null;
let postponed = null;

export function readAddress() {
  const [, view, query] = /^#?([^?]*)\??(.*)$/s.exec(location.hash);
  const fields = Object.fromEntries(new URLSearchParams(query));
  return { view: TABS.has(view) ? view : "routes", fields, isLater: Number(fields.v) > LINK_VERSION };
}

/** Each key of `defaults`, with the address's value where it has one. */
export function stateFrom(fields, defaults) {
  return Object.fromEntries(Object.entries(defaults).map(([key, value]) => [key, fields[key] ?? value]));
}

/** A whole number from the address, or `least` if it is none. */
export function wholeNumber(text, least = 0) {
  return /^\d{1,15}$/.test(text) ? Math.max(Number(text), least) : least;
}

/** A link to another view, with these fields. */
export function linkTo(view, fields) {
  return hashOf(view, Object.entries(fields).filter(([, value]) => value));
}

function hashOf(view, entries) {
  const version = entries.some(([key]) => NEW_IN_VERSION_3.includes(key)) ? LINK_VERSION : 2;
  const query = String(new URLSearchParams([["v", version], ...entries]));
  return `#${view}?${query.replaceAll("%2C", ",").replaceAll("%2F", "/")}`;
}

/** One view's state, as text fields. It is kept in the address, and the view's tab leads back to it. */
export class Address {
  state;
  /** Whether the view was last opened as it had been left, as by a reload, and not by a new link. */
  isResumed = false;
  #view;
  #defaults;
  #isStandIn = false;
  /** The browser's address as this view last saw it. Any other belongs to a navigation under way. */
  #seen = null;
  #watchers = [];

  constructor(view, defaults) {
    this.#view = view;
    this.state = this.#defaults = defaults;
  }

  /** Take the state from the browser's address. It returns all the fields there, known or not. */
  follow() {
    const { fields, isLater } = readAddress();
    const hash = (this.#seen = location.hash);
    const before = places[this.#view];
    const isNewLink = before && before.hash !== hash;
    this.isResumed = before?.hash === hash;
    const trail =
      history.state?.places?.[this.#view]?.trail ??
      (isNewLink ? this.#trailWith("opening the link") : this.#trail);
    this.state = stateFrom(fields, this.#defaults);
    this.#isStandIn = isLater;
    this.#keep(hash || `#${this.#view}`, trail);
    this.#write("replaceState");
    return fields;
  }

  /** A change that discards nothing. */
  change(fields) {
    const hash = this.#hashOf({ ...this.state, ...fields });
    if (this.#isStandIn) return hash === this.#hashOf(this.state) || this.step("leaving the link", fields);
    this.state = { ...this.state, ...fields };
    if (hash === places[this.#view].hash) return;
    this.#keep(hash, this.#trail);
    clearTimeout(timer);
    postponed = () => this.#write("replaceState");
    if (performance.now() >= freeAt) catchUp();
    else timer = setTimeout(catchUp, freeAt - performance.now());
  }

  /** A change that can be undone. `what` names it, as in "clearing the walls". */
  step(what, fields) {
    const before = this.#hashOf(this.state);
    this.state = { ...this.state, ...fields };
    if (this.#hashOf(this.state) === before) return;
    catchUp();
    this.#isStandIn = false;
    this.#keep(this.#hashOf(this.state), this.#trailWith(what));
    this.#write("pushState");
  }

  /** Show this in place of a link that cannot be opened. The link stays until the user changes something. */
  standIn(fields) {
    this.state = { ...this.state, ...fields };
    this.#isStandIn = true;
  }

  /** The view opens again as it was before the last step. Back then undoes the undoing. */
  undo() {
    const last = this.#trail.at(-1);
    if (!last) return;
    catchUp();
    this.#keep(last.hash, this.#trail.slice(0, -1));
    location.hash = last.hash;
  }

  /** `watcher` is told the name of the step that can be undone, or null, now and whenever it may change. */
  watchUndo(watcher) {
    this.#watchers.push(watcher);
    watcher(this.#trail.at(-1)?.what ?? null);
  }

  offerUndo(button, presses) {
    button.onclick = presses.queued(() => this.undo());
    this.watchUndo((what) => {
      enable(button, Boolean(what));
      button.title = what ? `Undo ${what}` : "Undo";
    });
  }

  /** A whole link to the view, with these fields and the defaults. */
  linkTo(fields) {
    return String(new URL(this.#hashOf(stateFrom(fields, this.#defaults)), location.href));
  }

  get #trail() {
    return places[this.#view]?.trail ?? [];
  }

  #trailWith(what) {
    const trail = [...this.#trail, { what, hash: places[this.#view].hash }].slice(-MOST_UNDO_STEPS);
    const size = () => trail.reduce((sum, { hash }) => sum + hash.length, 0);
    while (trail.length > 1 && size() > MOST_UNDO_CHARACTERS) trail.shift();
    return trail;
  }

  #hashOf(state) {
    const changed = Object.entries(state).filter(([key, value]) => String(value) !== this.#defaults[key]);
    return hashOf(this.#view, changed);
  }

  #keep(hash, trail) {
    places[this.#view] = { hash, trail };
    TABS.get(this.#view).href = hash;
    for (const watcher of this.#watchers) watcher(trail.at(-1)?.what ?? null);
  }

  #write(method) {
    if (location.hash !== this.#seen) return;
    freeAt = Math.max(freeAt, performance.now() - BURST) + GAP;
    write(method, places, places[this.#view].hash);
    this.#seen = location.hash;
  }
}

function catchUp() {
  clearTimeout(timer);
  postponed?.();
  postponed = null;
}

/** A link's new entry gets its copy at once, since its view may take a while to load. */
function fillNewEntry() {
  if (history.state) return;
  const { view } = readAddress();
  const isCurrent = ([each, { hash }]) => each !== view || hash === location.hash;
  write("replaceState", Object.fromEntries(Object.entries(places).filter(isCurrent)), location.hash);
}

function write(method, copy, hash) {
  try {
    history[method]({ places: copy }, "", hash);
  } catch {
    // The browser has had too many changes of late. The next one writes the whole state again.
  }
}

addEventListener("popstate", fillNewEntry);
addEventListener("pointerup", catchUp);
