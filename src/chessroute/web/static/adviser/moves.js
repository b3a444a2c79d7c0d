// The list of a game's moves, with its comments and the user's own line.

import { MoveList } from "../play/move-list.js";
import { element, setIcon } from "../shared/dom.js";

/** The sign that a review puts after a move of each kind, and its colour. */
export const LAPSES = {
  blunder: { sign: "??", mood: "bad" },
  mistake: { sign: "?", mood: "fair" },
  inaccuracy: { sign: "?!", mood: "help" },
  "missed plan": { sign: "?!", mood: "help" },
  "good plan": { sign: "!", mood: "good" },
};

/** The actions are `go(line)` and `removeOwn()`. */
export function gameList(holder, { go, removeOwn }) {
  let line = null;
  const strip = element("div", "strip");
  const game = new MoveList(holder, (ply) => go(line.inGame(ply)));
  const own = new MoveList(strip, (ply) => go(line.inOwn(line.fork + ply)));
  const name = "Remove my moves";
  const remove = element("button", { className: "quiet small", ariaLabel: name, title: name, onclick: removeOwn });
  setIcon(remove, "close");
  const ownLine = element("div", "aside own", strip, remove);
  const remark = (text) => text && element("p", { className: "aside", dir: "auto" }, text);
  new ResizeObserver(() => game.reveal()).observe(holder);

  return (shown, moments) => {
    line = shown;
    const hadFocus = holder.contains(document.activeElement);
    const entryOf = (frame) => signed(frame, moments.find((moment) => moment.frame === frame)?.kind);
    const { frames } = line.inGame(0);
    const entries = frames.map((frame, ply) => {
      const asides = [
        remark(frame.comment),
        remark(frames.length === 1 && "Drag a piece to play a move."),
        !line.carriesOn && ply === line.fork + 1 && ownLine,
      ];
      return { ...entryOf(frame), asides: asides.filter(Boolean) };
    });
    game.show(entries, frames.indexOf(line.frame));
    own.show([{}, ...line.own.map(entryOf)], line.own.indexOf(line.frame) + 1);
    game.reveal();
    if (hadFocus) holder.querySelector("[aria-current]")?.focus({ preventScroll: true });
  };
}

/** The game's own signs are part of its move. The review's stands apart, in colour. */
function signed({ san, number, side, signs = "" }, kind) {
  const className = `lapse ${LAPSES[kind]?.mood}${signs ? " second" : ""}`;
  const sign = kind && element("span", { className, title: `Review: ${kind}` }, LAPSES[kind].sign);
  return { san: san + signs, number, side, sign };
}
