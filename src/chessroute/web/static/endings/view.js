// The Endings view: set up a few men, see what each move is worth, and play against perfect resistance.
//
// The address is the whole state. The server turns it into a `frame`: the board, its legal moves and the record.

import { Board } from "../board/board.js";
import { Address } from "../shared/address.js";
import { element, enable, onPress, partsOf, radios, say } from "../shared/dom.js";
import { complain } from "../shared/problem.js";
import { choosePromotion } from "../shared/promotion.js";
import { Channel } from "../shared/server.js";
import { sameSquare } from "../shared/squares.js";
import { sentence } from "../shared/words.js";
import { Editor } from "./editor.js";
import { Form } from "./form.js";
import { Game } from "./game.js";
import { DEFAULTS, movesIn, questionOf, startingFrom } from "./link.js";
import { legalFrom, manOn, sceneOf } from "./scene.js";

export function mount(root, choices) {
  const parts = partsOf(root);
  const address = new Address("endings", DEFAULTS);
  const frames = new Channel();
  /** Null while a link is being read. */
  let frame = null;
  /** Whether the frame has yet to catch up with the address. Only a change by hand is on the board at once. */
  let isStale = true;
  let isHandMade = false;
  let selected = null;
  let toolToChoose = null;
  /** What the user has asked of a frame that is on its way. On a static site, the first takes seconds. */
  let waiting = [];
  let isOnItsWay = false;

  const isEditing = () => Boolean(address.state.edit || frame.obstacle);
  const editable = () => (isStale && !isHandMade ? null : frame);
  const board = new Board(parts.board, { click, drag });
  const game = new Game(parts, address, { play, go, show, draw });
  const editor = new Editor(parts, { frame: editable, squareAt, draw, change: changeByHand });
  const form = new Form(parts, address, choices, {
    frame: editable,
    inTurn: (action) => (isOnItsWay ? waiting.push(action) : action()),
    dropWaiting: () => (waiting = []),
    begin,
    choose: (tool) => (toolToChoose = tool),
  });
  const showSide = radios(parts.side, (side) => adjust({ side }));

  async function refresh({ isLink = false, byHand = false } = {}) {
    [isStale, isOnItsWay, isHandMade, selected] = [true, !byHand, byHand, null];
    // On a static site the frame would have to wait behind the old position's solving.
    game.cancel();
    parts.board.ariaBusy = byHand ? null : "true";
    say(parts.trouble, "");
    const { state } = address;
    try {
      frame = await frames.ask("ending-moves", { ...questionOf(state), ply: state.ply });
    } catch (error) {
      [isOnItsWay, parts.board.ariaBusy] = [false, null];
      if (isLink && !error.isFailure) {
        address.standIn(DEFAULTS);
        form.offerToCorrect(state);
        await refresh();
      }
      return complain(parts.trouble, error, () => refresh({ isLink, byHand }));
    }
    [isStale, isOnItsWay, parts.board.ariaBusy] = [false, false, null];
    if (frame.fault) {
      address.standIn({ moves: frame.record.map((move) => move.code).join(" ") });
      complain(parts.trouble, { message: sentence(frame.fault) });
    }
    show();
    catchUp();
  }

  /** An action that asks for a new frame leaves the rest to wait for that one. */
  async function catchUp() {
    while (waiting.length && !isOnItsWay) await waiting.shift()();
  }

  function show() {
    if (isStale) return;
    const { ply, record, turn, end } = frame;
    for (const button of [parts.first, parts.previous]) enable(button, ply > 0);
    for (const button of [parts.next, parts.last]) enable(button, ply < record.length);
    const words = end && !isEditing() ? "Game over" : `${turn === "white" ? "White" : "Black"} to move`;
    if (parts.turn.textContent !== words)
      parts.turn.replaceChildren(element("i", { className: turn }), words);
    parts.editor.hidden = !isEditing();
    form.show(frame);
    game.show(frame, form.classic, isEditing());
    showSide(game.side);
    editor.show(frame, address.state.goal === "square");
    if (!address.state.edit) parts.obstacle.scrollIntoView({ block: "nearest" });
    if (toolToChoose) editor.choose(toolToChoose);
    toolToChoose = null;
    draw();
  }

  function draw() {
    if (!editable()) return;
    const layers = isEditing() ? { selected: editor.selected } : { selected, ...game.layers(selected) };
    board.show(sceneOf(frame, { flipped: Boolean(address.state.flip), ...layers }));
  }

  /** A change to how the ending is shown or played, and not to the ending. */
  function adjust(fields) {
    address.change(fields);
    selected = editor.selected = null;
    show();
  }

  /** Start from a new position. The user has whichever side moves first there, or else both as before. */
  function begin(what, fields, byHand = false) {
    const side = address.state.side === "both" ? "both" : "";
    form.cancel();
    if (what) address.step(what, { side, ...fields });
    else address.change(fields);
    editor.selected = null;
    refresh({ byHand });
  }

  function changeByHand(what, changed) {
    frame = changed;
    begin(what, { ...startingFrom(frame), edit: "1" }, true);
    draw();
  }

  function squareAt([x, y]) {
    const { left, top, right, bottom } = parts.board.getBoundingClientRect();
    return x < left || x > right || y < top || y > bottom ? null : board.camera.squareAt([x - left, y - top]);
  }

  const isOwnMan = (square) => !isStale && game.isUsersTurn && manOn(frame, square)?.color === frame.turn;

  function select(square) {
    selected = square;
    draw();
  }

  function click(square) {
    if (!editable()) return;
    if (isEditing()) editor.click(square);
    else if (isOwnMan(square)) select(sameSquare(square, selected) ? null : square);
    else if (selected) move(selected, square);
  }

  function drag(start, under) {
    if (!editable()) return null;
    if (isEditing()) return editor.drag(start, under);
    if (!isOwnMan(start)) return null;
    select(start);
    return { lifts: true, drop: (target) => move(start, target) };
  }

  async function move(start, target) {
    const before = frame;
    const moves = legalFrom(frame, start).filter((each) => sameSquare(each.target, target));
    const promotion = moves.length > 1 ? await choosePromotion(frame.turn) : null;
    const chosen = moves.find((each) => each.promotion === promotion);
    if (chosen && frame === before) await play(chosen.code);
    else select(null);
  }

  function play(code) {
    if (isStale) return;
    const moves = movesIn(address.state);
    if (moves[frame.ply] === code) return go(frame.ply + 1);
    const fields = { moves: [...moves.slice(0, frame.ply), code].join(" "), ply: "" };
    if (frame.ply < moves.length) address.step("replacing your moves", fields);
    else address.change(fields);
    return refresh();
  }

  /** The address has the ply before the frame does, so that keys pressed quickly all count. */
  function plyNow() {
    const { length } = movesIn(address.state);
    return /^\d+$/.test(address.state.ply) ? Math.min(address.state.ply, length) : length;
  }

  function go(wanted) {
    const { length } = movesIn(address.state);
    const ply = Math.max(0, Math.min(wanted, length));
    if (ply === plyNow()) return;
    address.change({ ply: ply < length ? String(ply) : "" });
    return refresh();
  }

  function cutTo(ply, what) {
    address.step(what, { moves: movesIn(address.state).slice(0, ply).join(" "), ply: "" });
    refresh();
  }

  /** The button that was pressed goes out of sight, so the focus moves to its counterpart. */
  function switchTo(edit, counterpart) {
    adjust({ edit });
    counterpart.focus({ preventScroll: true });
  }

  const loaded = (action) => () => frame && action();
  const actions = {
    first: loaded(() => go(0)),
    previous: loaded(() => go(plyNow() - 1)),
    next: loaded(() => go(plyNow() + 1)),
    last: loaded(() => go(Infinity)),
    flip: () => adjust({ flip: address.state.flip ? "" : "1" }),
    edit: () => switchTo("1", parts.solve),
    solve: () => switchTo("", parts.edit),
    takeBack: () => !isStale && game.usersLastPly && cutTo(game.usersLastPly - 1, "taking back a move"),
    restart: () => cutTo(0, "restarting"),
  };
  for (const [name, action] of Object.entries(actions)) onPress(parts[name], action);
  address.offerUndo(parts.undo);
  parts.shown.onchange = () => adjust({ hide: parts.shown.checked ? "" : "1" });
  parts.squares.onchange = () => {
    adjust({ squares: parts.squares.value });
    parts.squaresCard.scrollIntoView({ block: "nearest" });
  };

  return {
    address,
    open() {
      frame = editor.selected = null;
      waiting = [];
      refresh({ isLink: true });
    },
    close() {
      isStale = true;
      for (const each of [frames, form, game]) each.cancel();
    },
    shortcuts: {
      ArrowLeft: actions.previous,
      ArrowRight: actions.next,
      Home: actions.first,
      End: actions.last,
      f: actions.flip,
      u: actions.takeBack,
      Escape: loaded(() => adjust({})),
    },
  };
}
