// The Training view: puzzles against par and a clock. The server referees each move.

import { Board } from "../board/board.js";
import { offerSteps } from "../play/bar.js";
import { Hand } from "../play/hand.js";
import { MoveList } from "../play/move-list.js";
import { offerActions } from "../play/presses.js";
import { stateFrom, wholeNumber } from "../shared/address.js";
import { enable, say } from "../shared/dom.js";
import { movesDiagram } from "../shared/piece-moves.js";
import { complain } from "../shared/problem.js";
import { noteHelp } from "../shared/results.js";
import { Channel, ask } from "../shared/server.js";
import { sameSquare, squareName } from "../shared/squares.js";
import { clockText, plural, sentence } from "../shared/words.js";
import { Clock } from "./clock.js";
import { Menu, PUZZLE } from "./menu.js";
import { bestFor, keepResult, keepSeconds, secondsAt, wasHelped } from "./record.js";
import { offerResults } from "./results.js";
import { hintInWords, sceneOf, verdictOn } from "./scene.js";

export const DEFAULTS = { ...PUZZLE, steps: "" };
const LEAVING = "leaving your moves";

export function mount({ parts, address, presses, choices }) {
  const channel = new Channel({ presses });
  const clock = new Clock(parts.clock);
  const menu = new Menu(parts, choices, { choose, linkTo: (fields) => address.linkTo(fields) });
  const list = new MoveList(parts.played, draw);
  const hand = new Hand(presses, { position, ready, play, stray, draw });
  const click = (square) => (game && !list.isAtEnd ? list.step("last") : hand.click(square));
  const board = new Board(parts.board, { click, drag: hand.drag });
  const showFairy = movesDiagram(parts.diagram, (moves) => say(parts.fairyName, moves && `How the ${moves.name} moves`));
  /** Null while there is nothing to play: a puzzle is on its way, or its solution is on show. */
  let game = null;
  /** The game or the solution that is on the board. */
  let shown = null;
  let extras = {};

  function keepTime() {
    if (game) keepSeconds(game, clock.seconds);
  }

  function interrupt() {
    keepTime();
    channel.cancel();
    presses.clear();
    list.stop();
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

  function choose(fields) {
    leave(fields);
    load(() => 0);
  }

  /** A link of version 1 carried the time and the help, which are now the record's. */
  function open({ seconds, helped }) {
    interrupt();
    load((answer) => {
      if (helped) noteHelp([answer.key]);
      // A link with no moves opens the puzzle afresh.
      return seconds ? wholeNumber(seconds) : answer.steps || address.isResumed ? secondsAt(answer) : 0;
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
      // On a small screen they may be above or below. If both do not fit, the instructions matter more.
      for (const part of [parts.title, parts.instructions]) part.scrollIntoView({ block: "nearest" });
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
    extras = { refused };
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

  function show(played, ply, last) {
    shown = played;
    parts.par.textContent = played.par;
    parts.played.hidden = played.frames.length === 1;
    list.show(played.frames, ply, last);
    hand.release();
    draw();
  }

  function draw() {
    if (!shown) return;
    parts.moves.textContent = game ? game.moves : list.ply;
    if (!game && list.isAtEnd && shown.isSolution)
      announce("help", `That is par: ${plural(shown.par, "move")}. Restart to try it.`);
    // Among guards, finding the safe squares is the puzzle, so they are not given away.
    const showsMoves = list.current.men.every((man) => man.movable);
    board.show(hand.over(sceneOf(shown, list.current, list.isAtEnd ? extras : {}), { showsMoves }));
  }

  function showNothing() {
    shown = null;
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

  function position() {
    return game && !game.solved && list.isAtEnd ? { men: list.current.men, legal: game.legal } : null;
  }

  /** A lone man needs no picking up. */
  function ready() {
    const own = position()?.men.filter((man) => man.movable);
    return own?.length === 1 ? own[0].square : null;
  }

  /** The referee says why it is no move. */
  function stray(start, target) {
    if (start && target && !sameSquare(start, target)) play(`${squareName(start)}-${squareName(target)}`, target);
  }

  function play(step, target) {
    return consult("puzzle", { step }, (answer) => {
      if (answer.solved && !answer.refusal && !wasHelped(answer.key)) keepResult(resultOf(answer));
      take(answer, answer.refusal && target);
    });
  }

  async function consult(call, fields, onAnswer) {
    try {
      onAnswer(await channel.ask(call, { ...address.state, ...fields }));
    } catch (error) {
      fail(error, playing(() => consult(call, fields, onAnswer)));
    }
  }

  function resultOf({ key, moves, par }) {
    const [title, puzzle] = [menu.titleOf(address.state), stateFrom(address.state, PUZZLE)];
    return { key, title, puzzle, moves, par, seconds: Math.floor(clock.seconds) };
  }

  function showHint(hint) {
    noteHelp([game.key]);
    showStanding();
    if (!hint.step) return announce("bad", "There is no way on from here. Undo a move, or restart.");
    extras = { hint: hint.step };
    announce("help", hintInWords(game, hint));
    show(game);
    hand.select(hint.step.start);
  }

  async function playSolution() {
    leave({});
    parts.card.ariaBusy = parts.board.ariaBusy = null;
    announce("help", "The solution…");
    extras = {};
    try {
      const solution = await channel.ask("solution", address.state);
      noteHelp([solution.key]);
      parts.instructions.textContent = solution.instructions;
      show({ ...solution, isSolution: true }, 0, solution.par);
    } catch (error) {
      fail(error, playSolution);
    }
  }

  const playing = (action) => presses.queued(() => game && !game.solved && action());
  const actions = {
    undo: playing(() => consult("puzzle", { steps: game.steps.split(" ").slice(0, -1).join(" ") }, take)),
    restart: () => choose({}),
    hint: playing(() => consult("hint", {}, showHint)),
    solution: playSolution,
    next: () => choose(menu.after(address.state)),
    resume: () => address.undo(),
  };
  offerActions(parts, actions);
  address.watchUndo((what) => (parts.resume.hidden = what !== LEAVING || Boolean(address.state.steps)));
  offerResults(parts, choose);
  addEventListener("pagehide", keepTime);
  document.addEventListener("visibilitychange", keepTime);

  return {
    open,
    close: interrupt,
    shortcuts: {
      ...offerSteps({}, (direction) => list.step(direction)),
      Escape: () => hand.select(null),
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
