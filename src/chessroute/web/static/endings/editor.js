// Setting up a position by hand. Whether it is a possible one is for the server to say.

import { onPress, radios, say } from "../shared/dom.js";
import { sameSquare } from "../shared/squares.js";
import { sentence } from "../shared/words.js";
import { Palette } from "./palette.js";
import { manOn } from "./scene.js";

const NOTES = {
  move: "Drag men onto the board, about it, or off it.",
  remove: "Click a man to take him off.",
  hole: "Click or drag to cut squares out, or to put them back.",
  traveller: "Click the man who must get to the target.",
  target: "Click the square that he must get to.",
};
const PLACING_NOTE = "Click a square to put him there, and again to take him off.";

export class Editor {
  /** The square of the man who has been picked up by a click. */
  selected = null;
  #parts;
  #actions;
  #palette;
  #showMover;

  /**
   * The actions are `frame()`, `squareAt(point)`, `draw()`, and `change(what, frame)`, where `what` names a
   * step to undo, or is null within a stroke.
   */
  constructor(parts, actions) {
    this.#parts = parts;
    this.#actions = actions;
    this.#palette = new Palette(parts.palette, {
      choose: () => {
        say(parts.toolNote, NOTES[this.#palette.tool] ?? PLACING_NOTE);
        this.#select(null);
      },
      drop: (symbol, point) => this.#place(symbol, actions.squareAt(point)),
    });
    this.#showMover = radios(parts.mover, (turn) => this.#change("changing the side to move", { turn }));
    onPress(parts.clear, () => this.#change("clearing the board", { men: [], holes: [], traveller: null }));
  }

  show(frame, hasTarget) {
    this.#palette.show(frame.palette, hasTarget);
    this.#showMover(frame.turn);
    say(this.#parts.obstacle, frame.obstacle && sentence(frame.obstacle));
  }

  choose(tool) {
    this.#palette.choose(tool);
  }

  click(square) {
    const [frame, { tool }] = [this.#actions.frame(), this.#palette];
    const man = manOn(frame, square);
    if (tool === "move") {
      if (this.selected && !sameSquare(this.selected, square)) this.#move(this.selected, square);
      else this.#select(man && !this.selected ? square : null);
    } else if (tool === "hole") this.#cut("changing the holes", square, !hasHole(frame, square));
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
    if (this.#palette.tool === "hole") return this.#stroke(under, !hasHole(frame, under));
    if (manOn(frame, start)) {
      const drop = (square, isOutside) =>
        isOutside ? this.#remove(start) : square && this.#move(start, square);
      return { lifts: true, drop };
    }
    const drop = (target) => target && this.#change("moving the target", { target });
    return sameSquare(start, frame.target) ? { drop } : null;
  }

  #stroke(first, isCutting) {
    let isBegun = false;
    const over = (square) => {
      if (!isBegun) this.#cut("changing the holes", first, isCutting);
      isBegun = true;
      this.#cut(null, square, isCutting);
    };
    return { over };
  }

  #select(square) {
    this.selected = square;
    this.#actions.draw();
  }

  #cut(what, square, isCutting) {
    const frame = this.#actions.frame();
    if (!isCutting) return this.#change(what, { holes: emptied(frame, square).holes });
    const rest = emptied(frame, square);
    this.#change(what, { ...rest, holes: [...rest.holes, square] });
  }

  #place(symbol, square) {
    const frame = this.#actions.frame();
    if (!frame || !square) return;
    const [man, rest] = [frame.palette.find((each) => each.symbol === symbol), emptied(frame, square)];
    this.#change("placing a man", { ...rest, men: [...rest.men, { ...man, square }] });
  }

  #move(start, square) {
    const frame = this.#actions.frame();
    const rest = emptied(frame, square);
    const men = rest.men.map((man) => (sameSquare(man.square, start) ? { ...man, square } : man));
    const traveller = sameSquare(frame.traveller, start) ? square : rest.traveller;
    this.#change("moving a man", { ...rest, men, traveller });
  }

  #remove(square) {
    this.#change("removing a man", emptied(this.#actions.frame(), square));
  }

  #change(what, changes) {
    const frame = this.#actions.frame();
    this.selected = null;
    if (frame)
      this.#actions.change(what, { ...frame, record: [], ply: 0, checks: [], passed: null, ...changes });
  }
}

function hasHole(frame, square) {
  return frame.holes.some((hole) => sameSquare(hole, square));
}

/** The men, the holes and the traveller, with nothing on this square. */
function emptied({ men, holes, traveller }, square) {
  return {
    men: men.filter((man) => !sameSquare(man.square, square)),
    holes: holes.filter((hole) => !sameSquare(hole, square)),
    traveller: sameSquare(traveller, square) ? null : traveller,
  };
}
