// What the user presses, in order. A press that comes while the board waits for an answer is made after it.

/** A browser counts a mouse's clicks, but not always a finger's. A tap so soon and so near is a second. */
const DOUBLE_TAP = { milliseconds: 400, pixels: 30 };
const LIFTS = ["pointerup", "pointercancel"];

/** One view's queue. A `Channel` that is given it holds it for as long as a question is open. */
export class Presses {
  /** @type {(() => void)[]} */
  #waiting = [];
  #holds = 0;

  get isHeld() {
    return this.#holds > 0;
  }

  /**
   * Act now, or after the presses and the answers that come first. A press that is dropped never settles.
   * @param {() => unknown} action
   */
  add(action) {
    if (!this.isHeld && !this.#waiting.length) return Promise.resolve(action());
    // It is async so that a press that throws cannot strand those behind it.
    return new Promise((resolve) => this.#waiting.push(async () => resolve(action())));
  }

  /** @param {() => unknown} action */
  queued(action) {
    return () => this.add(action);
  }

  /** @param {Promise<unknown>} work */
  hold(work) {
    this.#holds++;
    // Not at once, since whoever awaits the work has yet to put its result on the board.
    const release = () =>
      setTimeout(() => {
        this.#holds--;
        while (!this.isHeld && this.#waiting.length) this.#waiting.shift()?.();
      });
    work.then(release, release);
  }

  /** Drop the presses that wait, when what they were meant for has gone. */
  clear() {
    this.#waiting = [];
  }
}

const pointer = {
  isOnBoard: false,
  isSecondTap: false,
  /** Whether the first half pressed a button that takes no second. */
  isSpent: false,
  firstTap: { timeStamp: -Infinity, clientX: 0, clientY: 0 },
};

/** Follow the pointer over the whole page, since a first tap may put another control under the second. */
export function watchPresses() {
  /** @param {PointerEvent} event */
  const land = (event) => {
    const { timeStamp, clientX, clientY } = pointer.firstTap;
    const target = /** @type {Element} */ (event.target);
    pointer.isOnBoard = event.button === 0 && Boolean(target.closest(".board"));
    pointer.isSecondTap =
      event.pointerType !== "mouse" &&
      event.timeStamp - timeStamp < DOUBLE_TAP.milliseconds &&
      Math.hypot(event.clientX - clientX, event.clientY - clientY) < DOUBLE_TAP.pixels;
    if (!pointer.isSecondTap) pointer.firstTap = event;
  };
  /** @param {MouseEvent} event */
  const drop = (event) => {
    if (event.detail === 0) return;
    pointer.isSpent &&= isSecondHalf(event);
    if (!pointer.isSpent) return;
    event.preventDefault();
    event.stopPropagation();
  };
  for (const type of /** @type {const} */ (["mousedown", "click"])) addEventListener(type, drop, true);
  addEventListener("pointerdown", land, { capture: true });
  for (const type of LIFTS) addEventListener(type, () => Object.assign(pointer, { isOnBoard: false }), true);
}

/**
 * A listener for clicks, which drops the second half of a double tap.
 * @param {(event: MouseEvent) => unknown} action
 * @returns {(event: MouseEvent) => void}
 */
export function onceATap(action) {
  return (event) => {
    if (isSecondHalf(event)) return;
    pointer.isSpent = event.detail > 0;
    action(event);
  };
}

/**
 * `detail` is the browser's own count of the clicks, and 0 for a key.
 * @param {MouseEvent} event
 */
function isSecondHalf({ detail }) {
  return detail === 2 || (detail > 0 && pointer.isSecondTap);
}

/**
 * Give each button the action of its name. The second half of a double tap is dropped, except within
 * `data-repeats`, which is for buttons that are meant to be pressed again and again.
 * @param {Record<string, HTMLElement>} buttons
 * @param {Record<string, () => unknown>} actions
 */
export function offerActions(buttons, actions) {
  for (const [name, action] of Object.entries(actions)) {
    const button = buttons[name];
    const press = () => button.ariaDisabled || action();
    button.addEventListener("click", button.closest("[data-repeats]") ? press : onceATap(press));
  }
}

/** It settles once no drag is under way on a board, so that an answer never changes the board under one. */
export async function dragEnded() {
  if (!pointer.isOnBoard) return;
  await new Promise((resolve) => {
    for (const type of LIFTS) addEventListener(type, resolve, { once: true });
  });
}
