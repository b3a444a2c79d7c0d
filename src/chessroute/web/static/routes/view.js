// The Routes view: one piece, one board, and the shortest way across it.

import { heatOf } from "../board/heat.js";
import { dragEnded, offerActions } from "../play/presses.js";
import { stateFrom, wholeNumber } from "../shared/address.js";
import { say } from "../shared/dom.js";
import { attempt, complain } from "../shared/problem.js";
import { Channel, ask, paced } from "../shared/server.js";
import { saveBoard, saveDiagrams } from "./download.js";
import { Drawing } from "./drawing.js";
import { Form } from "./form.js";
import { showCount, showRoute, showUnanswered } from "./result.js";
import { Waves } from "./waves.js";

const QUESTION = { piece: "knight", board: "8x8", start: "a1", target: "h8", walls: "", corners: "", costs: "", wrap: "" };
export const DEFAULTS = { ...QUESTION, number: "1", heat: "1", wave: "" };
const KNIGHT = { name: "white knight", art: "men/white-knight.svg" };

export function mount({ parts, address, presses, choices }) {
  const [routes, counts, sizes] = [new Channel(), new Channel(), new Channel({ presses })];
  // The last answers. The map and the tally each have the key of the question that they answer.
  let [route, map, tally] = [null, null, null];
  /** Whether the last question was refused. Its board is then drawn with no answer on it. */
  let isRefused = false;
  /** The field that was typed in last, if that was the last change. */
  let typedIn = null;

  const drawing = new Drawing(parts, change);
  const waves = new Waves(parts, (wave) => display({ wave: String(wave ?? "") }));
  const form = new Form(parts, choices.pieces, { change, resize, showExample });
  const solve = paced(answer);

  const question = () => stateFrom(address.state, QUESTION);
  const number = () => wholeNumber(address.state.number, 1);
  const numbered = () => ({ ...question(), number: number() });

  /** A change that needs no new answer. */
  function display(fields) {
    if (fields) address.change(fields);
    const { state } = address;
    parts.heat.checked = Boolean(state.heat);
    // The usual question is drawn before the first answer, for which a static site has to load Python.
    const isUsual = state.piece === QUESTION.piece && state.board === QUESTION.board;
    if (isRefused || (!route && isUsual))
      drawing.draw(state, { size: drawableSize(state.board), man: route?.man ?? KNIGHT });
    if (isRefused || !route?.size) return;
    const wave = state.wave === "" ? null : Math.min(wholeNumber(state.wave), map.heat.farthest);
    waves.show(map.heat, wave, route.cost);
    drawing.draw(state, route, { heat: map.heat, isShaded: Boolean(state.heat), wave });
  }

  function drawableSize(text) {
    const [, width, height = width] = /^(\d+)(?:x(\d+))?$/.exec(text) ?? [];
    const size = [width, height].map(Number);
    return size.every((side) => side >= 1 && side <= choices.most_side) ? size : [8, 8];
  }

  /** With `what`, the change begins a step that can be undone. */
  function change(fields, what, field = null) {
    const changed = { number: "1", wave: "", ...fields };
    if (what) address.step(what, changed);
    else address.change(changed);
    typedIn = field;
    parts.examples.value = "";
    refresh();
  }

  function refresh() {
    waves.pause();
    counts.cancel();
    solve(); // First, so that the server works while the page draws.
    parts.result.ariaBusy = "true";
    form.fill(address.state);
    display();
  }

  function forgetTyping() {
    typedIn = null;
    sizes.cancel();
    form.reset();
    say(parts.sizeProblem, "");
  }

  function showExample(fields) {
    forgetTyping();
    address.step("opening the example", stateFrom(fields, DEFAULTS));
    refresh();
    scrollTo({ top: 0 }); // On a small screen, the answer is far above the menu.
  }

  async function resize(size) {
    const fitted = () => stateFrom(address.state, { board: "", start: "", target: "", walls: "", costs: "" });
    const asked = fitted();
    try {
      const fields = await sizes.run((signal) => ask("resize", { ...asked, size }, signal).finally(dragEnded));
      if (JSON.stringify(asked) !== JSON.stringify(fitted())) return resize(size);
      say(parts.sizeProblem, "");
      form.acceptSize(size);
      change(fields, "changing the size");
    } catch (error) {
      complain(parts.sizeProblem, error, () => resize(size));
    }
  }

  /** `routeOnItsWay` will tell whether the map's numbers are costs. */
  async function mapFor(asked, routeOnItsWay, signal) {
    const key = JSON.stringify({ ...asked, target: "" });
    if (key === map?.key) return map;
    const [cells, { has_costs }] = await Promise.all([ask("map", asked, signal), routeOnItsWay]);
    return { key, heat: heatOf(new Int32Array(cells), has_costs) };
  }

  async function answer() {
    const asked = numbered();
    const isCurrent = () => JSON.stringify(asked) === JSON.stringify(numbered());
    try {
      [route, map] = await routes.run((signal) => {
        const found = ask("route", asked, signal);
        return Promise.all([found, mapFor(question(), found, signal)]);
      });
    } catch (error) {
      if (isCurrent()) refuse(error);
      return;
    }
    isRefused = false;
    say(parts.problem, "");
    showRoute(parts, route);
    display();
    if (!isCurrent()) return;
    parts.result.ariaBusy = null;
    if (route.moves !== null) count();
  }

  /** The error goes under the field that caused it, or else where the answer would be. */
  function refuse(error) {
    isRefused = true;
    // A slip in typing a square of a huge board is no reason to take its diagrams away.
    const isTyping = Boolean(typedIn);
    showUnanswered(parts, { isTyping, keepsDiagrams: isTyping && Boolean(route && !route.size) });
    display();
    if (typedIn) typedIn.closest(".card > *").after(parts.problem);
    else parts.result.before(parts.problem);
    complain(parts.problem, error, refresh);
  }

  /** It may take far longer than the route, so the route does not wait for it. */
  async function count() {
    const key = JSON.stringify(question());
    if (key !== tally?.key || tally.isFailure) {
      parts.tally.ariaBusy = "true";
      const slow = setTimeout(() => parts.tally.ariaBusy && say(parts.count, "Counting the routes…"), 300);
      const asProblem = ({ message, isFailure }) => ({ problem: message, isFailure });
      const found = await counts.ask("count", question()).catch(asProblem);
      clearTimeout(slow);
      tally = { ...found, key };
    }
    parts.tally.ariaBusy = null;
    showCount(parts, tally, number(), route.has_costs);
  }

  function download(suffix) {
    const isMap = parts.subject.value === "map";
    const [start, target] = route.ends;
    const title = isMap
      ? `${route.piece} from ${start}: the ${route.has_costs ? "cost" : "moves"} to each square`
      : `${route.piece} from ${start} to ${target}: ${parts.moves.textContent.toLowerCase()}`;
    const work = () =>
      route.size ? saveBoard(drawing.board, title, isMap && map.heat, suffix) : saveDiagrams(numbered(), suffix);
    attempt(parts.downloadProblem, work, () => download(suffix));
  }

  function step(by) {
    const next = number() + by;
    const isKnown = tally?.count !== undefined && tally.key === JSON.stringify(question());
    if (next >= 1 && (by < 0 || (isKnown && BigInt(next) <= BigInt(tally.count))))
      change({ number: String(next) });
  }

  parts.previous.onclick = () => step(-1);
  parts.next.onclick = () => step(1);
  offerActions(parts, { svg: () => download("svg"), png: () => download("png") });
  parts.heat.onchange = () => display({ heat: parts.heat.checked ? "1" : "" });
  address.offerUndo(parts.undo, presses);

  return {
    open() {
      forgetTyping();
      parts.examples.value = "";
      refresh();
    },
    close() {
      waves.pause();
      solve.cancel();
    },
    shortcuts: { ArrowLeft: () => step(-1), ArrowRight: () => step(1) },
  };
}
