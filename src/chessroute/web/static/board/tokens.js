// What stands on the squares: marks, and men that slide to their new places.

import { element } from "../shared/dom.js";
import { sameSquare } from "../shared/squares.js";

/** However small the squares are, a man or a target is large enough to see and to pick up. */
export const LEAST_TOKEN = 26;
const SLIDE = { duration: 170, easing: "ease-out" };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export function place(token, [x, y], size) {
  Object.assign(token.style, {
    left: `${x - size / 2}px`,
    top: `${y - size / 2}px`,
    width: `${size}px`,
    height: `${size}px`,
  });
}

/** On small squares a token would hang over the edge of the stage, and be cut off. */
export function tokenCentre(camera, square) {
  const centre = camera.centreOf(square);
  const half = LEAST_TOKEN / 2;
  return camera.shows(centre) ? centre.map((at) => Math.max(half, Math.min(at, camera.side - half))) : centre;
}

export function drawMarks(layer, camera, marks) {
  const tokens = marks.map(({ square, kind, text }) => {
    const token = element("div", `mark ${kind}`, text);
    if (kind === "target") place(token, tokenCentre(camera, square), Math.max(camera.scale, LEAST_TOKEN));
    else place(token, camera.centreOf(square), camera.scale);
    return token;
  });
  layer.replaceChildren(...tokens);
}

export class Men {
  #layer;
  #drawn = [];

  constructor(layer) {
    this.#layer = layer;
  }

  /** `held` is the man in the user's hand: his square, and the point where he is. */
  draw(camera, men, held) {
    const spare = new Set(this.#drawn);
    const claim = (matches) => {
      const found = [...spare].find(matches);
      spare.delete(found);
      return found;
    };
    const stayers = men.map((man) =>
      claim((old) => old.art === man.art && sameSquare(old.square, man.square)),
    );
    this.#drawn = men.map((man, index) => {
      const old = stayers[index] ?? claim((each) => each.art === man.art);
      const image =
        old?.image ?? this.#layer.appendChild(element("img", { src: man.art, alt: "", className: "man" }));
      const isHeld = sameSquare(held?.square, man.square);
      const point = isHeld ? held.point : tokenCentre(camera, man.square);
      place(image, point, Math.max(camera.scale, LEAST_TOKEN));
      image.classList.toggle("held", isHeld);
      if (old && !stayers[index] && !isHeld && !stillness.matches) {
        image.animate(
          { translate: [`${old.point[0] - point[0]}px ${old.point[1] - point[1]}px`, "0 0"] },
          SLIDE,
        );
      }
      return { ...man, image, point };
    });
    for (const { image } of spare) image.remove();
  }
}
