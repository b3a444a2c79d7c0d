// Which deck a card goes to, so that none is there twice.

/** @import { Store } from "./store.js" */

/**
 * @typedef {object} Card
 * @property {string} id
 * @property {string} [players]
 * @property {number} [game]
 * @property {number} [move]
 * @property {string} [task]
 * @property {string | null} [cause]
 * @property {string} [note] A coach's.
 */

/** @typedef {{ deck: string, added: number, place: number, card: Card, ticked?: boolean }} Entry */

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
 * The stored cards for which these bring a new note, with that note under any that they have.
 * @param {Card[]} cards
 * @param {Store} store
 * @returns {Entry[]}
 */
export function withNotesOf(cards, store) {
  const notes = new Map(cards.map(({ id, note }) => [id, String(note ?? "")]));
  return store.all("cards").flatMap((/** @type {Entry} */ entry) => {
    const [old, note] = [String(entry.card.note ?? ""), notes.get(entry.card.id) ?? ""];
    if (old.includes(note)) return [];
    return [{ ...entry, card: { ...entry.card, note: note.includes(old) ? note : `${old}\n${note}` } }];
  });
}

/**
 * Store those of a file's cards that no deck has. It returns their `count`, and the `deck` to show: theirs,
 * or else the one that had them all, or else "".
 * @param {Store} store
 * @param {string} name
 * @param {Card[]} cards
 */
export function addCards(store, name, cards, added = Date.now()) {
  const deck = deckNamed(decksIn(store), name);
  const homes = new Map(store.all("cards").map((/** @type {Entry} */ entry) => [entry.card.id, entry.deck]));
  const fresh = cards
    .map((card, place) => ({ deck, added, place, card }))
    .filter(({ card }) => !homes.has(card.id));
  store.put({ cards: [...fresh, ...withNotesOf(cards, store)] });
  const decks = new Set(cards.map(({ id }) => homes.get(id) ?? deck));
  return { count: fresh.length, deck: fresh.length ? deck : decks.size === 1 ? [...decks][0] : "" };
}
