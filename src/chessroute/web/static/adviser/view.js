// The Adviser view: a game on the board, with plans, safe distances and a review.

import { Board } from "../board/board.js";
import { stateFrom, wholeNumber, writeAddress } from "../shared/address.js";
import { element, enable, onPress, partsOf, say } from "../shared/dom.js";
import { Channel, ask } from "../shared/server.js";
import { squareName, squareNamed } from "../shared/squares.js";
import { EXAMPLE, EXAMPLE_PLY } from "./example.js";
import { Journey } from "./journey.js";
import { Line } from "./line.js";
import { revealCurrent, showMoves } from "./moves.js";
import { adviceParts, usualWays, wayOf } from "./plans.js";
import { chooseMove, legalMoves, manOn, marksOf, menOf, optionMarks } from "./position.js";
import { Review } from "./review.js";
import { offerSources, showPlayers } from "./source.js";

const DEFAULTS = {
  ply: "",
  fork: "",
  own: "",
  flip: "",
  start: "",
  target: "",
  safety: "exchange",
  review: "",
  game: EXAMPLE,
};
/** While an arrow key is held, the positions that flash past get no advice. */
const ADVICE_PAUSE = 90;

export function mount(root, choices) {
  const parts = partsOf(root);
  const [openings, moves, counsel] = [new Channel(), new Channel(), new Channel()];
  let state = DEFAULTS;
  let line = null;
  // What is drawn over the position: the advice, a plan under the pointer, and a man in the hand.
  let [advised, pointed, lifted] = [[], null, null];

  const board = new Board(parts.board, { click, drag });
  const journey = new Journey(parts, draw);
  const review = new Review(parts, (ply) => {
    go(line.inGame(ply));
    parts.board.scrollIntoView({ block: "nearest" });
  });
  const readings = offerSources(root, parts, choices.languages, (game) => {
    openings.cancel();
    state = { ...DEFAULTS, game: game.text, safety: state.safety };
    review.clear();
    begin(new Line(game, Infinity));
  });

  function change(fields) {
    state = { ...state, ...fields };
    writeAddress("adviser", state, DEFAULTS);
  }

  async function open(fields) {
    const before = state.game;
    state = stateFrom(fields, DEFAULTS);
    if (state.game !== before) parts.games.hidden = parts.notices.hidden = true;
    if (state.game !== before || !state.review) review.clear();
    try {
      const opened = await openings.run((signal) => lineIn(state, signal));
      say(parts.problem, "");
      begin(opened, state);
      if (state.review) runReview();
    } catch (error) {
      if (Object.keys(fields).length) await open({});
      say(parts.problem, error.message);
    }
  }

  function begin(first, selection) {
    showPlayers(parts.players, first.game);
    go(first, selection);
  }

  function go(next, { start = "", target = "" } = {}) {
    moves.cancel();
    line = next;
    const own = line.own.map((frame) => frame.uci).join(" ");
    change({ ply: line.ply, fork: own ? line.fork : "", own });
    for (const button of [parts.first, parts.previous]) enable(button, line.ply > 0);
    for (const button of [parts.next, parts.last]) enable(button, line.ply < line.frames.length - 1);
    const { turn, ending } = line.frame;
    parts.turn.replaceChildren(
      element("i", { className: turn }),
      ending ? "Game over" : `${turn === "white" ? "White" : "Black"} to move`,
    );
    parts.reviewCard.hidden = line.game.frames.length === 1;
    showMoves(parts.moves, line, review.moments, go);
    advise();
    const isMan = /^[a-h][1-8]$/.test(start) && manOn(line, squareNamed(start));
    select(isMan ? start : "", isMan ? target : "");
  }

  async function advise() {
    [advised, pointed] = [[], null];
    // The old advice stays in view, dimmed, but is no longer about this position.
    const hadFocus = parts.advice.contains(document.activeElement);
    Object.assign(parts.advice, { ariaBusy: "true", inert: true });
    try {
      const advice = await counsel.run(async (signal) => {
        await new Promise((resolve) => setTimeout(resolve, ADVICE_PAUSE));
        return ask("advice", line.position(), signal);
      });
      advised = usualWays(advice);
      parts.advice.replaceChildren(...adviceParts(advice, { point, play }));
    } catch (error) {
      parts.advice.replaceChildren(element("p", { className: "problem" }, error.message));
    }
    Object.assign(parts.advice, { ariaBusy: null, inert: false });
    if (hadFocus && document.activeElement === document.body) parts.advice.focus({ preventScroll: true });
    draw();
  }

  function point(ways) {
    pointed = ways;
    draw();
  }

  function select(start, target = "") {
    change({ start, target });
    pointed = null;
    parts.safety.value = state.safety;
    parts.journey.hidden = !start;
    if (start) parts.traveller.textContent = `${manOn(line, squareNamed(start)).name} on ${start}`;
    journey.follow(line.position(), state);
    draw();
  }

  function draw() {
    const moment = review.mark(line);
    const lesson = moment && [
      wayOf(moment.advised, "tone-0"),
      { steps: [moment.played], tone: "tone-played", thin: true },
    ];
    const layers =
      state.start && !lifted ? journey.layers(line, state.start) : { marks: [], ways: lesson ?? advised };
    board.show({
      width: 8,
      height: 8,
      flipped: Boolean(state.flip),
      men: menOf(line),
      heat: layers.heat,
      marks: [
        ...(state.start ? [] : marksOf(line.frame)),
        ...layers.marks,
        ...(lifted ? optionMarks(line, lifted) : []),
      ],
      ways: lifted ? [] : (pointed ?? layers.ways),
    });
    const step = journey.way?.steps[0];
    say(parts.playStep, line.frame.legal.includes(step?.uci) && `Play ${step.san}`);
  }

  /** A second click on a square one legal move away plays the move. */
  function click(square) {
    const name = squareName(square);
    const start = state.start && squareNamed(state.start);
    const isLegal = start && legalMoves(line.frame, start, square).length > 0;
    if (name === state.start) select("");
    else if (name === state.target && isLegal) move(start, square);
    else if (manOn(line, square) && !isLegal && !journey.reaches(square)) select(name);
    else if (start) select(state.start, name);
  }

  function drag(start) {
    if (manOn(line, start)?.color !== line.frame.turn) return null;
    lifted = start;
    draw();
    const drop = async (target) => {
      lifted = null;
      draw();
      if (target) await move(start, target);
    };
    return { lifts: true, drop };
  }

  async function move(start, target) {
    const uci = await chooseMove(line.frame, start, target);
    if (uci) await play(uci);
  }

  async function play(uci) {
    const question = { fen: line.frame.fen, chess960: line.game.chess960, moves: uci };
    try {
      go(line.following(uci) ?? line.extended((await moves.ask("line", question)).frames[0]));
    } catch (error) {
      say(parts.problem, error.message);
    }
  }

  async function runReview() {
    change({ review: "1" });
    await review.run(line.inGame(Infinity).position());
    showMoves(parts.moves, line, review.moments, go);
    draw();
  }

  function flip() {
    change({ flip: state.flip ? "" : "1" });
    draw();
  }

  const stepTo = (ply) => line.at(ply).ply === line.ply || go(line.at(ply));
  const loaded = (action) => () => line && action();
  const actions = {
    first: loaded(() => stepTo(0)),
    previous: loaded(() => stepTo(line.ply - 1)),
    next: loaded(() => stepTo(line.ply + 1)),
    last: loaded(() => stepTo(Infinity)),
    flip: loaded(flip),
    deselect: loaded(() => select("")),
    playStep: () => play(journey.way.steps[0].uci),
    review: loaded(runReview),
  };
  for (const [name, action] of Object.entries(actions)) onPress(parts[name], action);
  new ResizeObserver(() => revealCurrent(parts.moves)).observe(parts.moves);
  parts.safety.onchange = () => {
    change({ safety: parts.safety.value });
    select(state.start, state.target);
  };

  return {
    open,
    close() {
      for (const each of [openings, readings, moves, counsel, journey]) each.cancel();
      review.pause();
    },
    shortcuts: {
      ArrowLeft: actions.previous,
      ArrowRight: actions.next,
      Home: actions.first,
      End: actions.last,
      f: actions.flip,
      Escape: actions.deselect,
    },
  };
}

/** The place in a game that an address describes. */
async function lineIn({ game: text, ply, fork, own }, signal) {
  const game = await ask("game", { file: new Blob([text]), number: 1 }, signal);
  if (game.fault) throw new Error(game.fault);
  const base = new Line(game, wholeNumber(fork));
  const question = { fen: base.frame.fen, chess960: game.chess960, moves: own };
  const frames = own ? (await ask("line", question, signal)).frames : [];
  const usualPly = text === EXAMPLE ? EXAMPLE_PLY : Infinity;
  return new Line(game, ply === "" ? usualPly : wholeNumber(ply), base.ply, frames);
}
