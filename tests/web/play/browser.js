// Enough of a browser for the parts of play/ that make elements or listen to them.

import { JSDOM } from "jsdom";

export const { window } = new JSDOM("<body></body>");
for (const name of ["addEventListener", "removeEventListener"]) globalThis[name] = window[name].bind(window);
globalThis.document = window.document;

export function added(tag, properties = {}) {
  return document.body.appendChild(Object.assign(document.createElement(tag), properties));
}

/** `properties` may be any of an event's, even those that only a browser can set. */
export function fire(target, type, properties = {}) {
  const event = new window.Event(type, { bubbles: true, cancelable: true });
  for (const [name, value] of Object.entries(properties)) Object.defineProperty(event, name, { value });
  target.dispatchEvent(event);
}

/** Until what has been resolved, and the timers that this starts, have had their turn. */
export async function settled() {
  for (let turn = 0; turn < 2; turn++) await new Promise((resolve) => setTimeout(resolve));
}

export function deferred() {
  const settlers = {};
  const promise = new Promise((resolve, reject) => Object.assign(settlers, { resolve, reject }));
  return { promise, ...settlers };
}
