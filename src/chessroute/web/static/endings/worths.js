// The moves that can be played, by their worth.

import { onceATap } from "../play/presses.js";
import { element } from "../shared/dom.js";

/** @typedef {{ code: string, notation: string, label: string, outcome: string, is_only?: boolean }} Option */

/** @type {Record<string, string>} */
const MOODS = { win: "good", loss: "bad" };
/** @type {Record<string, number>} The list is one stop for the Tab key, and these keys go along it. */
const STEPS = { ArrowUp: -1, ArrowDown: 1 };

/**
 * @param {HTMLElement} list
 * @param {Option[]} options
 * @param {{ play: (code: string) => void, point: (option: Option | null) => void }} actions
 */
export function showWorths(list, options, { play, point }) {
  /** @type {HTMLElement[]} */
  const buttons = [];
  /** @param {Option} option */
  const button = (option) => {
    const place = buttons.length;
    const [enter, leave] = [() => point(option), () => point(null)];
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      if (!(event.key in STEPS)) return;
      event.preventDefault();
      buttons[place + STEPS[event.key]]?.focus();
    };
    const pointing = { onpointerenter: enter, onpointerleave: leave, onfocus: enter, onblur: leave };
    const properties = {
      ...pointing,
      tabIndex: place ? -1 : 0,
      onclick: onceATap(() => play(option.code)),
      onkeydown,
    };
    buttons.push(element("button", properties, option.notation + (option.is_only ? "!" : "")));
    return buttons[place];
  };
  const rows = [...Map.groupBy(options, (option) => option.label)].flatMap(([label, group]) => [
    element("dt", MOODS[group[0].outcome] ?? "note", label),
    element("dd", {}, ...group.map(button)),
  ]);
  const hadFocus = list.contains(document.activeElement);
  list.replaceChildren(...rows);
  if (hadFocus) list.focus({ preventScroll: true });
}
