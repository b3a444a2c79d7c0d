import assert from "node:assert/strict";
import { test } from "node:test";
import { Hand } from "../../../src/chessroute/web/static/play/hand.js";
import { positionOf, sceneOf } from "../../../src/chessroute/web/static/play/position.js";
import { Presses } from "../../../src/chessroute/web/static/play/presses.js";
import { strokeFrom } from "../../../src/chessroute/web/static/play/stroke.js";
import { squareNamed as at, squareName } from "../../../src/chessroute/web/static/shared/squares.js";
import { deferred, fire, settled, window } from "./browser.js";

// 1r2k3/P7/8/8/8/8/8/4K2R w K, with only some of its moves.
const FRAME = {
  squares: `....K..R${".".repeat(40)}P........r..k...`,
  turn: "white",
  legal: ["e1g1", "h1h2", "a7a8q", "a7a8n", "a7b8q", "a7b8n"],
  castlings: { e1g1: "e1g1", e1h1: "e1g1" },
};

Object.assign(window.HTMLDialogElement.prototype, {
  showModal() {},
  close(returnValue = "") {
    fire(Object.assign(this, { returnValue }), "close");
  },
});

function handOn(rules = {}) {
  const [presses, played] = [new Presses(), []];
  const position = () => positionOf(FRAME);
  const hand = new Hand(presses, { position, play: (code) => played.push(code), draw() {}, ...rules });
  const click = (...names) => names.map((name) => hand.click(at(name)));
  return { presses, played, hand, click };
}

function shown(hand) {
  const { men, marks } = hand.over(sceneOf(FRAME));
  const rook = men.find(({ name }) => name === "white rook");
  return [squareName(rook.square), ...marks.map(({ square, kind }) => `${kind} ${squareName(square)}`)];
}

test("two clicks and a drag make the same move, and castling is by either square", async () => {
  for (const [start, target, code] of [
    ["h1", "h2", "h1h2"],
    ["e1", "g1", "e1g1"],
    ["e1", "h1", "e1g1"],
  ]) {
    const { played, hand, click } = handOn();
    await Promise.all(click(start, target));
    await hand.drag(at(start)).drop(at(target));
    assert.deepEqual(played, [code, code]);
  }
});

test("a click picks up only the mover's men, changes the man, or puts him down", () => {
  const { played, hand, click } = handOn();
  click("b8");
  assert.equal(hand.drag(at("b8")), null);
  assert.deepEqual(shown(hand), ["h1"]);
  click("h1", "a7");
  assert.deepEqual(shown(hand), ["h1", "selected a7", "option a8", "capture b8"]);
  click("a7");
  assert.deepEqual([shown(hand), played], [["h1"], []]);
});

test("a man stays where he was put until the move is judged, and clicks wait their turn", async () => {
  const answer = deferred();
  const { presses, hand, click } = handOn({ play: () => presses.hold(answer.promise) ?? answer.promise });
  click("h1", "h2", "e1");
  assert.deepEqual(shown(hand), ["h2"]);
  answer.resolve();
  await settled();
  assert.deepEqual(shown(hand).slice(0, 2), ["h1", "selected e1"]);
});

test("a pawn becomes what is chosen, and stays if nothing is or the position has gone", async () => {
  const { played, hand, click } = handOn();
  for (const [piece, meanwhile] of [["knight"], [""], ["queen", () => hand.release()]]) {
    click("a7", "b8");
    meanwhile?.();
    document.querySelector("dialog").close(piece);
    await settled();
  }
  assert.deepEqual(played, ["a7b8n"]);
});

test("what is no legal move goes to the view, with the squares that it has", async () => {
  const strays = [];
  const stray = (...squares) => strays.push(squares.map((square) => square && squareName(square)));
  const { hand, click } = handOn({ stray });
  click("d4", "h1", "d4");
  await hand.drag(at("e1")).drop(null, true);
  await hand.drag(at("e1")).drop(null, false);
  assert.deepEqual(strays, [
    [null, "d4"],
    ["h1", "d4"],
    ["e1", null],
  ]);
});

test("a quick stroke leaves no gaps", () => {
  const painted = new Set();
  const stroke = strokeFrom(at("a1"), (squares) => squares.map((square) => painted.add(squareName(square))));
  for (const name of ["d1", "f3"]) stroke.over(at(name));
  assert.equal([...painted].join(" "), "a1 b1 c1 d1 e2 f3");
});
