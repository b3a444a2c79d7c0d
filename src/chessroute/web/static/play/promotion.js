// Asking what a pawn becomes.

import { element } from "../shared/dom.js";
import { onceATap } from "./presses.js";

const PIECES = ["queen", "rook", "bishop", "knight"];

/**
 * The name of the piece, or "" if the user thinks better of the move.
 * @returns {Promise<string>}
 */
export function choosePromotion(color = "white") {
  const dialog = element("dialog", { className: "promotion", ariaLabel: "Promote to" });
  for (const piece of PIECES) {
    const picture = element("img", { src: `men/${color}-${piece}.svg`, alt: piece });
    dialog.append(element("button", { onclick: onceATap(() => dialog.close(piece)) }, picture));
  }
  // Not at pointerdown: the rest of the tap would then land on whatever lies under the box.
  dialog.onclick = onceATap(({ target }) => target === dialog && dialog.close());
  const dismiss = () => dialog.close();
  addEventListener("hashchange", dismiss);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      removeEventListener("hashchange", dismiss);
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}
