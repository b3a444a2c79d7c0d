// How much work this machine does at once.

const MOST_GAMES = 14;
const ON_A_PHONE = 2;
const GAMES_FOR_A_GIGABYTE = 2;

const { deviceMemory = 8 } = /** @type {{ deviceMemory?: number }} */ (navigator);

/** A game for each core, as far as memory goes: on the static site, each has a Python and an engine. */
export const GAMES_AT_ONCE = Math.ceil(
  Math.min(
    navigator.hardwareConcurrency || 1,
    GAMES_FOR_A_GIGABYTE * deviceMemory,
    matchMedia("(pointer: coarse)").matches ? ON_A_PHONE : MOST_GAMES,
  ),
);
