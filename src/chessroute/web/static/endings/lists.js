// The two lists of moves: those that can be played, by their worth, and those that have been.

import { element } from "../shared/dom.js";

/** The actions are `play(code)`, and `point(option)`, which gets null when the pointer leaves. */
export function showWorths(list, options, { play, point }) {
  const button = (option) =>
    element(
      "button",
      {
        onclick: () => play(option.code),
        onpointerenter: () => point(option),
        onpointerleave: () => point(null),
        onfocus: () => point(option),
        onblur: () => point(null),
      },
      option.notation + (option.is_only ? "!" : ""),
    );
  const rows = [...Map.groupBy(options, (option) => option.label)].flatMap(([label, group]) => [
    element("dt", { className: group[0].outcome }, label),
    element("dd", {}, ...group.map(button)),
  ]);
  const hadFocus = list.contains(document.activeElement);
  list.replaceChildren(...rows);
  if (hadFocus) list.focus({ preventScroll: true });
}

/** `signOf(ply)` is what follows the move that led to that ply. Only the current move is a stop for Tab. */
export function showRecord(list, { record, ply: current }, { signOf, go }) {
  const cells = record.flatMap(({ notation, color, number }, index) => {
    const ply = index + 1;
    const isCurrent = ply === current;
    return [
      ...(color === "white" || !index ? [element("span", { className: "number" }, number)] : []),
      ...(color === "black" && !index ? [element("span", { className: "gap" }, "…")] : []),
      element(
        "button",
        { ariaCurrent: isCurrent ? "step" : null, tabIndex: isCurrent ? 0 : -1, onclick: () => go(ply) },
        notation + signOf(ply),
      ),
    ];
  });
  const hadFocus = list.contains(document.activeElement);
  list.replaceChildren(...cells);
  // Only the list scrolls: on a phone, the page must stay on the board.
  const button = list.querySelector("[aria-current]");
  list.scrollTop = button ? button.offsetTop - (list.clientHeight - button.offsetHeight) / 2 : 0;
  if (hadFocus) button?.focus({ preventScroll: true });
}
