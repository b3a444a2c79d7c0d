// A text field that both the user and the page write in. The page never overwrites what is being edited.

/**
 * @typedef {object} Sending When the text goes to the view, besides at Enter and at `send()`.
 * @property {number} [pause] After so long a pause in the typing.
 * @property {(text: string) => boolean} [isWhole] For a box of several lines: whether Enter sends this text.
 */

/** A field of one line is also sent when the user turns to something else. */
export class Field {
  #input;
  #take;
  /** What the page would have it say. */
  #wanted = "";
  /** Whether its text is the user's, and has not been accepted. */
  #isTyped = false;
  #isUnsent = false;
  /** Whether the user has come to it, and so may be about to type. */
  #isEntered = false;
  /** Whether some of this spell of typing has been sent already. */
  #isBegun = false;

  /**
   * @param {HTMLInputElement} input
   * @param {(text: string, isFirst: boolean) => unknown} take It calls `accept` if the text is good.
   * @param {Sending} sending
   */
  constructor(input, take, { pause, isWhole = () => true } = {}) {
    this.#input = input;
    this.#take = take;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;
    input.addEventListener("input", () => {
      this.#isTyped = this.#isUnsent = true;
      input.dataset.typing = "";
      clearTimeout(timer);
      if (pause) timer = setTimeout(() => this.#isUnsent && this.send(), pause);
    });
    input.addEventListener("keydown", (event) => {
      const isAsked = event.ctrlKey || event.metaKey || (!event.shiftKey && isWhole(input.value));
      if (event.key !== "Enter" || event.isComposing || !isAsked) return;
      event.preventDefault();
      if (this.#isBox) this.send();
      else this.#finish();
    });
    for (const type of ["focus", "pointerdown"]) input.addEventListener(type, () => this.#enter(true));
    input.addEventListener("blur", () => this.#enter(false));
    if (this.#isBox) {
      // A text that the page wrote or refused is a whole, and another whole is not meant to join it.
      const hasSelection = () => input.selectionStart !== input.selectionEnd;
      input.addEventListener("paste", () => this.#isUnsent || hasSelection() || input.select());
    } else {
      input.addEventListener("change", () => this.#finish());
      // On some phones, a tap on a button leaves the focus in the field.
      addEventListener("pointerdown", ({ target }) => target === input || this.#finish(), true);
    }
  }

  get text() {
    return this.#input.value;
  }

  /** Whether it holds a text of the user's that the page has not taken. */
  get isPending() {
    return this.#isTyped && this.text.trim() !== "" && this.text !== this.#wanted;
  }

  /**
   * Show the page's text, now or once the user is done with the field.
   * @param {string} text
   */
  write(text) {
    this.#wanted = text;
    if (!this.#isTyped && !this.#isEntered && this.text.trim() !== text) this.#input.value = text;
  }

  send() {
    const isFirst = !this.#isBegun;
    [this.#isUnsent, this.#isBegun] = [false, true];
    if (!this.#isBox) delete this.#input.dataset.typing;
    this.#take(this.#isBox ? this.text : this.text.trim(), isFirst);
  }

  /**
   * The text has been taken, so the page may write here again, unless the user has typed on since.
   * With no text, whatever is there is given up.
   */
  accept(text = this.text) {
    if (text.trim() !== this.text.trim()) return;
    this.#isTyped = this.#isUnsent = this.#isEntered = false;
    this.#wanted = this.text;
    delete this.#input.dataset.typing;
  }

  /**
   * Put a text that could not be read here, to be corrected, unless another is being typed.
   * @param {string} text
   */
  offer(text) {
    if (this.#isUnsent && this.text) return;
    this.#input.value = text;
    this.#isTyped = true;
  }

  get #isBox() {
    return this.#input.localName === "textarea";
  }

  #finish() {
    if (this.#isUnsent) this.send();
    this.#isBegun = false;
  }

  /** @param {boolean} isEntered */
  #enter(isEntered) {
    this.#isEntered = isEntered;
    if (isEntered) return;
    this.#isTyped &&= this.text !== "" || !this.#isBox;
    this.write(this.#wanted);
  }
}
