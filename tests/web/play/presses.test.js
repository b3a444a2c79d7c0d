import assert from "node:assert/strict";
import { test } from "node:test";
import {
  dragEnded,
  offerActions,
  Presses,
  watchPresses,
} from "../../../src/chessroute/web/static/play/presses.js";
import { added, deferred, fire, settled } from "./browser.js";

watchPresses();
let now = 0;

function tap(button, { after = 1000, ...how } = {}) {
  now += after;
  for (const type of ["pointerdown", "pointerup", "click"])
    fire(button, type, { timeStamp: now, clientX: 0, clientY: 0, button: 0, detail: 1, ...how });
}

test("presses wait for each answer, good or bad, and keep their order", async () => {
  const [presses, first, second, made] = [new Presses(), deferred(), deferred(), []];
  presses.add(() => made.push("at once"));
  presses.hold(first.promise);
  presses.add(() => made.push("asks") && presses.hold(second.promise));
  presses.add(() => made.push("last"));
  assert.deepEqual(made, ["at once"]);
  first.resolve();
  await settled();
  assert.deepEqual(made, ["at once", "asks"]);
  second.reject(new Error("refused"));
  await settled();
  assert.deepEqual(made, ["at once", "asks", "last"]);
});

test("presses that are cleared are never made", async () => {
  const [presses, made] = [new Presses(), []];
  presses.hold(Promise.resolve());
  presses.add(() => made.push("dropped"));
  presses.clear();
  presses.add(() => made.push("kept"));
  await settled();
  assert.deepEqual(made, ["kept"]);
});

test("the second half of a double tap is dropped, whichever button it lands on", () => {
  const [buttons, made] = [{ remove: added("button"), next: added("button"), undo: added("button") }, []];
  buttons.undo.dataset.repeats = "";
  offerActions(
    buttons,
    Object.fromEntries(Object.keys(buttons).map((name) => [name, () => made.push(name)])),
  );
  tap(buttons.remove);
  tap(buttons.remove, { after: 150 });
  tap(buttons.undo, { after: 150 });
  assert.deepEqual(made.splice(0), ["remove"]);
  tap(buttons.remove, { after: 150 });
  tap(buttons.next, { after: 50, clientX: 100 });
  fire(buttons.next, "click", { detail: 0 });
  tap(buttons.undo);
  tap(buttons.undo, { after: 50 });
  assert.deepEqual(made, ["remove", "next", "next", "undo", "undo"]);
});

test("a mouse's click is dropped only if the browser counts it as a second, however soon it comes", () => {
  const [button, made] = [added("button"), []];
  offerActions({ button }, { button: () => made.push(now) });
  const first = now + 1000;
  tap(button, { pointerType: "mouse" });
  tap(button, { pointerType: "mouse", after: 50 });
  tap(button, { pointerType: "mouse", after: 450, detail: 2 });
  assert.deepEqual(made, [first, first + 50]);
});

test("an answer can wait for the end of a drag on a board", async () => {
  const board = added("div", { className: "board" });
  fire(board, "pointerdown", { button: 0 });
  dragEnded().then(() => Object.assign(board, { hasEnded: true }));
  await settled();
  assert.equal(board.hasEnded, undefined);
  fire(board, "pointerup");
  await settled();
  assert.equal(board.hasEnded, true);
});
