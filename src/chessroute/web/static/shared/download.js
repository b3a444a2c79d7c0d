// Handing the user a file.

import { element } from "./dom.js";

export function save(content, name, type = content.type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
