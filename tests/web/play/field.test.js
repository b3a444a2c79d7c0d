import assert from "node:assert/strict";
import { test } from "node:test";
import { Field } from "../../../src/chessroute/web/static/play/field.js";
import { added, fire } from "./browser.js";

function fieldIn(tag, sending) {
  const [input, sent] = [added(tag), []];
  const field = new Field(input, (text) => sent.push(text), sending);
  const type = (text) => {
    input.focus();
    fire(Object.assign(input, { value: text }), "input");
  };
  return { input, sent, field, type, enter: (keys) => fire(input, "keydown", { key: "Enter", ...keys }) };
}

test("a reply overwrites no text that is being typed or was refused", () => {
  const { input, sent, field, type, enter } = fieldIn("input");
  field.write("8x8");
  type("big");
  field.write("9x9");
  enter();
  input.blur();
  field.write("10x10");
  assert.deepEqual([field.text, sent], ["big", ["big"]]);
});

test("the reply to a text tidies it, unless the user has typed on", () => {
  for (const [later, shown] of [
    [null, "1x1"],
    ["12", "12"],
  ]) {
    const { field, type, enter } = fieldIn("input");
    type("1");
    enter();
    if (later) type(later);
    field.accept("1");
    field.write("1x1");
    assert.equal(field.text, shown);
  }
});

test("a field that the user has only come to is written once they leave it", () => {
  const { input, field } = fieldIn("input");
  field.write("a1");
  input.focus();
  field.write("b2");
  assert.equal(field.text, "a1");
  input.blur();
  assert.equal(field.text, "b2");
});

test("a line is sent once when the user turns away, and a box only when asked", () => {
  const [line, box] = [fieldIn("input"), fieldIn("textarea", { isWhole: (text) => text === "whole" })];
  line.type(" 12 ");
  box.type("part");
  fire(document.body, "pointerdown");
  fire(line.input, "change");
  box.enter();
  box.enter({ ctrlKey: true });
  box.type("whole");
  box.enter({ shiftKey: true });
  box.enter();
  assert.deepEqual([line.sent, box.sent], [["12"], ["part", "whole"]]);
});

test("a paste replaces a refused text, and joins one that is being typed", () => {
  const { input, field, type } = fieldIn("textarea");
  const replaced = () => fire(input, "paste") ?? input.selectionEnd - input.selectionStart;
  type("1. e4");
  field.offer("other");
  assert.deepEqual([field.text, replaced()], ["1. e4", 0]);
  field.send();
  field.offer("other");
  assert.deepEqual([field.text, replaced()], ["other", 5]);
});
