// Squares are [x, y], from 0. Their names are spelt as the library spells them.

const ALPHABET = 26;
const LETTERED_FILES = ALPHABET * (ALPHABET + 1);

export function fileLetters(x) {
  const higher = Math.floor(x / ALPHABET);
  return (higher ? fileLetters(higher - 1) : "") + String.fromCharCode(97 + (x % ALPHABET));
}

/** On a board with files past zz, every square is named by numbers, which count from 0. */
export function hasLetters(width) {
  return width <= LETTERED_FILES;
}

/** @param {number[]} square */
export function squareName([x, y], width = 0) {
  return hasLetters(Math.max(width, x + 1)) ? `${fileLetters(x)}${y + 1}` : `${x},${y}`;
}

export function sameSquare(first, second) {
  return Boolean(first && second) && first[0] === second[0] && first[1] === second[1];
}

/** The square of a name such as e4 or 4,3, or null. */
export function squareNamed(name) {
  const [, letters, rank, x, y] = /^(?:([a-z]+)([1-9]\d*)|(\d+),(\d+))$/.exec(name.toLowerCase()) ?? [];
  if (!letters) return x ? [Number(x), Number(y)] : null;
  const file = [...letters].reduce((sum, letter) => sum * ALPHABET + letter.charCodeAt(0) - 96, 0);
  return [file - 1, Number(rank) - 1];
}
