// Which deck a card goes to, so that none is there twice.

/** @import { Store } from "./store.js" */

/** @typedef {{ deck: string, added: number, place: number, card: { id: string } }} Entry */

/** @param {{ added: number }} entry */
export function isStarter({ added }) {
  return !added;
}

/**
 * @param {string} first
 * @param {string} second
 */
export function isSameName(first, second) {
  return first.localeCompare(second, "en", { sensitivity: "accent" }) === 0;
}

/**
 * The names of the decks, in order.
 * @param {Store} store
 * @returns {string[]}
 */
export function decksIn(store) {
  return [...new Set([...store.all("cards"), ...store.all("games")].map(({ deck }) => deck))].sort();
}

/**
 * The name as one of these decks spells it, whatever its case, or else as it is.
 * @param {string[]} decks
 * @param {string} name
 */
export function deckNamed(decks, name) {
  return decks.includes(name) ? name : (decks.find((deck) => isSameName(deck, name)) ?? name);
}

/**
 * Store those of a file's cards that no deck has. It returns their `count`, and the `deck` to show: theirs,
 * or else the one that had them all, or else "".
 * @param {Store} store
 * @param {string} name
 * @param {{ id: string }[]} cards
 */
export function addCards(store, name, cards, added = Date.now()) {
  const deck = deckNamed(decksIn(store), name);
  const homes = new Map(store.all("cards").map((/** @type {Entry} */ entry) => [entry.card.id, entry.deck]));
  const fresh = cards
    .map((card, place) => ({ deck, added, place, card }))
    .filter(({ card }) => !homes.has(card.id));
  store.put({ cards: fresh });
  const decks = new Set(cards.map(({ id }) => homes.get(id) ?? deck));
  return { count: fresh.length, deck: fresh.length ? deck : decks.size === 1 ? [...decks][0] : "" };
}
