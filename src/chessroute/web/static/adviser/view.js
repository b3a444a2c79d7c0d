// The Adviser view: a game on the board, with plans, safe distances and a review.

import { Board } from "../board/board.js";
import { Address } from "../shared/address.js";
import { element, enable, onPress, partsOf, say } from "../shared/dom.js";
import { complain } from "../shared/problem.js";
import { Channel } from "../shared/server.js";
import { squareName, squareNamed } from "../shared/squares.js";
import { Advice } from "./advice.js";
import { Journey } from "./journey.js";
import { Line } from "./line.js";
import { DEFAULTS, lineIn } from "./link.js";
import { revealCurrent, showMoves } from "./moves.js";
import { wayOf } from "./plans.js";
import { castling, chooseMove, legalMoves, manOn, marksOf, menOf, optionMarks } from "./position.js";
import { Review } from "./review.js";
import { Sources, showPlayers } from "./source.js";

export function mount(root, choices) {
  const parts = partsOf(root);
  const address = new Address("adviser", DEFAULTS);
  const [openings, moves] = [new Channel(), new Channel()];
  /** Null while the address is being read. */
  let line = null;
  /** The square of the man in the user's hand. */
  let lifted = null;

  const board = new Board(parts.board, { click, drag });
  const advice = new Advice(parts.advice, { draw, play });
  const journey = new Journey(parts, draw);
  const review = new Review(parts, (moment) => go(line.before(moment.frame)));
  const sources = new Sources(root, parts, choices.languages, (game, what) => {
    openings.cancel();
    const first = new Line(game, Infinity);
    address.step(what, { ...DEFAULTS, game: game.text, safety: address.state.safety, ...first.fields });
    begin(first);
  });

  async function open() {
    const { game } = address.state;
    line = null;
    sources.show(game);
    say(parts.trouble, "");
    try {
      const opened = await openings.run((signal) => lineIn(address.state, signal));
      if (opened.error) address.standIn({ ...opened.instead, ...opened.line.fields });
      begin(opened.line, address.state);
      if (address.state.review) runReview(address.state.review === "own");
      if (opened.instead.game) sources.offerToCorrect(game);
      if (opened.error) complain(opened.instead.game ? parts.problem : parts.trouble, opened.error);
    } catch (error) {
      complain(parts.trouble, error, open);
    }
  }

  function begin(first, selection) {
    review.clear();
    showPlayers(parts.players, first.game);
    go(first, selection);
  }

  function go(next, { start = "", target = "" } = {}) {
    moves.cancel();
    line = next;
    address.change(line.fields);
    say(parts.trouble, "");
    for (const button of [parts.first, parts.previous]) enable(button, line.ply > 0);
    for (const button of [parts.next, parts.last]) enable(button, line.ply < line.frames.length - 1);
    const { turn, ending } = line.frame;
    parts.turn.replaceChildren(
      element("i", { className: turn }),
      ending ? "Game over" : `${turn === "white" ? "White" : "Black"} to move`,
    );
    showRecord();
    advice.follow(line.position());
    const isMan = /^[a-h][1-8]$/.test(start) && manOn(line, squareNamed(start));
    select(isMan ? start : "", isMan ? target : "");
  }

  /** The moves, and what the review says of them. */
  function showRecord() {
    review.show(line, branchToReview());
    showMoves(parts.moves, line, review.moments, { go, removeOwn });
  }

  /** The user's moves are on the board unless the user has gone on past them, along the game. */
  function branchToReview() {
    return line.followsOwn || line.ply <= line.fork ? line.inOwn(Infinity) : line.inGame(Infinity);
  }

  async function runReview(withOwn = branchToReview().followsOwn) {
    address.change({ review: withOwn ? "own" : "1" });
    await review.run(withOwn ? line.inOwn(Infinity) : line.inGame(Infinity));
    showRecord();
    draw();
  }

  function select(start, target = "") {
    address.change({ start, target });
    advice.release();
    parts.safety.value = address.state.safety;
    parts.journey.hidden = !start;
    if (start) parts.traveller.textContent = `${manOn(line, squareNamed(start)).name} on ${start}`;
    journey.follow(line.position(), address.state);
    draw();
    if (start) parts.journey.scrollIntoView({ block: "nearest" });
  }

  function draw() {
    if (!line) return;
    const { start, flip } = address.state;
    const moment = review.momentAt(line);
    const lesson = moment && [
      wayOf(moment.advised, "tone-0"),
      { steps: [moment.played], tone: "tone-played", thin: true },
    ];
    const layers =
      start && !lifted ? journey.layers(line, start) : { marks: [], ways: lesson ?? advice.usual };
    board.show({
      width: 8,
      height: 8,
      flipped: Boolean(flip),
      men: menOf(line),
      heat: layers.heat,
      marks: [
        ...(start ? [] : marksOf(line.frame)),
        ...layers.marks,
        ...(lifted ? optionMarks(line, lifted) : []),
      ],
      ways: lifted ? [] : (advice.singledOut ?? layers.ways),
    });
    const step = journey.way?.steps[0];
    say(parts.playStep, line.frame.legal.includes(step?.uci) && `Play ${step.san}`);
  }

  /** With a man chosen, a click asks for his way. A second one plays the move, or chooses the man there. */
  function click(square) {
    if (!line) return;
    const { start, target } = address.state;
    const [name, man] = [squareName(square), manOn(line, square)];
    if (!start) return man && select(name);
    if (name === start) return select("");
    const home = squareNamed(start);
    const isLegal = legalMoves(line.frame, home, square).length > 0;
    if (castling(line.frame, home, square) || (name === target && isLegal)) move(home, square);
    else if (man && (name === target || man.color === manOn(line, home).color)) select(name);
    else select(start, name);
  }

  function drag(start) {
    if (!line || manOn(line, start)?.color !== line.frame.turn) return null;
    lifted = start;
    draw();
    const drop = async (target) => {
      lifted = null;
      draw();
      if (line && target) await move(start, target);
    };
    return { lifts: true, drop };
  }

  async function move(start, target) {
    const uci = await chooseMove(line.frame, start, target);
    if (uci) await play(uci);
  }

  async function play(uci) {
    if (!line) return;
    const question = { fen: line.frame.fen, chess960: line.game.chess960, moves: uci };
    try {
      const next = line.following(uci) ?? line.extended((await moves.ask("line", question)).frames[0]);
      if (line.own.some((frame) => !next.own.includes(frame)))
        address.step("replacing your moves", next.fields);
      go(next);
    } catch (error) {
      complain(parts.trouble, error, () => play(uci));
    }
  }

  function removeOwn() {
    address.step("removing your moves", line.withoutOwn().fields);
    go(line.withoutOwn());
  }

  function flip() {
    address.change({ flip: address.state.flip ? "" : "1" });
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
  address.offerUndo(parts.undo);
  new ResizeObserver(() => revealCurrent(parts.moves)).observe(parts.moves);
  parts.safety.onchange = loaded(() => {
    address.change({ safety: parts.safety.value });
    select(address.state.start, address.state.target);
  });

  return {
    address,
    open,
    close() {
      for (const each of [openings, sources, moves, advice, journey]) each.cancel();
      review.clear();
      parts.moves.replaceChildren();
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
