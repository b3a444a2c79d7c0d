// Squares are [x, y], from 0. Their names are spelt as the library spells them.

const ALPHABET = 26;
const LETTERED_FILES = ALPHABET * (ALPHABET + 1);

export function fileLetters(x) {
  const higher = Math.floor(x / ALPHABET);
  return (higher ? fileLetters(higher - 1) : "") + String.fromCharCode(97 + (x % ALPHABET));
}

export function hasLetters(x) {
  return x < LETTERED_FILES;
}

export function squareName([x, y]) {
  return hasLetters(x) ? `${fileLetters(x)}${y + 1}` : `${x},${y}`;
}

export function sameSquare(first, second) {
  return Boolean(first && second) && first[0] === second[0] && first[1] === second[1];
}

/** For a board of at most 26 files. */
export function squareNamed(name) {
  return [name.charCodeAt(0) - 97, Number(name.slice(1)) - 1];
}
