// Setting up a position by hand. Whether it is a possible one is for the server to say.

import { Hand } from "../play/hand.js";
import { manOn } from "../play/position.js";
import { offerActions } from "../play/presses.js";
import { oneStep, strokeFrom } from "../play/stroke.js";
import { radios, say } from "../shared/dom.js";
import { sameSquare } from "../shared/squares.js";
import { sentence } from "../shared/words.js";
import { Palette } from "./palette.js";

const NOTES = {
  move: "Drag men onto the board, about it, or off it.",
  remove: "Click a man to take him off.",
  hole: "Click or drag to cut squares out, or to put them back.",
  traveller: "Click the man who must get to the target.",
  target: "Click the square that he must get to.",
};
const PLACING_NOTE = "Click a square to put him there, and again to take him off.";

export class Editor {
  #parts;
  #actions;
  #palette;
  #showMover;

  /**
   * The actions are `frame()`, `squareAt(point)`, `draw()`, and `change(frame, what)`, where `what` names a
   * step to undo, or is null within a stroke.
   */
  constructor(parts, presses, actions) {
    this.#parts = parts;
    this.#actions = actions;
    this.hand = new Hand(presses, {
      position: () => actions.frame() && { men: actions.frame().men.map(movable), legal: [] },
      stray: (start, target) => start && (target ? this.#move(start, target) : this.#remove(start)),
      draw: actions.draw,
    });
    this.#palette = new Palette(parts.palette, {
      choose: () => {
        say(parts.toolNote, NOTES[this.#palette.tool] ?? PLACING_NOTE);
        this.hand.select(null);
      },
      drop: (symbol, point) => this.#place(symbol, actions.squareAt(point)),
    });
    this.#showMover = radios(parts.mover, (turn) => this.#change("changing the side to move", { turn }));
    const bare = { men: [], holes: [], traveller: null, turn: "white" };
    offerActions(parts, { clear: () => this.#change("clearing the board", bare) });
  }

  show(frame, hasTarget) {
    this.#palette.show(frame.palette, hasTarget);
    this.#showMover(frame.first_turn);
    say(this.#parts.obstacle, frame.obstacle && sentence(frame.obstacle));
  }

  choose(tool) {
    this.#palette.choose(tool);
  }

  click(square) {
    const [frame, { tool }] = [this.#actions.frame(), this.#palette];
    const man = manOn(frame, square);
    if (tool === "move") this.hand.touch(square);
    else if (tool === "hole") this.#cutter(square)([square]);
    else if (tool === "traveller") {
      if (!man) return;
      this.#change("choosing the traveller", { traveller: square });
      this.choose(frame.target ? "move" : "target");
    } else if (tool === "target") {
      this.#change("moving the target", { target: square });
      this.choose(frame.traveller ? "move" : "traveller");
    } else if (tool !== "remove" && man?.symbol !== tool) this.#place(tool, square);
    else if (man) this.#remove(square);
  }

  /** As the board's handler of that name. */
  drag(start, under) {
    const frame = this.#actions.frame();
    if (this.#palette.tool === "hole") return strokeFrom(under, this.#cutter(under));
    if (manOn(frame, start)) return this.hand.drag(start);
    const drop = (target) => target && this.#change("moving the target", { target });
    return sameSquare(start, frame.target) ? { drop } : null;
  }

  /** A stroke that begins on a hole puts squares back. */
  #cutter(first) {
    const isCutting = !this.#actions.frame().holes.some((hole) => sameSquare(hole, first));
    const change = oneStep("changing the holes", (changes, what) => this.#change(what, changes));
    return (squares) => {
      const rest = squares.reduce(emptied, this.#actions.frame());
      change(isCutting ? { ...rest, holes: [...rest.holes, ...squares] } : { holes: rest.holes });
    };
  }

  #place(symbol, square) {
    const frame = this.#actions.frame();
    if (!frame || !square) return;
    const [man, rest] = [frame.palette.find((each) => each.symbol === symbol), emptied(frame, square)];
    this.#change("placing a man", { ...rest, men: [...rest.men, { ...man, square }] });
  }

  #move(start, square) {
    if (sameSquare(start, square)) return;
    const frame = this.#actions.frame();
    const rest = emptied(frame, square);
    const men = rest.men.map((man) => (sameSquare(man.square, start) ? { ...man, square } : man));
    const traveller = sameSquare(frame.traveller, start) ? square : rest.traveller;
    this.#change("moving a man", { ...rest, men, traveller });
  }

  #remove(square) {
    this.#change("removing a man", emptied(this.#actions.frame(), square));
  }

  /** The side to move is the one that began, however far the play had got. */
  #change(what, changes) {
    const frame = this.#actions.frame();
    if (!frame) return;
    const turn = changes.turn ?? frame.first_turn;
    const unplayed = { turn, first_turn: turn, record: [], ply: 0, checks: [], passed: null };
    this.#actions.change({ ...frame, ...changes, ...unplayed }, what);
  }
}

function movable(man) {
  return { ...man, movable: true };
}

/** The men, the holes and the traveller, with nothing on this square. */
function emptied({ men, holes, traveller }, square) {
  return {
    men: men.filter((man) => !sameSquare(man.square, square)),
    holes: holes.filter((hole) => !sameSquare(hole, square)),
    traveller: sameSquare(traveller, square) ? null : traveller,
  };
}
