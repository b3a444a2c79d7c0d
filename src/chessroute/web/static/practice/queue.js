// Which card comes next. The server works out when each is due, from its trials.

import { ask } from "../shared/server.js";

const CARDS_IN_A_CALL = 300;
const PUT_OFF_FOR = 10 * 60_000;
const UNITS = { year: 31_557_600, month: 2_629_800, day: 86_400, hour: 3600, minute: 60 };

export class Queue {
  #store;
  /** By a card's id: its `due` time, and the `history` that this was worked out from. */
  #dates = new Map();
  /** By a card's id, the time until which it is put off. */
  #putOff = new Map();

  constructor(store) {
    this.#store = store;
  }

  /** Ask about the cards whose trials have changed. */
  async refresh(signal) {
    const trials = Map.groupBy(this.#store.all("trials"), ({ id }) => id);
    const histories = [...trials].map(([id, list]) => [id, list.map(({ time, recall }) => [time, recall])]);
    const stale = histories.filter(([id, history]) => this.#dates.get(id)?.history !== String(history));
    for (const id of this.#dates.keys()) if (!trials.has(id)) this.#dates.delete(id);
    while (stale.length) {
      const batch = stale.splice(0, CARDS_IN_A_CALL);
      const { due } = await ask("practice-schedule", { trials: batch.map(([, history]) => history) }, signal);
      batch.forEach(([id, history], index) =>
        this.#dates.set(id, { history: String(history), due: due[index] }),
      );
    }
  }

  /** Undefined for a card that has never been played. */
  dueOf({ card }) {
    return this.#dates.get(card.id)?.due;
  }

  /** One deck's cards, or with no name everyone's: those `due`, those `fresh` and those for `later`, in order. */
  piles(deck) {
    const chosen = this.#store.all("cards").filter((entry) => !deck || entry.deck === deck);
    const entries = [...new Map(chosen.map((entry) => [entry.card.id, entry])).values()];
    const played = entries.filter((entry) => this.dueOf(entry)).sort((a, b) => this.dueOf(a) - this.dueOf(b));
    const now = Date.now();
    return {
      due: played.filter((entry) => this.dueOf(entry) <= now),
      fresh: entries
        .filter((entry) => !this.dueOf(entry))
        .sort((a, b) => b.added - a.added || a.place - b.place),
      later: played.filter((entry) => this.dueOf(entry) > now),
    };
  }

  /** The first of these cards, except that those put off wait for the others. */
  firstOf(entries) {
    const now = Date.now();
    const turnOf = ({ card }) => Math.max(this.#putOff.get(card.id) ?? 0, now);
    return entries.toSorted((a, b) => turnOf(a) - turnOf(b))[0];
  }

  putOff({ card }) {
    this.#putOff.set(card.id, Date.now() + PUT_OFF_FOR);
  }
}

/** A time to come, such as "in 3 days". */
export function fromNow(time) {
  const seconds = (time - Date.now()) / 1000;
  const [unit, size] = Object.entries(UNITS).find(([, each]) => seconds >= 1.5 * each) ?? ["minute", 60];
  return new Intl.RelativeTimeFormat("en").format(Math.max(Math.round(seconds / size), 1), unit);
}
