import assert from "node:assert/strict";
import { test } from "node:test";
import { MoveList } from "../../../src/chessroute/web/static/play/move-list.js";
import { Variations } from "../../../src/chessroute/web/static/play/variations.js";
import { added } from "./browser.js";

const LINE = [
  { fen: "start" },
  { fen: "first", san: "Nf6", uci: "g8f6", number: 12, side: "black" },
  { fen: "second", san: "c4", uci: "c2c4", number: 13, side: "white" },
  { fen: "third", san: "e6", uci: "e7e6", number: 13, side: "black" },
];

function listIn(className) {
  const [holder, steps] = [added("div", { className }), []];
  return { holder, steps, list: new MoveList(holder, (ply) => steps.push(ply)) };
}

test("a line from any position is numbered from there, as a table or a strip", () => {
  const [table, strip] = ["moves", "strip"].map(listIn);
  for (const { list } of [table, strip]) list.show(LINE);
  const [cells, buttons] = [table, strip].map(({ holder }) => [...holder.children]);
  assert.equal(cells.map((cell) => cell.textContent).join(" "), "12 … Nf6 13 c4 e6");
  assert.deepEqual(
    buttons.map(({ dataset }) => dataset.count),
    ["12…", "13.", undefined],
  );
});

test("steps stop at the ends, and the current move has the focus and is the one stop for Tab", () => {
  const { holder, steps, list } = listIn("strip");
  list.show(LINE);
  holder.lastChild.focus();
  for (const direction of ["next", "first", "previous", "last", "previous"]) list.step(direction);
  assert.deepEqual(steps, [0, 3, 2]);
  assert.equal(document.activeElement.textContent, "c4");
  assert.deepEqual(
    [...holder.children].map(({ tabIndex }) => tabIndex),
    [-1, 0, -1],
  );
});

test("a line plays itself as far as it is told, or until the user steps", () => {
  const due = new Set();
  const real = { setTimeout, clearTimeout };
  Object.assign(globalThis, {
    setTimeout: (action) => due.add(action) && action,
    clearTimeout: (action) => due.delete(action),
  });
  const { steps, list } = listIn("strip");
  list.show(LINE, 0, 2);
  for (const action of due) action();
  list.show(LINE, 0, 3);
  list.step("next");
  Object.assign(globalThis, real);
  assert.deepEqual([steps, due.size], [[1, 2, 1], 0]);
});

test("a variation steps back to its own start if it has one, and then to the game", () => {
  for (const [frames, shown] of [
    [LINE, ["first", "start", undefined]],
    [LINE.slice(1), ["first", undefined]],
  ]) {
    const seen = [];
    const variations = new Variations(() => seen.push(variations.frame?.fen));
    variations.bothSides("Better", frames, "tone-0").querySelector("button").click();
    while (variations.frame) variations.step("previous");
    assert.deepEqual(seen, shown);
  }
});
