// How a call reaches Python: over HTTP, to `chessroute serve`. A static site has another file in this one's place.

import { fetchPatiently } from "./connection.js";

/** The reply's `status`, media `type` and `bytes`. With a `query`, the `body` is a file; without, it is JSON. */
export async function send(name, query, body, signal) {
  const address = `_ui/${name}${query && "?"}${query}`;
  // A browser streams a Blob, but copies any other body whole, and more than once.
  const request = { method: "POST", body: query ? new Blob([body]) : body, signal };
  const { response, bytes } = await fetchPatiently(address, request);
  return { status: response.status, type: response.headers.get("content-type"), bytes };
}

/** Where a link leads for a call whose reply is a page, such as a worksheet. */
export function documentAddress(name, fields) {
  return `_ui/${name}?${new URLSearchParams(fields)}`;
}
