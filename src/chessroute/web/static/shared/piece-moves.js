// A small diagram of how a piece moves.

import { element } from "./dom.js";
import { ask } from "./server.js";

/** It returns a function that draws a piece in `diagram`. `onShown` gets the server's account of it, or null. */
export function movesDiagram(diagram, onShown) {
  let shown = null;
  return async (piece) => {
    if (piece === shown) return;
    shown = piece;
    // The view's own question says what is wrong with a piece.
    const moves = await ask("piece", { piece }).catch(() => null);
    if (piece !== shown) return;
    diagram.classList.toggle("stale", !moves);
    if (!moves) return onShown(null);
    const cells = moves.marks.map((mark) =>
      mark === "man"
        ? element("i", {}, element("img", { src: moves.man.art, alt: "" }))
        : element("i", mark),
    );
    diagram.replaceChildren(...cells);
    diagram.style.setProperty("--side", moves.side);
    diagram.ariaLabel = `The moves of the ${moves.name}`;
    onShown(moves);
  };
}
