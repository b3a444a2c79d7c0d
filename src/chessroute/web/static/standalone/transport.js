// How a call reaches Python on a static site: in a Worker. There, this file stands for `shared/transport.js`.

import { CHOICES } from "./build.js";
import { keepOffline } from "./offline.js";
import { Pool } from "./pool.js";

const pool = new Pool();

/** The reply's `status`, media `type` and `bytes`. A long call tells `onProgress` how far it has got. */
export async function send(name, query, body, signal, onProgress) {
  // The menus are the same for every visitor, so the views need not wait for Python.
  if (name === "choices") return { status: 200, type: "application/json", bytes: encoded(CHOICES) };
  const bytes = typeof body === "string" ? encoded(body) : body;
  return pool.answer({ name, query, body: bytes }, signal, onProgress);
}

export function documentAddress(name, fields) {
  return `document.html#${name}?${new URLSearchParams(fields)}`;
}

function encoded(text) {
  return new TextEncoder().encode(text);
}

pool.started.then(keepOffline);
