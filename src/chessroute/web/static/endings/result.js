// The words on a position: who wins, what the player's last move did, and the best line.

import { element, say } from "../shared/dom.js";
import { sentence } from "../shared/words.js";

/** Of a refutation, so many half-moves are written out. */
const REFUTATION_PLIES = 8;

/** What follows a move's name, given the option that it was. */
export function signOf(option) {
  return option?.spoils ? "?" : option?.is_only ? "!" : "";
}

/**
 * `result` has a `headline` and a `winner`, and may have a `line`. Without it there are `errorParts`, or it is
 * awaited. `played` is the option that the player last chose, if its worth is known, and `reply` the
 * opponent's move since.
 */
export function showResult(parts, { result, errorParts, played, reply, isSpoilt, side, task, isHidden }) {
  const { verdict, remark, line } = parts;
  const onPlayed = played && `${played.notation}${signOf(played)} ${played.remark}.`;
  const onReply = reply && sentence(`${reply.side} plays ${reply.san}`);
  const headline = result && `${result.headline}.`;
  const words = isSpoilt ? [onPlayed] : (errorParts ?? [headline ?? "Solving…"]);
  const isNews = verdict.textContent !== words[0];
  // A live region that is written again is read out again.
  if (errorParts || verdict.children.length || isNews) verdict.replaceChildren(...words);
  verdict.className = `verdict ${isSpoilt ? "bad" : errorParts ? "fair" : toneOf(result, side)}`;
  if (isSpoilt && isNews) verdict.scrollIntoView({ block: "nearest" });
  if (isSpoilt && errorParts) remark.replaceChildren(...errorParts);
  else remark.textContent = (isSpoilt ? [headline] : [onPlayed, onReply, task]).filter(Boolean).join(" ");
  remark.hidden = !remark.textContent;

  const moves = (isSpoilt || !isHidden) && result?.line;
  say(line, moves?.length && (isSpoilt ? "The refutation: " : "Best play: "));
  if (line.hidden) return;
  const shown = isSpoilt ? moves.slice(0, REFUTATION_PLIES) : moves;
  if (shown.length < moves.length) shown.push(`${shown.pop()} …`);
  line.append(...shown.flatMap((move) => [element("span", {}, move), " "]));
  if (result.fifty_moves) line.prepend("The fifty-move rule is ignored. ");
}

function toneOf(result, side) {
  if (!result) return "";
  if (!result.winner || side === "both") return "help";
  return result.winner === side ? "good" : "fair";
}
