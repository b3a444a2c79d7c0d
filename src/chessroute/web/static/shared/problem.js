// Telling the user what went wrong, where they are looking.

import { element, say } from "./dom.js";

/** Put an error in `holder`, and bring it into view. `retry` gets a button if the server was at fault. */
export function complain(holder, error, retry) {
  say(holder, error.message);
  if (retry && error.isFailure) holder.append(element("button", { onclick: () => retry() }, "Try again"));
  holder.scrollIntoView({ block: "nearest" });
}

/** What `work` gives, or nothing if it fails. `holder` then says why, and offers to `retry`. */
export async function attempt(holder, work, retry) {
  say(holder, "");
  try {
    return await work();
  } catch (error) {
    complain(holder, error, retry);
  }
}

/** An error as a paragraph of its own. */
export function problemNote(error, retry) {
  const note = element("p", "problem");
  complain(note, error, retry);
  return note;
}
