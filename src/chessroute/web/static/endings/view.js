// The Endings view: set up a few men, see what each move is worth, and play against perfect resistance.
//
// The address is the whole state. The server turns it into a `frame`: the board, its legal moves and the record.

import { Board } from "../board/board.js";
import { offerSteps, showStatus, showSteps, turnInWords } from "../play/bar.js";
import { Hand } from "../play/hand.js";
import { offerActions } from "../play/presses.js";
import { radios, say } from "../shared/dom.js";
import { complain } from "../shared/problem.js";
import { Channel } from "../shared/server.js";
import { sentence } from "../shared/words.js";
import { Editor } from "./editor.js";
import { Form } from "./form.js";
import { Game } from "./game.js";
import { DEFAULTS, movesIn, questionOf, startingFrom } from "./link.js";
import { sceneOf } from "./scene.js";

export { DEFAULTS };

export function mount({ parts, address, presses, choices }) {
  // A change by hand is on the board at once, so no press need wait for its frame.
  const [frames, handMade] = [new Channel({ presses }), new Channel()];
  /** Null while a link is being read. */
  let frame = null;
  /** Whether the frame has yet to catch up with the address. */
  let isStale = true;
  let isHandMade = false;
  let toolToChoose = null;

  const isEditing = () => Boolean(address.state.edit || frame.obstacle);
  const editable = () => (isStale && !isHandMade ? null : frame);
  const board = new Board(parts.board, { click, drag });
  const game = new Game(parts, address, { play, go, show, draw });
  const hand = new Hand(presses, { position: () => (editable() && game.isUsersTurn ? frame : null), play, draw });
  const editor = new Editor(parts, presses, { frame: editable, squareAt, draw, change: changeByHand });
  const choose = (tool) => (toolToChoose = tool);
  const form = new Form(parts, address, choices, presses, { frame: editable, begin, choose });
  const showSide = radios(parts.side, (side) => adjust({ side }));

  async function refresh({ isLink = false, byHand = false } = {}) {
    [isStale, isHandMade] = [true, byHand];
    for (const each of [frames, handMade]) each.cancel();
    // On a static site the frame would have to wait behind the old position's solving.
    game.cancel();
    editor.hand.release();
    parts.board.ariaBusy = byHand ? null : "true";
    say(parts.trouble, "");
    say(parts.lost, "");
    const { state } = address;
    try {
      frame = await (byHand ? handMade : frames).ask("ending-moves", { ...questionOf(state), ply: state.ply });
    } catch (error) {
      parts.board.ariaBusy = null;
      if (isLink && !error.isFailure) {
        address.standIn(DEFAULTS);
        form.offerToCorrect(state);
        await refresh();
      }
      return complain(parts.trouble, error, () => refresh({ isLink, byHand }));
    }
    [isStale, parts.board.ariaBusy] = [false, null];
    hand.release();
    if (frame.fault) {
      address.standIn({ moves: frame.record.map((move) => move.code).join(" ") });
      complain(parts.trouble, { message: sentence(frame.fault) });
    }
    show();
  }

  function show() {
    if (isStale) return;
    showStatus(parts.turn, isEditing() ? turnInWords(frame.first_turn) : turnInWords(frame.turn, frame.end));
    const wasHidden = parts.editor.hidden;
    parts.editor.hidden = !isEditing();
    form.show(frame);
    game.show(frame, form.classic, isEditing());
    showSteps(parts, game.list);
    showSide(game.side);
    editor.show(frame, address.state.goal === "square");
    if (wasHidden && parts.lost.hidden) parts.palette.scrollIntoView({ block: "nearest" });
    if (!address.state.edit) parts.obstacle.scrollIntoView({ block: "nearest" });
    if (toolToChoose) editor.choose(toolToChoose);
    toolToChoose = null;
    draw();
  }

  function draw() {
    if (!editable()) return;
    const layers = isEditing() || !(hand.isEmpty || hand.selected) ? {} : game.layers(hand.selected);
    const scene = sceneOf(frame, { flipped: Boolean(address.state.flip), ...layers });
    board.show((isEditing() ? editor.hand : hand).over(scene));
  }

  /** A change to how the ending is shown or played, and not to the ending. */
  function adjust(fields) {
    address.change(fields);
    for (const each of [hand, editor.hand]) each.release();
    show();
  }

  /** Start from a new position. The user has whichever side moves first there, or else both as before. */
  function begin(what, fields, byHand = false) {
    const side = address.state.side === "both" ? "both" : "";
    if (!byHand) form.cancel();
    if (what) address.step(what, { side, ...fields });
    else address.change(fields);
    refresh({ byHand });
  }

  function changeByHand(changed, what) {
    frame = changed;
    begin(what, { ...startingFrom(frame), edit: "1" }, true);
    draw();
  }

  function squareAt([x, y]) {
    const { left, top, right, bottom } = parts.board.getBoundingClientRect();
    return x < left || x > right || y < top || y > bottom ? null : board.camera.squareAt([x - left, y - top]);
  }

  function click(square) {
    if (frame && isEditing()) presses.add(() => editable() && editor.click(square));
    else hand.click(square);
  }

  function drag(start, under) {
    return editable() && isEditing() ? editor.drag(start, under) : hand.drag(start);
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

  function go(ply) {
    address.change({ ply: ply < movesIn(address.state).length ? String(ply) : "" });
    return refresh();
  }

  /** The list steps at once, so that keys pressed quickly all count. It must first have the address's moves. */
  function step(direction) {
    const isListed = frame && game.list.entries.length === movesIn(address.state).length + 1;
    if (isListed) game.list.step(direction);
    else presses.add(() => frame && game.list.step(direction));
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

  const actions = {
    flip: () => adjust({ flip: address.state.flip ? "" : "1" }),
    edit: () => switchTo("1", parts.solve),
    solve: () => switchTo("", parts.edit),
    takeBack: presses.queued(() => !isStale && game.usersLastPly && cutTo(game.usersLastPly - 1, "taking back a move")),
    restart: () => cutTo(0, "restarting"),
    toBoard: () => board.focus(),
  };
  offerActions(parts, actions);
  address.offerUndo(parts.undo, presses);
  parts.shown.onchange = () => adjust({ hide: parts.shown.checked ? "" : "1" });
  parts.squares.onchange = () => {
    adjust({ squares: parts.squares.value });
    parts.squaresCard.scrollIntoView({ block: "nearest" });
  };

  return {
    open() {
      frame = null;
      refresh({ isLink: true });
    },
    close() {
      isStale = true;
      game.cancel();
    },
    shortcuts: {
      ...offerSteps(parts, step),
      f: actions.flip,
      u: actions.takeBack,
      Escape: () => adjust({}),
    },
  };
}
