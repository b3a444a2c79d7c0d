// What the browser keeps: one record, with the theme and the best results.

const KEY = "chessroute";
const VERSION = 1;

// Where storage is forbidden, full, or holds a later format, the record lasts as long as the page.
let unsaved = null;

function saved() {
  try {
    return JSON.parse(localStorage.getItem(KEY));
  } catch {
    return null;
  }
}

export function recall() {
  const record = saved();
  return unsaved ?? (record?.version === VERSION ? record : { version: VERSION });
}

export function keep(changes) {
  unsaved = { ...recall(), ...changes };
  if (saved()?.version > VERSION) return;
  try {
    localStorage.setItem(KEY, JSON.stringify(unsaved));
    unsaved = null;
  } catch {
    // It stays in `unsaved`.
  }
}
