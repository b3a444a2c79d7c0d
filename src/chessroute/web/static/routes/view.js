// The Routes view: one piece, one board, and the shortest way across it.

import { heatOf } from "../board/heat.js";
import { stateFrom, wholeNumber, writeAddress } from "../shared/address.js";
import { element, onPress, partsOf, say } from "../shared/dom.js";
import { Channel, ask, paced } from "../shared/server.js";
import { Drawing } from "./drawing.js";
import { makeForm } from "./form.js";
import { showCount, showRoute } from "./result.js";
import { Waves } from "./waves.js";

const QUESTION = { piece: "knight", board: "8x8", start: "a1", target: "h8", walls: "", corners: "" };
const DEFAULTS = { ...QUESTION, number: "1", heat: "1", wave: "" };

export function mount(root, choices) {
  const parts = partsOf(root);
  const [routes, counts, sizes] = [new Channel(), new Channel(), new Channel()];
  let state = DEFAULTS;
  // The last answers. The map and the tally each have the key of the question that they answer.
  let [route, map, tally] = [null, null, null];

  const drawing = new Drawing(parts, change);
  const waves = new Waves(parts, (wave) => display({ wave: String(wave ?? "") }));
  const fillForm = makeForm(parts, choices.pieces, { change, resize, reset });
  const solve = paced(answer);

  const question = () => stateFrom(state, QUESTION);
  const number = () => wholeNumber(state.number, 1);

  /** A change that needs no new answer. */
  function display(fields = {}) {
    state = { ...state, ...fields };
    writeAddress("routes", state, DEFAULTS);
    parts.heat.checked = Boolean(state.heat);
    if (!route?.size) return;
    const wave = state.wave === "" ? null : Math.min(wholeNumber(state.wave), map.heat.farthest);
    waves.show(map.heat, wave, route.moves);
    drawing.draw({ heat: map.heat, isShaded: Boolean(state.heat), wave });
  }

  function change(fields) {
    waves.pause();
    sizes.cancel();
    counts.cancel();
    parts.examples.value = "";
    state = { ...state, number: "1", wave: "", ...fields };
    solve(); // First, so that the server works while the page draws.
    parts.result.ariaBusy = "true";
    fillForm(state);
    display();
  }

  function reset(fields) {
    const example = parts.examples.value;
    change(stateFrom(fields, DEFAULTS));
    parts.examples.value = example;
  }

  function resize(size) {
    sizes.ask("resize", { ...question(), size }).then(change, complain);
  }

  function complain(error) {
    say(parts.problem, error.message);
  }

  async function mapFor(asked, signal) {
    const key = JSON.stringify({ ...asked, target: "" });
    if (key === map?.key) return map;
    return { key, heat: heatOf(new Int32Array(await ask("map", asked, signal))) };
  }

  async function answer() {
    const asked = { ...question(), number: number() };
    const isCurrent = () => JSON.stringify(asked) === JSON.stringify({ ...question(), number: number() });
    try {
      [route, map] = await routes.run((signal) =>
        Promise.all([ask("route", asked, signal), mapFor(question(), signal)]),
      );
    } catch (error) {
      if (isCurrent()) complain(error);
      return;
    }
    say(parts.problem, "");
    showRoute(parts, route);
    drawing.take(route, isCurrent());
    display();
    if (!isCurrent()) return;
    parts.result.ariaBusy = null;
    if (route.moves !== null) count();
  }

  /** It may take far longer than the route, so the route does not wait for it. */
  async function count() {
    const key = JSON.stringify(question());
    if (key !== tally?.key) {
      parts.tally.ariaBusy = "true";
      const slow = setTimeout(
        () => parts.tally.ariaBusy && (parts.count.textContent = "Counting the routes…"),
        300,
      );
      const found = await counts.ask("count", question()).catch((error) => ({ problem: error.message }));
      clearTimeout(slow);
      tally = { ...found, key };
    }
    parts.tally.ariaBusy = null;
    showCount(parts, tally, number());
  }

  async function download(suffix) {
    const isMap = parts.subject.value === "map";
    const picture = await ask("picture", {
      ...question(),
      number: number(),
      map: isMap,
      png: suffix === "png",
    });
    const href = URL.createObjectURL(new Blob([picture]));
    const link = element("a", { href, download: `${isMap ? "map" : "route"}.${suffix}` });
    link.click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  function step(by) {
    const next = number() + by;
    const isKnown = tally?.count !== undefined && tally.key === JSON.stringify(question());
    if (next >= 1 && (by < 0 || (isKnown && BigInt(next) <= BigInt(tally.count))))
      change({ number: String(next) });
  }

  onPress(parts.previous, () => step(-1));
  onPress(parts.next, () => step(1));
  for (const suffix of ["svg", "png"]) onPress(parts[suffix], () => download(suffix).catch(complain));
  parts.heat.onchange = () => display({ heat: parts.heat.checked ? "1" : "" });

  return {
    open: reset,
    close() {
      waves.pause();
      for (const each of [solve, routes, counts, sizes]) each.cancel();
    },
    shortcuts: { ArrowLeft: () => step(-1), ArrowRight: () => step(1) },
  };
}
