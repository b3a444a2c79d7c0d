// The list of a game's moves, with its comments and the user's own line.

import { element } from "../shared/dom.js";

export const SIGNS = { blunder: "??", mistake: "?", "missed plan": "?!" };

/** `go` takes the line that a click leads to. Only the current move is a stop for the Tab key. */
export function showMoves(list, line, moments, go) {
  const hadFocus = list.contains(document.activeElement);
  const button = (frame, isCurrent, destination, kind) =>
    element(
      "button",
      {
        ariaCurrent: isCurrent ? "step" : null,
        tabIndex: isCurrent ? 0 : -1,
        onclick: () => go(destination()),
      },
      frame.san,
      kind && element("span", { className: `lapse ${kind.replace(" ", "-")}` }, SIGNS[kind]),
    );
  const ownLine = () => {
    const moves = line.own.flatMap((frame, index) => {
      const ply = line.fork + index + 1;
      const number = frame.side === "white" ? `${frame.number}.` : index ? "" : `${frame.number}…`;
      return [number, button(frame, ply === line.ply, () => line.at(ply))];
    });
    return element("div", { className: "aside own" }, ...moves);
  };

  const carriesOn = line.fork === line.game.frames.length - 1;
  const cells = [];
  let isMidRow = false;
  (carriesOn ? line.frames : line.game.frames).forEach((frame, ply) => {
    if (ply) {
      const isWhite = frame.side === "white";
      if (!isMidRow) cells.push(element("span", { className: "number" }, frame.number));
      if (!isMidRow && !isWhite) cells.push(element("span", { className: "gap" }, "…"));
      const isCurrent = ply === line.ply && (carriesOn || line.isInGame);
      const kind = moments.find((moment) => moment.ply === ply - 1)?.kind;
      cells.push(button(frame, isCurrent, () => (carriesOn ? line.at(ply) : line.inGame(ply)), kind));
      isMidRow = isWhite;
    }
    const asides = [
      frame.comment && element("p", { className: "aside", dir: "auto" }, frame.comment),
      !carriesOn && ply === line.fork + 1 && ownLine(),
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

/** Only the list scrolls: on a phone, the page must stay on the board. */
export function revealCurrent(list) {
  const current = list.querySelector("[aria-current]");
  list.scrollTop = current ? current.offsetTop - (list.clientHeight - current.offsetHeight) / 2 : 0;
}
