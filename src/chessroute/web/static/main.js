// Shows the view that the address names. A view is loaded when it is first wanted.

import { TABS, readAddress } from "./shared/address.js";
import { addIcons, element, say } from "./shared/dom.js";
import { ask, fetchText } from "./shared/server.js";
import { offerThemes } from "./shared/theme.js";

const views = new Map();
let shown = null;

async function load(name) {
  const [markup, module, choices] = await Promise.all([
    fetchText(`/static/${name}/view.html`),
    import(`./${name}/view.js`),
    ask("choices"),
  ]);
  const root = element("div", { id: name, className: "view", hidden: true });
  root.innerHTML = markup; // The page's own file. Users' text never passes through innerHTML.
  addIcons(root);
  document.querySelector("main").append(root);
  return { root, ...module.mount(root, choices) };
}

async function followAddress() {
  const name = readAddress().view;
  if (!views.has(name)) views.set(name, load(name));
  try {
    const view = await views.get(name);
    if (name === readAddress().view) show(name, view);
  } catch (error) {
    views.delete(name);
    say(document.querySelector("#failure"), error.message);
  }
}

function show(name, view) {
  const { fields } = readAddress(); // First, since a view writes the address as it closes.
  if (shown) {
    shown.close();
    shown.root.hidden = true;
  }
  shown = view;
  view.root.hidden = false;
  for (const [each, link] of TABS) link.ariaCurrent = each === name ? "page" : null;
  document.title = `${TABS.get(name).textContent} · chessroute`;
  say(document.querySelector("#failure"), "");
  view.open(fields);
}

addIcons(document.body);
offerThemes(document.querySelector("#theme"));
addEventListener("hashchange", followAddress);
addEventListener("keydown", (event) => {
  const isTaken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
  const action = shown?.shortcuts[event.key];
  if (!action || isTaken || event.target.closest("input, select, textarea, dialog")) return;
  event.preventDefault();
  action();
});
followAddress();
