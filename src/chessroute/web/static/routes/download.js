// Saving the picture that is on the screen.

import { boardSvg, pngOf } from "../board/snapshot.js";
import { save } from "../shared/download.js";
import { ask } from "../shared/server.js";

/** The board as it is shown, under a title. With a `heat`, it is that map alone. */
export async function saveBoard(board, title, heat, suffix) {
  const scene = heat ? { ...board.scene, heat, marks: [], ways: [] } : board.scene;
  const svg = await boardSvg(board.camera, scene, title);
  save(suffix === "png" ? await pngOf(svg) : svg, `${heat ? "map" : "route"}.${suffix}`);
}

/** A board that is too large to draw is shown as the library's diagrams, so the library saves them. */
export async function saveDiagrams(question, suffix) {
  save(new Blob([await ask("picture", { ...question, png: suffix === "png" })]), `route.${suffix}`);
}
