// What the browser keeps for practice: cards, the games that they come from, and every trial of a card.
// A year's cards would not fit in localStorage, so this is IndexedDB. Each record has a key of its own, and a
// trial is never rewritten, so two tabs cannot undo each other's work.

const VERSION = 1;
const NAME = "chessroute practice";
const RECORDS_IN_A_WRITE = 200;

const isText = (value) => typeof value === "string";
const isCount = (value) => Number.isSafeInteger(value) && value >= 0;
const LATEST_TIME = Date.UTC(9000, 0);

/** In the order in which they are written: what is dearest first, and a game only after its cards. */
export const TABLES = {
  trials: {
    key: ({ id, time }) => `${id} ${time}`,
    isSound: ({ id, time, recall }) =>
      isText(id) && isCount(time) && time < LATEST_TIME && ["solved", "hinted", "failed"].includes(recall),
  },
  cards: {
    key: ({ deck, card }) => `${card.id} ${deck}`,
    isSound: ({ deck, added, place, card }) =>
      [deck, card?.id, card?.fen].every(isText) && [added, place].every(isCount),
  },
  games: {
    key: ({ deck, id }) => `${id} ${deck}`,
    isSound: ({ deck, added, id, number, pgn, state }) =>
      [deck, id, pgn].every(isText) &&
      [added, number].every(isCount) &&
      ["waiting", "studied", "skipped"].includes(state),
  },
};
const NAMES = Object.keys(TABLES);
const forEachTable = (make) => Object.fromEntries(NAMES.map((table) => [table, make(table)]));

/** All records are in memory. One that cannot be stored stays there, and is tried again with each change. */
export class Store {
  #records = forEachTable(() => new Map());
  /** By key; null for a record that is to be deleted. */
  #unsaved = forEachTable(() => new Map());
  #database = null;
  #isLater = false;
  #hasFailed = false;
  #writing = Promise.resolve();
  #tabs = new BroadcastChannel(`${NAME} ${VERSION}`);
  #onChange;

  /** `onChange` is called after each change, in this tab or another. Wait for `opened` before any. */
  constructor(onChange) {
    this.#onChange = onChange;
    this.opened = this.#open().catch((error) => (this.#isLater = error?.name === "VersionError"));
    this.#tabs.onmessage = async ({ data: { table, entries } }) => {
      await this.opened;
      for (const [key, record] of entries) if (!this.#unsaved[table].has(key)) this.#set(table, key, record);
      onChange();
    };
  }

  all(table) {
    return [...this.#records[table].values()];
  }

  /** The record that has the same key as this one. */
  find(table, like) {
    return this.#records[table].get(TABLES[table].key(like));
  }

  /** It takes a list of records for any of the tables. */
  put(lists) {
    this.#change(lists, (record) => record);
  }

  remove(lists) {
    this.#change(lists, () => null);
  }

  /** Why changes are not being kept, or nothing if they are. */
  get trouble() {
    if (!this.#hasFailed) return "";
    const cause = this.#isLater
      ? "A later version of chessroute wrote this browser’s cards, and they are left as they are"
      : "This browser’s storage is full or turned off";
    return `${cause}. What is new lasts only until the page is closed, unless you export it.`;
  }

  async #open() {
    const request = indexedDB.open(NAME, VERSION);
    request.onupgradeneeded = () => NAMES.forEach((table) => request.result.createObjectStore(table));
    const database = await resultOf(request);
    database.onversionchange = ({ newVersion }) => {
      database.close();
      this.#isLater = newVersion > VERSION;
    };
    const reading = database.transaction(NAMES);
    const lists = await Promise.all(NAMES.map((table) => resultOf(reading.objectStore(table).getAll())));
    NAMES.forEach((table, index) => {
      const { key, isSound } = TABLES[table];
      for (const record of lists[index]) if (record && isSound(record)) this.#set(table, key(record), record);
    });
    this.#database = database;
  }

  #set(table, key, record) {
    if (record) this.#records[table].set(key, record);
    else this.#records[table].delete(key);
  }

  #change(lists, valueOf) {
    for (const [table, records] of Object.entries(lists)) {
      for (const record of records) {
        const key = TABLES[table].key(record);
        this.#set(table, key, valueOf(record));
        this.#unsaved[table].set(key, valueOf(record));
      }
    }
    this.#writing = this.#writing.then(() => this.#save());
    this.#onChange();
  }

  /** Deletions go first, as they make room. */
  async #save() {
    const hadFailed = this.#hasFailed;
    try {
      for (const isDeletion of [true, false]) {
        for (const table of NAMES) {
          const entries = [...this.#unsaved[table]].filter(([, record]) => !record === isDeletion);
          while (entries.length) await this.#write(table, entries.splice(0, RECORDS_IN_A_WRITE));
        }
      }
      this.#hasFailed = false;
    } catch {
      this.#hasFailed = true;
    }
    if (this.#hasFailed !== hadFailed) this.#onChange();
  }

  async #write(table, entries) {
    const writing = this.#database.transaction(table, "readwrite");
    const stored = writing.objectStore(table);
    for (const [key, record] of entries) record ? stored.put(record, key) : stored.delete(key);
    writing.commit();
    await new Promise((oncomplete, onabort) => Object.assign(writing, { oncomplete, onabort }));
    for (const [key, record] of entries)
      if (this.#unsaved[table].get(key) === record) this.#unsaved[table].delete(key);
    this.#tabs.postMessage({ table, entries });
  }
}

function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = (event) => {
      event.preventDefault(); // Firefox would report it as uncaught too.
      reject(request.error);
    };
  });
}
