// The fields that put the question: the piece, the board and the two ends.

import { addOptions, element, enable, onPress, radios } from "../shared/dom.js";
import { Channel } from "../shared/server.js";
import { plural } from "../shared/words.js";
import { EXAMPLES } from "./examples.js";

const ORTHODOX = ["king", "queen", "rook", "bishop", "knight", "pawn"];
const TYPING_PAUSE = 250;

/** The actions are `change(fields)`, `resize(size)` and `reset(fields)`. It returns what fills the form in. */
export function makeForm(parts, pieces, actions) {
  for (const piece of ORTHODOX) {
    const input = element("input", {
      type: "radio",
      name: "piece",
      value: piece,
      ariaLabel: piece,
      title: piece,
    });
    parts.orthodox.append(
      element("label", {}, input, element("img", { src: `/men/white-${piece}.svg`, alt: "" })),
    );
  }
  addOptions(parts.fairies, pieces.filter((piece) => !ORTHODOX.includes(piece)).sort());
  addOptions(parts.examples, Object.keys(EXAMPLES));

  const checkPiece = radios(parts.orthodox, (piece) => actions.change({ piece }));
  const checkSize = radios(parts.sizes, actions.resize);
  parts.fairies.onchange = () => parts.fairies.value && actions.change({ piece: parts.fairies.value });
  parts.examples.onchange = () => parts.examples.value && actions.reset(EXAMPLES[parts.examples.value]);
  parts.corners.onchange = () => actions.change({ corners: parts.corners.checked ? "1" : "" });
  // A size that is half typed would crop the walls, so it waits for Enter.
  parts.size.onchange = () => actions.resize(parts.size.value);
  for (const key of ["piece", "start", "target"])
    onTyping(parts[key], (text) => actions.change({ [key]: text }));
  onPress(parts.clear, () => actions.change({ walls: "" }));
  const showMoves = movesDiagram(parts);

  return (state) => {
    const texts = { piece: state.piece, size: state.board, start: state.start, target: state.target };
    for (const [key, text] of Object.entries(texts))
      if (parts[key].value.trim() !== text) parts[key].value = text;
    parts.start.closest(".ends").classList.toggle(
      "long",
      Object.values(texts)
        .slice(1)
        .some((text) => text.length > 7),
    );
    checkPiece(state.piece);
    checkSize(state.board);
    parts.fairies.value = pieces.includes(state.piece) && !ORTHODOX.includes(state.piece) ? state.piece : "";
    parts.corners.checked = Boolean(state.corners);
    parts.wallCount.textContent = state.walls ? plural(state.walls.split(" ").length, "wall") : "No walls";
    enable(parts.clear, Boolean(state.walls));
    showMoves(state.piece);
  };
}

function onTyping(input, action) {
  let timer = null;
  const send = () => {
    if (timer !== null) action(input.value.trim());
    clearTimeout(timer);
    timer = null;
  };
  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(send, TYPING_PAUSE);
  });
  input.addEventListener("change", send);
}

function movesDiagram({ diagram, betza }) {
  const channel = new Channel();
  let shown = null;
  return async (piece) => {
    if (piece === shown) return;
    shown = piece;
    // The route's own answer says what is wrong with a piece.
    const moves = await channel.ask("piece", { piece }).catch(() => null);
    diagram.classList.toggle("stale", !moves);
    if (!moves) return;
    const cells = moves.marks.map((mark) =>
      mark === "man"
        ? element("i", {}, element("img", { src: moves.man.art, alt: "" }))
        : element("i", { className: mark }),
    );
    diagram.replaceChildren(...cells);
    diagram.style.setProperty("--side", moves.side);
    diagram.ariaLabel = `The moves of the ${moves.name}`;
    const captures = moves.marks.includes("unsafe") ? " Rings are captures only." : "";
    betza.textContent = `Betza ${moves.betza}. Try BN, fW, R3 or leaper:2,5.${captures}`;
  };
}
