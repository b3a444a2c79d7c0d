// The Adviser view: a game on the board, with plans, safe distances and a review.

import { Board } from "../board/board.js";
import { offerSteps, showStatus, showSteps, turnInWords } from "../play/bar.js";
import { Claims } from "../play/claims.js";
import { Hand } from "../play/hand.js";
import { plyAfter } from "../play/move-list.js";
import { manOn, movesBetween, positionOf, sceneOf } from "../play/position.js";
import { offerActions } from "../play/presses.js";
import { Variations } from "../play/variations.js";
import { wholeNumber } from "../shared/address.js";
import { say } from "../shared/dom.js";
import { complain } from "../shared/problem.js";
import { Channel } from "../shared/server.js";
import { squareName, squareNamed } from "../shared/squares.js";
import { Advice } from "./advice.js";
import { Journey } from "./journey.js";
import { Line } from "./line.js";
import { DEFAULTS, keepWhole, lineIn } from "./link.js";
import { momentWays } from "./moment.js";
import { gameList } from "./moves.js";
import { OwnPlan } from "./own-plan.js";
import { PlanRows } from "./plans.js";
import { schemeField, showRehearsal } from "./rehearsal.js";
import { Review } from "./review.js";
import { Rival } from "./rival.js";
import { Sources, showPlayers } from "./source.js";

export { DEFAULTS };

