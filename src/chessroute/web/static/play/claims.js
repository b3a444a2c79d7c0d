// Sentences about a position. Pointing at one lights its squares, and a press brings out its line.

/** @import { Frame, Square } from "./position.js" */
/** @import { Variations } from "./variations.js" */

import { element } from "../shared/dom.js";
import { marked } from "./position.js";

/**
 * @typedef {object} Claim
 * @property {string} text
 * @property {Square[]} squares
 * @property {Frame[]} frames The position of which it is said, and that after each step of its line.
 */

export class Claims {
  #variations;
  #draw;
  /** @type {{ claim: Claim, sentence: HTMLElement } | null} */
  #pointed = null;
  /** @type {{ claim: Claim, sentence: HTMLElement, strip?: HTMLElement | null } | null} */
  #chosen = null;

  /**
   * @param {() => void} draw
   * @param {Variations} [variations] Without them, no line is offered.
   */
  constructor(draw, variations) {
    this.#variations = variations;
    this.#draw = draw;
    // Its squares would mislead beside another plan, or another line.
    addEventListener("click", ({ target }) => this.#isOfAnother(target) && this.release(), true);
  }

  /** The squares of the sentence under the pointer, or else of the one that was pressed, while it is shown. */
  get marks() {
    const lit = [this.#pointed, this.#chosen].find((each) => each?.sentence.isConnected);
    return marked(lit?.claim.squares ?? [], "claimed");
  }

  /** @param {EventTarget | null} target */
  #isOfAnother(target) {
    const pressed = /** @type {Element} */ (target).closest(".claim, .variation, .plan, .scheme");
    return this.#chosen && pressed && pressed !== this.#chosen.sentence && pressed !== this.#chosen.strip;
  }

  /** Light no sentence, and put away the line of the one that was pressed. */
  release() {
    this.#chosen?.strip?.remove();
    if (this.#chosen) this.#chosen.sentence.ariaPressed = "false";
    this.#pointed?.sentence.classList.remove("pointed");
    this.#chosen = this.#pointed = null;
  }

  /**
   * The sentences of a paragraph, with spaces between them.
   * @param {Claim[]} claims
   * @param {Frame[]} beside A line that stands by them already. One that adds no move to it is not offered.
   */
  sentences(claims, beside = []) {
    const isNew = (/** @type {Frame} */ { uci }) => uci && !beside.some((frame) => frame.uci === uci);
    const offered = claims.map((claim) => (claim.frames.some(isNew) ? claim : { ...claim, frames: [] }));
    return offered.flatMap((claim) => [" ", this.#sentence(claim)]).slice(1);
  }

  /** @param {Claim} claim */
  #sentence(claim) {
    if (!claim.squares.length && claim.frames.length < 2) return claim.text;
    const about = { className: "claim", role: "button", tabIndex: 0, ariaPressed: "false" };
    /** @type {HTMLElement} */
    const sentence = element("span", about, claim.text);
    // A mouse also enters a sentence that appears under it, and that is not pointing.
    sentence.onpointermove = () => this.#point({ claim, sentence });
    sentence.onpointerleave = () => this.#point(null);
    sentence.onfocus = () => sentence.matches(":focus-visible") && this.#point({ claim, sentence });
    sentence.onblur = () => this.#point(null);
    sentence.onclick = () => this.#toggle(claim, sentence);
    sentence.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      sentence.click();
    };
    return sentence;
  }

  /** @param {{ claim: Claim, sentence: HTMLElement } | null} pointed */
  #point(pointed) {
    if (pointed?.sentence === this.#pointed?.sentence) return;
    this.#pointed?.sentence.classList.remove("pointed");
    pointed?.sentence.classList.add("pointed");
    this.#pointed = pointed;
    this.#draw();
  }

  /**
   * @param {Claim} claim
   * @param {HTMLElement} sentence
   */
  #toggle(claim, sentence) {
    const wasChosen = this.#chosen?.sentence === sentence;
    this.release();
    this.#variations?.leave();
    if (!wasChosen) {
      const strip =
        claim.frames.length > 1 ? this.#variations?.bothSides("Show", claim.frames, "tone-0") : null;
      strip?.classList.add("of-claim");
      if (strip) sentence.closest("p")?.after(strip);
      sentence.ariaPressed = "true";
      this.#chosen = { claim, sentence, strip };
    }
    this.#draw();
  }
}
