// The user's own plan: drawn square by square, and judged beside the best one.

import { Hand } from "../play/hand.js";
import { positionOf } from "../play/position.js";
import { element, enable, say } from "../shared/dom.js";
import { complain, problemNote } from "../shared/problem.js";
import { Channel } from "../shared/server.js";
import { sameSquare, squareName } from "../shared/squares.js";
import { headingOf, ourTag, wayOf, waysOf } from "./plans.js";

const TONE = "tone-own";
/** While the squares are clicked one after another, the plan is not yet judged. */
const PAUSE = 350;

export class OwnPlan {
  /** Whether a click on the board adds to the plan. */
  isDrawing = false;
  #parts;
  #rows;
  #actions;
  #line = null;
  /** The server's reading of the plan, or null if it has no step. */
  #sketch = null;
  /** The advice on the plan, once it is judged. Its `plans` are the user's, and then the best. */
  #advice = null;
  /** It holds the man that goes next, as he stands once the steps so far are made. */
  #hand;
  #sketches;
  #judgements = new Channel();

  /** `rows` are the `PlanRows`. The actions are `draw()`, and `keep(plan)`, which gets its moves in UCI. */
  constructor(parts, rows, presses, actions) {
    this.#parts = parts;
    this.#rows = rows;
    this.#actions = actions;
    this.#sketches = new Channel({ presses });
    this.#hand = new Hand(presses, {
      position: () => positionOf((this.#sketch ?? this.#line).frame),
      play: (uci) => this.#take(inUci([...this.steps, { uci }])),
      stray: (start, target) => target && this.#stray(start, target),
      draw: () => this.#refresh(),
    });
  }

  get steps() {
    return this.#sketch?.steps ?? [];
  }

  /** Where the man that goes next may go. */
  get marks() {
    return this.#hand.over({ men: [], marks: [] }).marks;
  }

  /** Once it is judged, the reply that stops it is beside it, and the best plan or move. Null with no plan. */
  get ways() {
    if (!this.isDrawing && !this.#sketch) return null;
    if (this.isDrawing || !this.#advice) return [wayOf(this.steps, TONE)];
    const [own, best] = this.#advice.plans;
    const steps = best?.steps ?? [this.#advice.best_move];
    const isOther = inUci(steps) !== inUci(own.steps);
    return [...(isOther ? [{ steps, tone: "tone-0", thin: true }] : []), ...waysOf(own, TONE)];
  }

  cancel() {
    this.#sketches.cancel();
    this.#judgements.cancel();
    this.#hand.release();
    this.isDrawing = false;
    this.#sketch = this.#advice = null;
  }

  /** Go to a position, and show the plan that is kept for it, if any. */
  follow(line, plan) {
    this.cancel();
    this.#line = line;
    this.#parts.ownVerdict.replaceChildren();
    this.#refresh();
    if (plan) this.#take(plan, { isKept: true });
  }

  /** Begin to draw, or go on. `square` is a man to start with. */
  resume(square) {
    this.isDrawing = true;
    this.#hand.select(square || this.#hand.selected);
    this.#reveal();
  }

  finish() {
    this.isDrawing = false;
    this.#refresh();
  }

  /** Take these steps as the whole plan. */
  async adopt(steps) {
    await this.#take(inUci(steps));
    this.#reveal();
  }

  async takeBack() {
    const last = this.steps.at(-1);
    if (last) await this.#take(inUci(this.steps.slice(0, -1)));
    this.#pickUp(last?.start);
  }

  click(square) {
    this.#hand.click(square);
  }

  /** The men stay where they are. */
  drag(start) {
    const gesture = this.#hand.drag(start);
    return gesture && { ...gesture, lifts: false };
  }

  /** A second click on the last stop takes that step back. The server says what is wrong with any other. */
  #stray(start, target) {
    if (!start) return complain(this.#parts.ownProblem, { message: "Begin with a piece of the side to move." });
    if (sameSquare(start, target)) return sameSquare(start, this.steps.at(-1)?.target) && this.takeBack();
    this.#hand.select(start);
    return this.#take(inUci([...this.steps, { uci: squareName(start) + squareName(target) }]));
  }

  /** A plan that the server refuses changes nothing. */
  async #take(plan, { isKept = false } = {}) {
    try {
      this.#sketch = plan ? await this.#sketches.ask("sketch", { ...this.#line.position(), plan }) : null;
    } catch (error) {
      this.#pickUp(this.#hand.selected ?? this.steps.at(-1)?.target);
      this.#parts.ownPlan.hidden = false;
      return complain(this.#parts.ownProblem, error, () => this.#take(plan));
    }
    if (!isKept) this.#actions.keep(inUci(this.steps));
    this.#judge();
    this.#pickUp(this.steps.at(-1)?.target);
  }

  #pickUp(square = null) {
    this.#hand.release();
    this.#hand.select(square);
  }

  async #judge() {
    const holder = this.#parts.ownVerdict;
    const list = (row) => element("ol", "plans", row);
    this.#judgements.cancel();
    this.#advice = null;
    this.#rows.release();
    if (!this.#sketch) return holder.replaceChildren();
    const waiting = headingOf(this.#sketch, element("span", "tag", "judging…"));
    holder.replaceChildren(list(element("li", `plan ${TONE}`, waiting)));
    const question = { ...this.#line.position(), plan: inUci(this.steps) };
    try {
      const advice = await this.#judgements.ask("advice", question, this.isDrawing ? PAUSE : 0);
      this.#advice = advice;
      holder.replaceChildren(
        list(this.#rows.row(advice.plans[0], { tone: TONE, name: "your plan" })),
        ...comparison(...advice.plans),
      );
    } catch (error) {
      waiting.lastChild.remove();
      holder.append(problemNote(error, () => this.#judge()));
    }
    this.#actions.draw();
  }

  #refresh() {
    const parts = this.#parts;
    const { frame } = this.#line;
    parts.ownPlan.hidden = !this.isDrawing && !this.#sketch;
    parts.tryPlan.hidden = !parts.ownPlan.hidden || Boolean(frame.ending);
    parts.changePlan.textContent = this.isDrawing ? "Done" : "Change";
    parts.changePlan.className = this.isDrawing ? "primary" : "";
    parts.takeBack.hidden = !this.isDrawing;
    enable(parts.takeBack, this.steps.length > 0);
    const hint = !this.#hand.isEmpty ? "Click its next square, or another piece." : "Click the piece to move.";
    say(parts.ownHint, this.isDrawing && hint);
    say(parts.ownProblem, "");
    this.#actions.draw();
  }

  #reveal() {
    this.#parts.ownPlan.scrollIntoView({ block: "nearest" });
  }
}

function inUci(steps) {
  return steps.map(({ uci }) => uci).join(" ");
}

function comparison(own, best) {
  if (!best) return [];
  if (best.notation === own.notation)
    return [element("p", "note", "It is the adviser’s first plan too.")];
  const named = element("span", {}, "The adviser’s first plan is ", element("b", {}, best.notation));
  return [element("p", "note row spread beside", named, best.holds !== null && ourTag(best))];
}
