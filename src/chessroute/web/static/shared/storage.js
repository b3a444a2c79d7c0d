// What the browser keeps: one record, whose parts belong to the views.
// A change is made to the record as it is stored at that moment, so that two tabs never undo each other.

const KEY = "chessroute";

/** Entry n takes a record from version n + 1 to the next. A new part needs none; a changed shape does. */
const MIGRATIONS = [
  // A page of version 1 knows nothing of help, and must not add results to a record that does.
  (record) => ({ ...record, helped: [], clocks: [] }),
  // A fairy piece's letter did not tell it from others, so its puzzles' keys gain its name. Only results have that.
  (record) => ({ ...record, results: Array.isArray(record.results) ? record.results.map(withPiece) : [] }),
];
const VERSION = MIGRATIONS.length + 1;

function withPiece(result) {
  const isFairy = /^(route|stars) {2}\S*[^\sKQRBNP\da-z#/]/.test(result?.key);
  return isFairy ? { ...result, key: `${result.key} as ${result.puzzle?.piece}` } : result;
}

/** Changes that could not be stored. They last as long as the page, and are tried again with each new one. */
let unsaved = [];
const watchers = [];

function stored() {
  let record = null;
  try {
    record = JSON.parse(localStorage.getItem(KEY));
  } catch {
    // Storage is forbidden, or what it holds is no record.
  }
  if (!(Number.isInteger(record?.version) && record.version >= 1)) return { version: VERSION };
  while (record.version < VERSION)
    record = { ...MIGRATIONS[record.version - 1](record), version: record.version + 1 };
  return record;
}

function current() {
  return unsaved.reduce((record, change) => change(record), stored());
}

function save(change) {
  unsaved.push(change);
  const record = current();
  try {
    if (record.version === VERSION) {
      localStorage.setItem(KEY, JSON.stringify(record));
      unsaved = [];
    }
  } catch {
    // Storage is full or forbidden.
  }
  for (const watcher of watchers) watcher();
}

/**
 * One part of the record. `tidy` turns whatever is there, or nothing, into a sound value.
 * `update` takes a function from the old value to the new one, which may be called more than once.
 */
export function storedPart(name, tidy) {
  return {
    read: () => tidy(current()[name]),
    update: (change) => save((record) => ({ ...record, [name]: change(tidy(record[name])) })),
  };
}

/** A part that is a list. Items that are not sound are passed over. */
export function storedList(name, isSound) {
  return storedPart(name, (items) => (Array.isArray(items) ? items.filter(isSound) : []));
}

/** `watcher` is called after each change, in this tab or another. */
export function watchStorage(watcher) {
  watchers.push(watcher);
  addEventListener("storage", () => watcher());
}

/** Why changes are not being kept, or nothing if they are. */
export function storageTrouble() {
  if (!unsaved.length) return "";
  const cause =
    stored().version > VERSION
      ? "A later version of chessroute wrote this browser’s record"
      : "This browser’s storage is full or turned off";
  return `${cause}, so what is new lasts only until the page is closed.`;
}
