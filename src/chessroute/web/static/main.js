// Shows the view that the address names. A view is loaded when it is first wanted.
//
// A view is a folder with `view.html` and `view.js`. That exports the `DEFAULTS` of its address, and
// `mount({ root, parts, address, presses, choices })`, which returns:
//   open(fields)   show `address.state`. `fields` is all that the link held.
//   close()        stop what it has under way. Its channels and its presses are dropped for it.
//   shortcuts      an action for each key, and perhaps `undo`, for Ctrl+Z

import { Presses, watchPresses } from "./play/presses.js";
import { Address, TABS, readAddress } from "./shared/address.js";
import { addIcons, element, partsOf, say } from "./shared/dom.js";
import { watchKeys } from "./shared/keys.js";
import { complain } from "./shared/problem.js";
import { ask, cancelChannels, fetchText } from "./shared/server.js";
import { offerThemes } from "./shared/theme.js";

const LATER_LINK = "This link is from a later version of chessroute, so some of it may be missing.";
const failure = document.querySelector("#failure");
const views = new Map();
let shown = null;

async function load(name) {
  // The script comes last, once the server is known to be there: a failed import cannot be repeated.
  const markupAddress = new URL(`${name}/view.html`, import.meta.url);
  const [markup, choices] = await Promise.all([fetchText(markupAddress), ask("choices")]);
  const { DEFAULTS, mount } = await import(`./${name}/view.js`);
  const root = element("div", { id: name, className: "view", hidden: true });
  root.innerHTML = markup; // The page's own file. Users' text never passes through innerHTML.
  addIcons(root);
  document.querySelector("main").append(root);
  const view = { root, parts: partsOf(root), address: new Address(name, DEFAULTS), presses: new Presses() };
  return { ...view, ...mount({ ...view, choices }) };
}

async function followAddress() {
  const name = readAddress().view;
  if (!views.has(name)) views.set(name, load(name));
  try {
    const view = await views.get(name);
    if (name === readAddress().view) show(name, view);
  } catch (error) {
    views.delete(name);
    const message = `The page did not load in full. ${error.message}`;
    complain(failure, { message, isFailure: true }, () => location.reload());
  }
}

function show(name, view) {
  if (shown) {
    shown.presses.clear();
    shown.close();
    cancelChannels();
    shown.root.hidden = true;
  }
  // On a phone, a link to another view may be far down the page.
  if (shown !== view) scrollTo({ top: 0 });
  shown = view;
  view.root.hidden = false;
  for (const [each, link] of TABS) link.ariaCurrent = each === name ? "page" : null;
  document.title = `${TABS.get(name).textContent} · chessroute`;
  say(failure, readAddress().isLater && LATER_LINK);
  view.open(view.address.follow());
}

addIcons(document.body);
offerThemes(document.querySelector("#theme"));
watchPresses();
watchKeys(() => shown);
addEventListener("hashchange", followAddress);
followAddress();
