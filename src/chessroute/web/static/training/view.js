// The Training view: puzzles against par and a clock. The server referees each move.

import { Board } from "../board/board.js";
import { Address, stateFrom, wholeNumber } from "../shared/address.js";
import { element, enable, onPress, partsOf, say } from "../shared/dom.js";
import { movesDiagram } from "../shared/piece-moves.js";
import { complain } from "../shared/problem.js";
import { choosePromotion } from "../shared/promotion.js";
import { Channel, ask } from "../shared/server.js";
import { sameSquare, squareName } from "../shared/squares.js";
import { clockText, plural, sentence } from "../shared/words.js";
import { Clock } from "./clock.js";
import { Menu, PUZZLE } from "./menu.js";
import { bestFor, keepResult, keepSeconds, noteHelp, secondsAt, wasHelped } from "./record.js";
import { offerResults } from "./results.js";
import { hintInWords, sceneOf, verdictOn } from "./scene.js";

const DEFAULTS = { ...PUZZLE, steps: "" };
const SOLUTION_PACE = 650;
const LEAVING = "leaving your moves";

export function mount(root, choices) {
  const parts = partsOf(root);
  const address = new Address("training", DEFAULTS);
  const channel = new Channel();
  const clock = new Clock(parts.clock);
  const menu = new Menu(parts, choices, { choose, linkTo: (fields) => address.linkTo(fields) });
  const board = new Board(parts.board, { click: (square) => inTurn(() => click(square)), drag });
  const showFairy = movesDiagram(parts.diagram, ({ name }) => say(parts.fairyName, `How the ${name} moves`));
  /** Null while there is nothing to play: a puzzle is on its way, or its solution is on show. */
  let game = null;
  let extras = {};
  let turns = Promise.resolve();

  /** Quick clicks wait for the move before them to be judged. */
  function inTurn(action) {
    return (turns = turns.then(() => game && action()));
  }

  function keepTime() {
    if (game) keepSeconds(game, clock.seconds);
  }

  function interrupt() {
    keepTime();
    channel.cancel();
    turns = Promise.resolve();
    game = null;
    clock.stop();
    for (const button of [parts.undo, parts.hint]) enable(button, false);
  }

  /** Put the moves so far aside, where Back finds them. */
  function leave(fields) {
    const what = address.state.steps && !game?.solved ? LEAVING : "changing the puzzle";
    interrupt();
    address.step(what, { ...stateFrom({ ...address.state, ...fields }, PUZZLE), steps: "" });
  }

  async function choose(fields) {
    leave(fields);
    await load(() => 0);
    // On a small screen they are above the menu. If both do not fit, the instructions matter more.
    for (const part of [parts.title, parts.instructions]) part.scrollIntoView({ block: "nearest" });
  }

  /** A link of version 1 carried the time and the help, which are now the record's. */
  function open({ seconds, helped }) {
    interrupt();
    load((answer) => {
      if (helped) noteHelp(answer.key);
      return seconds ? wholeNumber(seconds) : secondsAt(answer);
    });
  }

  /** `secondsFor` gives the time that the puzzle starts with. */
  async function load(secondsFor) {
    menu.show(address.state);
    parts.card.ariaBusy = parts.board.ariaBusy = "true";
    try {
      const { answer, error } = await channel.run((signal) => puzzleIn(address.state, signal));
      if (error) address.standIn({ steps: "" });
      clock.set(secondsFor(answer));
      take(answer);
      if (error) announce("bad", `The link’s moves cannot be played. ${error.message}`);
    } catch (error) {
      showNothing();
      fail(error, () => load(secondsFor));
    }
    parts.card.ariaBusy = null;
  }

  function take(answer, refused) {
    game = answer;
    parts.board.ariaBusy = null;
    if (game.solved) clock.stop();
    else clock.run();
    address.change({ steps: game.steps });
    // A lone man needs no picking up.
    const own = game.men.filter((man) => man.movable);
    extras = { refused, selected: own.length === 1 && !game.solved ? own[0].square : null };
    announce(...(game.refusal ? ["bad", sentence(game.refusal)] : verdictOn(game, wasHelped(game.key))));
    showStanding();
    parts.instructions.textContent = game.instructions;
    parts.details.hidden = false;
    parts.fairy.hidden = !game.fairy;
    if (game.fairy) showFairy(game.fairy);
    parts.next.classList.toggle("primary", game.solved);
    enable(parts.undo, Boolean(game.steps) && !game.solved);
    enable(parts.hint, !game.solved);
    show(game);
  }

  function showStanding() {
    const best = bestFor(game.key);
    const words = [
      best && `Your best: ${plural(best.moves, "move")} in ${clockText(best.seconds)}.`,
      wasHelped(game.key) && "This puzzle has had help, so a new result does not count.",
    ];
    say(parts.best, words.filter(Boolean).join(" "));
  }

  function show(frame) {
    parts.moves.textContent = frame.moves;
    parts.par.textContent = frame.par;
    parts.played.replaceChildren(...frame.notation.map((move) => element("li", {}, move)));
    parts.played.hidden = !frame.notation.length;
    board.show(sceneOf(frame, extras));
  }

  function showNothing() {
    parts.details.hidden = true;
    board.show({ width: 8, height: 8 });
  }

  function announce(tone, words) {
    Object.assign(parts.verdict, { className: `verdict ${tone}`, textContent: words });
    if (tone) parts.verdict.scrollIntoView({ block: "nearest" });
  }

  function fail(error, retry) {
    parts.verdict.className = "verdict bad";
    complain(parts.verdict, error, retry);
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
      if (answer.solved && !answer.refusal && !wasHelped(answer.key)) keepResult(resultOf(answer));
      take(answer, answer.refusal && target);
    });
  }

  async function consult(call, fields, onAnswer) {
    try {
      onAnswer(await channel.ask(call, { ...address.state, ...fields }));
    } catch (error) {
      fail(error, () => inTurn(() => consult(call, fields, onAnswer)));
    }
  }

  function resultOf({ key, moves, par }) {
    const [title, puzzle] = [menu.titleOf(address.state), stateFrom(address.state, PUZZLE)];
    return { key, title, puzzle, moves, par, seconds: Math.floor(clock.seconds) };
  }

  function showHint(hint) {
    noteHelp(game.key);
    showStanding();
    if (!hint.step) return announce("bad", "There is no way on from here. Undo a move, or restart.");
    extras = { selected: hint.step.start, hint: hint.step };
    announce("help", hintInWords(game, hint));
    show(game);
  }

  async function playSolution() {
    leave({});
    parts.card.ariaBusy = parts.board.ariaBusy = null;
    announce("help", "The solution…");
    extras = {};
    const playing = async (signal) => {
      const asked = ["puzzle", "solution"].map((call) => ask(call, address.state, signal));
      const [first, { frames }] = await Promise.all(asked);
      noteHelp(first.key);
      parts.instructions.textContent = first.instructions;
      const ending = `That is par: ${plural(first.par, "move")}. Restart to try it.`;
      for (const frame of frames) {
        signal.throwIfAborted();
        if (frame === frames.at(-1)) announce("help", ending);
        show({ ...first, ...frame });
        await new Promise((resolve) => setTimeout(resolve, SOLUTION_PACE));
      }
    };
    await channel.run(playing).catch((error) => fail(error, playSolution));
  }

  const undo = () =>
    game.solved || consult("puzzle", { steps: game.steps.split(" ").slice(0, -1).join(" ") }, take);
  const actions = {
    undo: () => inTurn(undo),
    restart: () => choose({}),
    hint: () => inTurn(() => game.solved || consult("hint", {}, showHint)),
    solution: playSolution,
    next: () => choose(menu.after(address.state)),
    resume: () => address.undo(),
  };
  for (const [name, action] of Object.entries(actions)) onPress(parts[name], action);
  address.watchUndo((what) => (parts.resume.hidden = what !== LEAVING || Boolean(address.state.steps)));
  offerResults(parts, choose);
  addEventListener("pagehide", keepTime);
  document.addEventListener("visibilitychange", keepTime);

  return {
    address,
    open,
    close: interrupt,
    shortcuts: {
      u: actions.undo,
      r: actions.restart,
      h: actions.hint,
      n: actions.next,
      undo: () => (address.state.steps ? actions.undo() : address.undo()),
    },
  };
}

/** The server's `answer`. If the steps cannot be played, it is the fresh puzzle, with the `error`. */
async function puzzleIn(state, signal) {
  try {
    return { answer: await ask("puzzle", state, signal) };
  } catch (error) {
    if (error.isFailure || !state.steps) throw error;
    return { answer: await ask("puzzle", { ...state, steps: "" }, signal), error };
  }
}
