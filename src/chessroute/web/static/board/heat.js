// The colours of distances, from pale and near to deep and far. Lightness falls steadily, for any eyes.

const STOPS = [
  [255, 246, 196],
  [203, 233, 178],
  [128, 204, 187],
  [72, 170, 196],
  [58, 122, 184],
  [66, 80, 156],
];

/** A short search keeps to the pale end of the colours. */
const LEAST_SPAN = 6;

export const HEAT_GRADIENT = `linear-gradient(to right, ${STOPS.map((stop) => `rgb(${stop})`)})`;

export function heatColour(share) {
  const position = share * (STOPS.length - 1);
  const index = Math.min(Math.floor(position), STOPS.length - 2);
  return STOPS[index].map((near, part) => near + (STOPS[index + 1][part] - near) * (position - index));
}

/**
 * `cells` holds the distances rank by rank, with -1 for none. `waves[n]` squares are n moves away.
 * If the distances `areCosts`, there are no waves.
 */
export function heatOf(cells, areCosts = false) {
  if (areCosts) {
    const farthest = cells.reduce((most, cost) => Math.max(most, cost), 0);
    return { cells, areCosts, farthest, span: Math.max(farthest, LEAST_SPAN) };
  }
  const waves = [];
  for (let at = 0; at < cells.length; at++) {
    while (waves.length <= cells[at]) waves.push(0);
    if (cells[at] >= 0) waves[cells[at]]++;
  }
  const farthest = waves.length - 1;
  return { cells, waves, farthest, span: Math.max(farthest, LEAST_SPAN) };
}
