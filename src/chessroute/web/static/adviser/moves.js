// The list of a game's moves, with its comments and the user's own line.

import { element, setIcon } from "../shared/dom.js";

const SIGNS = { blunder: "??", mistake: "?", inaccuracy: "?!", "missed plan": "?!", "good plan": "!" };

/** The sign that a review puts after a move of this kind. */
export function signOf(kind) {
  return SIGNS[kind] ?? "";
}

/** The actions are `go(line)` and `removeOwn()`. Only the current move is a stop for the Tab key. */
export function showMoves(list, line, moments, { go, removeOwn }) {
  const hadFocus = list.contains(document.activeElement);
  const button = (frame, destination) =>
    element(
      "button",
      {
        ariaCurrent: frame === line.frame ? "step" : null,
        tabIndex: frame === line.frame ? 0 : -1,
        onclick: () => go(destination()),
      },
      ...moveParts(frame, moments.find((moment) => moment.frame === frame)?.kind),
    );
  const ownLine = () => {
    const moves = line.own.flatMap((frame, index) => {
      const number = frame.side === "white" ? `${frame.number}.` : index ? "" : `${frame.number}…`;
      return [number, button(frame, () => line.inOwn(line.fork + index + 1))];
    });
    const name = "Remove my moves";
    const remove = element("button", {
      className: "remove",
      ariaLabel: name,
      title: name,
      onclick: removeOwn,
    });
    setIcon(remove, "close");
    return element("div", { className: "aside own" }, remove, ...moves);
  };

  const cells = [];
  let isMidRow = false;
  line.inGame(0).frames.forEach((frame, ply) => {
    if (ply) {
      const isWhite = frame.side === "white";
      if (!isMidRow) cells.push(element("span", { className: "number" }, frame.number));
      if (!isMidRow && !isWhite) cells.push(element("span", { className: "gap" }, "…"));
      cells.push(button(frame, () => line.inGame(ply)));
      isMidRow = isWhite;
    }
    const asides = [
      frame.comment && element("p", { className: "aside", dir: "auto" }, frame.comment),
      !line.carriesOn && ply === line.fork + 1 && ownLine(),
    ].filter(Boolean);
    cells.push(...asides);
    isMidRow &&= !asides.length;
  });
  if (line.frames.length === 1)
    cells.push(element("p", { className: "aside" }, "Drag a piece to play a move."));
  list.replaceChildren(...cells);
  revealCurrent(list);
  if (hadFocus) list.querySelector("[aria-current]")?.focus({ preventScroll: true });
}

/** The game's own signs are part of its move. The review's stands apart, in colour. */
function moveParts({ san, signs = "" }, kind) {
  const className = `lapse ${kind?.replace(" ", "-")}${signs ? " second" : ""}`;
  return [san + signs, kind && element("span", { className, title: `Review: ${kind}` }, signOf(kind))];
}

/** Only the list scrolls: on a phone, the page must stay on the board. */
export function revealCurrent(list) {
  const current = list.querySelector("[aria-current]");
  list.scrollTop = current ? current.offsetTop - (list.clientHeight - current.offsetHeight) / 2 : 0;
}