export function mount({ root, parts, address, presses, choices }) {
  const [openings, moves] = [new Channel({ presses }), new Channel({ presses })];
  /** Null while the address is being read. */
  let line = null;
  /** The ways that are left of a scheme that the user is playing. */
  let rehearsed = [];

  const board = new Board(parts.board, { click, drag });
  const position = () => (line && !rival.isThinking ? positionOf(line.frame) : null);
  const hand = new Hand(presses, { position, play, draw });
  const rival = new Rival(parts, address, choices.strengths, presses, { go, play, advise });
  const showMoves = gameList(parts.moves, { go, removeOwn });
  const variations = new Variations(draw);
  const claims = new Claims(draw, variations);
  const rows = new PlanRows(variations, claims, draw);
  const advice = new Advice(parts, rows, variations, claims, { draw, play, rehearse });
  const ownPlan = new OwnPlan(parts, rows, presses, { draw, keep: keepPlan });
  const journey = new Journey(parts, draw);
  const review = new Review(parts, variations, claims, (frame, offset) => go(line.before(frame, offset)));
  const sources = new Sources(root, parts, choices.languages, presses, (game, number, what) => {
    openings.cancel();
    keepWhole(game);
    const first = new Line(game, Infinity);
    const { safety, strength } = address.state;
    address.step(what, { ...DEFAULTS, game: game.text, number, safety, strength, ...first.fields });
    begin(first);
    if (!sources.hasMoreToSay) revealSequel();
  });

  /** On a phone the box is far from the advice. A game's next step is its review, which is near. */
  function revealSequel() {
    if (parts.reviewCard.hidden) scrollTo({ top: 0 });
    else parts.reviewCard.scrollIntoView({ block: "nearest" });
  }

  async function open() {
    const { game } = address.state;
    line = null;
    rival.cancel();
    sources.show(game);
    say(parts.trouble, "");
    try {
      const opened = await openings.run((signal) => lineIn(address.state, signal));
      if (opened.error) address.standIn({ ...opened.instead, ...opened.line.fields });
      else if (address.state.plan)
        address.change({ planned: address.state.planned || opened.line.frame.fen });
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

  function go(next, { start = "", target = "", isAfterMove = false } = {}) {
    moves.cancel();
    hand.release();
    line = next;
    if (review.isOutdated(line)) {
      review.clear();
      address.change({ review: "" });
    }
    address.change(line.fields);
    say(parts.trouble, "");
    showRecord();
    rival.follow(line, isAfterMove);
    rehearsed = showRehearsal(parts.rehearsal, address.state.scheme, line);
    ownPlan.follow(line, address.state.planned === line.frame.fen && address.state.plan);
    const isMan = /^[a-h][1-8]$/.test(start) && manAt(squareNamed(start));
    select(isMan ? start : "", isMan ? target : "");
    advise();
  }

  function rehearse(scheme) {
    rival.begin(line, scheme.color, schemeField(scheme, line.ply));
    board.focus();
  }

  function advise() {
    root.classList.toggle("unadvised", rival.hidesAdvice);
    if (rival.hidesAdvice) advice.cancel();
    else advice.follow(line.position());
    rows.release();
    variations.leave();
    draw();
  }

  /** The moves, and what the review says of them. */
  function showRecord() {
    review.show(line, branchToReview());
    showMoves(line, review.moments);
  }

  /** The user's moves are on the board unless the user has gone on past them, along the game. */
  function branchToReview() {
    return line.followsOwn || line.ply <= line.fork ? line.inOwn(Infinity) : line.inGame(Infinity);
  }

  async function runReview(withOwn = branchToReview().followsOwn) {
    address.change({ review: withOwn ? "own" : "1" });
    variations.leave();
    const branch = withOwn ? line.inOwn(Infinity) : line.inGame(Infinity);
    await review.run(branch, momentCount(), wholeNumber(address.state.number, 1));
    showRecord();
    draw();
  }

  /** The moments come out below the button, perhaps off the screen. A user who has scrolled away is left there. */
  async function findMoments() {
    await runReview();
    const { top } = parts.reviewCard.getBoundingClientRect();
    if (top <= 0 || top >= innerHeight) return;
    for (const each of [parts.reviewCard, parts.moments.querySelector("button")]) each?.scrollIntoView({ block: "nearest" });
  }

  function momentCount() {
    return wholeNumber(address.state.moments, 1);
  }

  function showMoreMoments() {
    address.change({ moments: 2 * momentCount() });
    runReview(address.state.review === "own");
  }

  /** There is one plan at a time. It stays in the address wherever the user steps, until another is drawn. */
  function keepPlan(plan, what = null) {
    const { plan: old, planned } = address.state;
    const fields = { plan, planned: plan && line.frame.fen };
    if (what || (old && planned !== line.frame.fen)) address.step(what ?? "replacing your plan", fields);
    else address.change(fields);
    variations.leave();
  }

  function togglePlanning() {
    if (ownPlan.isDrawing) return ownPlan.finish();
    if (line.frame.ending) return;
    const { start } = address.state;
    const isByKeyboard = document.activeElement.matches("button:focus-visible");
    select("");
    ownPlan.resume(start && squareNamed(start));
    if (isByKeyboard) board.focus();
  }

  function judgeWay() {
    const { steps } = journey.way;
    select("");
    if (ownPlan.steps.length) keepPlan("", "replacing your plan");
    ownPlan.adopt(steps);
  }

  function removePlan() {
    if (address.state.planned === line.frame.fen) keepPlan("", "removing your plan");
    select("");
    ownPlan.follow(line, "");
    parts.tryPlan.focus({ preventScroll: true });
  }

  function select(start, target = "") {
    address.change({ start, target });
    rows.release();
    claims.release();
    variations.leave();
    parts.safety.value = address.state.safety;
    parts.journey.hidden = !start;
    if (start) parts.traveller.textContent = `${manAt(squareNamed(start)).name} on ${start}`;
    journey.follow(line.position(), address.state);
    draw();
    if (start) parts.journey.scrollIntoView({ block: "nearest" });
  }

  function draw() {
    if (!line) return;
    const scene = sceneOf(variations.frame ?? line.frame);
    const shown = { ...scene, flipped: Boolean(address.state.flip), ...layers(scene) };
    board.show(hand.over({ ...shown, marks: [...shown.marks, ...claims.marks] }));
    showBar();
    parts.board.classList.toggle("framed", Boolean(variations.frame) || ownPlan.isDrawing);
    const first = journey.way?.steps[0];
    const canStart = line.frame.legal.includes(first?.uci);
    say(parts.playStep, canStart && `Play ${first.san}`);
    parts.judgeWay.hidden = !canStart;
  }

  /** It says what the board shows: the game, or a line of the adviser's. */
  function showBar() {
    const { list } = variations;
    showSteps(parts, list ? { ply: 1, isAtEnd: list.isAtEnd } : line);
    showStatus(parts.turn, list ? variations.caption : turnInWords(line.frame.turn, line.frame.ending));
    parts.leave.hidden = !list;
    parts.undo.hidden = Boolean(list);
  }

  /** The heat, the marks and the ways. What the user has in hand comes before what is only advised. */
  function layers(scene) {
    const { start } = address.state;
    if (variations.frame) return { ways: variations.ways };
    if (!hand.isEmpty) return { ways: rehearsed };
    if (ownPlan.isDrawing)
      return { marks: ownPlan.marks, ways: [...(rows.singledOut ?? []), ...ownPlan.ways] };
    if (rival.hidesAdvice) return { ways: ownPlan.ways ?? rehearsed };
    const moment = review.momentAt(line);
    const shown = start
      ? journey.layers(scene, start)
      : { ways: ownPlan.ways ?? (moment ? momentWays(moment) : advice.usual) };
    return { ...shown, ways: rows.singledOut ?? shown.ways };
  }

  function manAt(square) {
    return manOn(positionOf(line.frame), square);
  }

  function click(square) {
    if (variations.frame) variations.leave();
    else if (ownPlan.isDrawing) ownPlan.click(square);
    else if (rival.isPlaying) hand.click(square);
    else presses.add(() => line && explore(square));
  }

  /** With a man chosen, a click asks for his way. A second one plays the move, or chooses the man there. */
  function explore(square) {
    const { start, target } = address.state;
    const [name, man] = [squareName(square), manAt(square)];
    if (!start) return man && select(name);
    if (name === start) return select("");
    const home = squareNamed(start);
    const isLegal = movesBetween(positionOf(line.frame), home, square).length > 0;
    if (line.frame.castlings[start + name] || (name === target && isLegal)) hand.move(home, square);
    else if (man && (name === target || man.color === manAt(home).color)) select(name);
    else select(start, name);
  }

  function drag(start) {
    if (variations.frame) return variations.leave();
    return ownPlan.isDrawing ? ownPlan.drag(start) : hand.drag(start);
  }

  async function play(uci) {
    if (!line) return;
    const question = { fen: line.frame.fen, chess960: line.game.chess960, moves: uci };
    try {
      const next = line.following(uci) ?? line.extended((await moves.ask("line", question)).frames[0]);
      if (line.own.some((frame) => !next.own.includes(frame)))
        address.step("replacing your moves", next.fields);
      go(next, { isAfterMove: true });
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

  /** Along the line that is on the board: the adviser's if there is one, and else the game. */
  function step(direction) {
    if (variations.frame) return variations.step(direction);
    const next = line.at(plyAfter(direction, line.ply, line.frames.length - 1));
    if (next.ply !== line.ply) go(next);
  }

  function escape() {
    if (variations.frame) variations.leave();
    else if (ownPlan.isDrawing) ownPlan.finish();
    else if (hand.selected) hand.select(null);
    else select("");
  }

  /** The static site takes seconds to start. A press in that time is for the game that was last brought. */
  const loaded = (action) => presses.queued(() => line && action());
  const actions = {
    flip: loaded(flip),
    deselect: loaded(() => select("")),
    playStep: () => play(journey.way.steps[0].uci),
    review: loaded(findMoments),
    moreMoments: loaded(showMoreMoments),
    leave: () => variations.leave(),
    tryPlan: loaded(togglePlanning),
    changePlan: loaded(togglePlanning),
    takeBack: loaded(() => ownPlan.isDrawing && ownPlan.takeBack()),
    removePlan: loaded(removePlan),
    judgeWay: loaded(judgeWay),
  };
  offerActions(parts, actions);
  address.offerUndo(parts.undo, presses);
  parts.safety.onchange = loaded(() => {
    address.change({ safety: parts.safety.value });
    select(address.state.start, address.state.target);
  });

  return {
    open,
    close() {
      for (const each of [rival, journey, ownPlan]) each.cancel();
      review.clear();
      parts.moves.replaceChildren();
    },
    shortcuts: {
      ...offerSteps(parts, (direction) => loaded(() => step(direction))()),
      ...rival.shortcuts,
      f: actions.flip,
      p: actions.tryPlan,
      Backspace: actions.takeBack,
      Escape: loaded(escape),
    },
  };
}
