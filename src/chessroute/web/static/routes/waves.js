// Breadth-first search, replayed: each wave is the squares that are first reached in so many moves.
// With costs it is Dijkstra's search, and a wave is the squares that cost just so much to reach.

import { HEAT_GRADIENT } from "../board/heat.js";
import { setIcon } from "../shared/dom.js";
import { grouped, plural } from "../shared/words.js";

const SLOWEST_WAVE = 900;
const FASTEST_WAVE = 50;
const WHOLE_SEARCH = 9000;

/** The wave is a number, or null for the finished search, which lies one place past the last wave. */
export class Waves {
  #parts;
  #onWave;
  #timer = null;
  #farthest = 0;
  #wave = null;

  constructor(parts, onWave) {
    this.#parts = parts;
    this.#onWave = onWave;
    parts.scale.style.background = HEAT_GRADIENT;
    parts.play.onclick = () => (this.#timer === null ? this.#play() : this.pause());
    parts.wave.oninput = () => {
      this.pause();
      this.#go(parts.wave.valueAsNumber);
    };
  }

  /** `moves` is the distance to the target, or null. */
  show(heat, wave, moves) {
    const { waves, farthest, span, areCosts } = heat;
    const parts = this.#parts;
    this.#farthest = farthest;
    this.#wave = wave;
    parts.wave.max = farthest + 1;
    parts.wave.value = wave ?? farthest + 1;
    parts.farthest.textContent = areCosts ? `cost ${grouped(farthest)}` : plural(farthest, "move");
    parts.scale.style.backgroundSize = `${(100 * span) / Math.max(farthest, 1)}%`;
    const words = areCosts ? costCaption(heat, wave, moves) : caption(waves, wave, moves);
    parts.caption.textContent = parts.wave.ariaValueText = words;
  }

  pause() {
    if (this.#timer === null) return;
    clearInterval(this.#timer);
    this.#timer = null;
    this.#label("play", "Play the search");
  }

  #play() {
    const interval = Math.max(FASTEST_WAVE, Math.min(SLOWEST_WAVE, WHOLE_SEARCH / (this.#farthest + 1)));
    const stride = Math.ceil(((this.#farthest + 1) * FASTEST_WAVE) / WHOLE_SEARCH);
    this.#timer = setInterval(() => this.#go(this.#wave + stride), interval);
    this.#label("pause", "Pause the search");
    this.#go(this.#wave ?? 0);
  }

  #go(wave) {
    if (wave > this.#farthest) this.pause();
    this.#onWave(wave > this.#farthest ? null : wave);
  }

  #label(icon, words) {
    setIcon(this.#parts.play, icon);
    this.#parts.play.ariaLabel = this.#parts.play.title = words;
  }
}

function costCaption({ cells, farthest }, wave, cost) {
  const seen = cells.reduce((sum, each) => sum + (each >= 0 && each <= (wave ?? farthest)), 0);
  const arrival = wave !== null && cost !== null && wave >= cost ? " The target is among them." : "";
  return `The search reaches ${plural(seen, "square")} for a cost of up to ${grouped(wave ?? farthest)}.${arrival}`;
}

function caption(waves, wave, moves) {
  const seen = waves.slice(0, (wave ?? Infinity) + 1).reduce((sum, squares) => sum + squares, 0);
  if (wave === null)
    return `The search reaches ${plural(seen, "square")} in ${plural(waves.length - 1, "wave")}.`;
  if (wave === 0) return "Wave 0 is the start alone. Each wave is the new squares one move from the last.";
  const arrival = wave === moves ? " It holds the target, so no route is shorter." : "";
  return `Wave ${grouped(wave)} adds ${plural(waves[wave], "square")}, making ${grouped(seen)}.${arrival}`;
}
