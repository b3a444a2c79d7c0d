// Saving the picture that is on the screen.

import { boardSvg, pngOf } from "../board/snapshot.js";
import { save } from "../shared/download.js";
import { ask } from "../shared/server.js";

/** The board as it is shown, under a title. With a `heat`, it is that map alone. */
export async function saveBoard(board, title, heat, suffix) {
  const scene = heat ? { ...board.scene, heat, marks: [], ways: [] } : board.scene;
  await savePicture(await boardSvg(board.camera, scene, title), heat ? "map" : "route", suffix);
}

/** A board that is too large to draw is shown as the library's diagrams, so the library draws the file. */
export async function saveDiagrams(question, suffix) {
  await savePicture(new Blob([await ask("picture", question)], { type: "image/svg+xml" }), "route", suffix);
}

async function savePicture(svg, name, suffix) {
  save(suffix === "png" ? await pngOf(svg) : svg, `${name}.${suffix}`);
}
