// A call whose reply is a page, such as a worksheet, in a tab of its own. The address names the call.

import { say } from "../shared/dom.js";
import { ask } from "../shared/server.js";

const [, name, query] = /^#?([^?]*)\??(.*)$/s.exec(location.hash);
try {
  const reply = await ask(name, Object.fromEntries(new URLSearchParams(query)));
  if (!(reply instanceof ArrayBuffer)) throw new Error("This link leads to no page.");
  // The page is the library's, in which users' text is escaped. The policy of this one allows it no script.
  const made = new DOMParser().parseFromString(new TextDecoder().decode(reply), "text/html");
  for (const each of document.querySelectorAll("head > :not([rel=icon])")) each.remove();
  document.head.append(...made.head.children);
  document.body = made.body;
  document.documentElement.lang = made.documentElement.lang;
} catch (error) {
  say(document.querySelector("#failure"), `This page cannot be shown. ${error.message}`);
}
addEventListener("hashchange", () => location.reload());
