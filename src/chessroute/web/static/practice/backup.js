// All that the store holds, with Training's results, as one file.

import { addResults, helped, isKey, isResult, noteHelp, results } from "../shared/results.js";
import { plural } from "../shared/words.js";
import { deckNamed, decksIn, isStarter, withNotesOf } from "./cards.js";
import { starterRemoved } from "./record.js";
import { TABLES } from "./store.js";

const FORMAT = "chessroute practice";
const VERSION = 2;
/** Version 1 lacks the last two lists, which are Training's. */
const LISTS = { ...TABLES, results: { isSound: isResult }, helped: { isSound: isKey } };

export function hasProgress(store) {
  return store.all("trials").length + store.all("games").length > 0 || !store.all("cards").every(isStarter);
}

export function backupOf(store) {
  const tables = Object.keys(TABLES).map((table) => [table, store.all(table)]);
  const lists = { ...Object.fromEntries(tables), results: results.read(), helped: helped.read() };
  const text = JSON.stringify({ format: FORMAT, version: VERSION, ...lists });
  return new Blob([text, "\n"], { type: "application/json" });
}

/** What the file holds if it is a backup, and otherwise null. One that is not wholly sound is an error. */
export async function backupIn(file) {
  const head = await file.slice(0, 200).text();
  if (!/^\s*\{\s*"/.test(head)) return null;
  let backup = null;
  try {
    backup = JSON.parse(await file.text());
  } catch {
    if (head.includes(`"${FORMAT}"`)) throw new Error("This file of progress is damaged or cut short.");
  }
  if (backup?.format !== FORMAT) return null;
  if (backup.version === 1) backup = { ...backup, version: 2, results: [], helped: [] };
  if (backup.version !== VERSION)
    throw new Error(`This progress has format version ${backup.version}; this chessroute reads up to ${VERSION}.`);
  for (const [table, { isSound }] of Object.entries(LISTS)) {
    if (!Array.isArray(backup[table])) throw new Error(`This file of progress has no list of ${table}.`);
    const place = backup[table].findIndex((record) => !record || !isSound(record));
    if (place >= 0)
      throw new Error(`Entry ${place + 1} of this file’s ${table} is damaged. Nothing was added.`);
  }
  return backup;
}

/** Add what the store lacks, and say what that was. Nothing is lost, so two devices can swap their files. */
export function restore(store, backup) {
  // The starter deck comes unasked. In a browser that has nothing else, the file says whether it is wanted.
  const own = store.all("cards");
  const isUnused = !starterRemoved.read() && !hasProgress(store);
  const filed = new Set(backup.cards.map(({ card }) => card.id));
  if (isUnused) store.remove({ cards: own.filter(({ card }) => !filed.has(card.id)) });
  // Another release's starter deck may have other cards, and their results need them.
  const takesStarter = isUnused || (!starterRemoved.read() && own.some(isStarter));

  const decks = decksIn(store);
  const inOwnDeck = (record) => ({ ...record, deck: deckNamed(decks, record.deck) });
  const lacking = (table, records) => records.filter((record) => !store.find(table, record));
  const isAhead = (game) => game.state !== "waiting" && store.find("games", game)?.state === "waiting";
  const filedGames = backup.games.map(inOwnDeck);
  const lists = {
    cards: lacking("cards", backup.cards.filter((entry) => takesStarter || !isStarter(entry)).map(inOwnDeck)),
    trials: lacking("trials", backup.trials),
    games: [...lacking("games", filedGames), ...filedGames.filter(isAhead)],
  };
  store.put(lists);
  const noted = withNotesOf(backup.cards.map(({ card }) => card), store);
  if (noted.length) store.put({ cards: noted });
  const [cards, trials, games] = Object.values(lists).map(({ length }) => length);
  const puzzles = addResults(backup.results);
  if (backup.helped.length) noteHelp(backup.helped);
  const counts = `${plural(cards, "card")}, ${plural(trials, "result")} and ${plural(games, "game")}`;
  const news = [
    cards + trials + games && `Added ${counts}.`,
    noted.length && `Added ${plural(noted.length, "note")}.`,
    puzzles && `Added ${plural(puzzles, "result")} to Training.`,
  ];
  return news.filter(Boolean).join(" ") || "All of that is here already.";
}
