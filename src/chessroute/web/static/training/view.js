// The Training view: puzzles against par and a clock. The server referees each move.

import { Board } from "../board/board.js";
import { stateFrom, wholeNumber, writeAddress } from "../shared/address.js";
import { element, enable, onPress, partsOf, say } from "../shared/dom.js";
import { choosePromotion } from "../shared/promotion.js";
import { Channel, ask } from "../shared/server.js";
import { sameSquare, squareName } from "../shared/squares.js";
import { clockText, plural, sentence } from "../shared/words.js";
import { Clock } from "./clock.js";
import { Menu, PUZZLE } from "./menu.js";
import { bestFor, record, showResults } from "./results.js";
import { sceneOf, verdictOn } from "./scene.js";

const ATTEMPT = { steps: "", seconds: "0", helped: "" };
const DEFAULTS = { ...PUZZLE, ...ATTEMPT };
const SOLUTION_PACE = 650;

export function mount(root, choices) {
  const parts = partsOf(root);
  const channel = new Channel();
  const clock = new Clock(parts.clock);
  const menu = new Menu(parts, choices, choose);
  const board = new Board(parts.board, { click: (square) => inTurn(() => click(square)), drag });
  let state = DEFAULTS;
  /** Null while there is nothing to play: a puzzle is on its way, or its solution is on show. */
  let game = null;
  let extras = {};
  let turns = Promise.resolve();

  /** Quick clicks wait for the move before them to be judged. */
  function inTurn(action) {
    return (turns = turns.then(() => game && action()));
  }

  function change(fields) {
    state = { ...state, ...fields };
    writeAddress("training", state, DEFAULTS);
  }

  function choose(fields) {
    open({ ...state, ...ATTEMPT, ...fields });
  }

  function interrupt() {
    channel.cancel();
    turns = Promise.resolve();
    game = null;
    clock.stop();
  }

  async function open(fields) {
    interrupt();
    change(stateFrom(fields, DEFAULTS));
    clock.set(wholeNumber(state.seconds));
    menu.show(state);
    showResults(parts, choose);
    parts.card.ariaBusy = parts.board.ariaBusy = "true";
    try {
      take(await channel.ask("puzzle", state));
    } catch (error) {
      if (state.steps) return choose({});
      announce("bad", error.message);
    }
    parts.card.ariaBusy = null;
  }

  function take(answer, refused) {
    game = answer;
    parts.board.ariaBusy = null;
    if (game.solved) clock.stop();
    else clock.run();
    change({ steps: game.steps, seconds: String(Math.floor(clock.seconds)) });
    // A lone man needs no picking up.
    const own = game.men.filter((man) => man.movable);
    extras = { refused, selected: own.length === 1 && !game.solved ? own[0].square : null };
    announce(...(game.refusal ? ["bad", sentence(game.refusal)] : verdictOn(game, state.helped)));
    const best = bestFor(game.key);
    say(parts.best, best && `Your best: ${plural(best.moves, "move")} in ${clockText(best.seconds)}.`);
    parts.instructions.textContent = game.instructions;
    parts.next.classList.toggle("primary", game.solved);
    enable(parts.undo, Boolean(game.steps) && !game.solved);
    enable(parts.hint, !game.solved);
    show(game);
  }

  function show(frame) {
    parts.moves.textContent = frame.moves;
    parts.par.textContent = frame.par;
    parts.played.replaceChildren(...frame.notation.map((move) => element("li", {}, move)));
    parts.played.hidden = !frame.notation.length;
    board.show(sceneOf(frame, extras));
  }

  function announce(tone, words) {
    Object.assign(parts.verdict, { className: `verdict ${tone}`, textContent: words });
  }

  function manOn(square) {
    return game.men.find((man) => sameSquare(man.square, square));
  }

  function select(square) {
    extras = { hint: extras.hint, selected: square };
    show(game);
  }

  async function click(square) {
    const { selected } = extras;
    if (game.solved) return;
    if (manOn(square)?.movable) select(square);
    else if (selected) await move(selected, square);
  }

  function drag(start) {
    if (!game || game.solved || !manOn(start)) return null;
    if (manOn(start).movable) select(start);
    return {
      lifts: true,
      drop: (target) => target && !sameSquare(start, target) && inTurn(() => move(start, target)),
    };
  }

  async function move(start, target) {
    const step = [squareName(start), squareName(target)];
    if (game.options[step[0]]?.[step[1]]) step.push(await choosePromotion("white"));
    if (step.includes("")) return;
    await consult("puzzle", { step: step.join("-") }, (answer) => {
      if (answer.solved && !answer.refusal && !state.helped) keepResult(answer);
      take(answer, answer.refusal && target);
    });
  }

  async function consult(call, fields, onAnswer) {
    try {
      await onAnswer(await channel.ask(call, { ...state, ...fields }));
    } catch (error) {
      announce("bad", error.message);
    }
  }

  function keepResult({ key, moves, par }) {
    const [title, puzzle] = [menu.titleOf(state), stateFrom(state, PUZZLE)];
    record({ key, title, puzzle, moves, par, seconds: Math.floor(clock.seconds) });
    showResults(parts, choose);
  }

  function showHint({ step, moves }) {
    change({ helped: "1" });
    if (!step) return announce("bad", "There is no way on from here. Undo a move, or restart.");
    extras = { selected: step.start, hint: step };
    const total = game.moves + moves;
    const outlook = total > game.par ? `The best from here is ${total} in all.` : "Par is within reach.";
    announce("help", `Try ${squareName(step.start)}–${squareName(step.target)}. ${outlook}`);
    show(game);
  }

  async function playSolution() {
    interrupt();
    change({ helped: "1", steps: "" });
    for (const button of [parts.undo, parts.hint]) enable(button, false);
    extras = {};
    const playing = async (signal) => {
      const [first, { frames }] = await Promise.all([
        ask("puzzle", state, signal),
        ask("solution", state, signal),
      ]);
      for (const frame of frames) {
        signal.throwIfAborted();
        announce(
          "help",
          frame === frames.at(-1)
            ? `That is par: ${plural(first.par, "move")}. Restart to try it.`
            : "The solution…",
        );
        show({ ...first, ...frame });
        await new Promise((resolve) => setTimeout(resolve, SOLUTION_PACE));
      }
    };
    await channel.run(playing).catch((error) => announce("bad", error.message));
  }

  const undo = () =>
    game.solved || consult("puzzle", { steps: state.steps.split(" ").slice(0, -1).join(" ") }, take);
  const actions = {
    undo: () => inTurn(undo),
    // Help that was given is not forgotten.
    restart: () => choose({ helped: state.helped }),
    hint: () => inTurn(() => game.solved || consult("hint", {}, showHint)),
    solution: playSolution,
    next: () => choose(menu.after(state)),
  };
  for (const [name, action] of Object.entries(actions)) onPress(parts[name], action);

  return {
    open,
    close() {
      interrupt();
      change({ seconds: String(Math.floor(clock.seconds)) });
    },
    shortcuts: { u: actions.undo, r: actions.restart, h: actions.hint, n: actions.next },
  };
}
