// The Practice view: the cards that are due, from the starter deck and from the user's own games.

import { offerActions } from "../play/presses.js";
import { say } from "../shared/dom.js";
import { attempt, complain } from "../shared/problem.js";
import { Channel, ask } from "../shared/server.js";
import { grouped, plural } from "../shared/words.js";
import { CardPlay, UNTOUCHED } from "./card.js";
import { addCards, isStarter } from "./cards.js";
import { Decks } from "./decks.js";
import { Files } from "./files.js";
import { Queue, fromNow } from "./queue.js";
import { noteHint, starterRemoved } from "./record.js";
import { offerExport } from "./safekeeping.js";
import { Store, TABLES } from "./store.js";
import { Studying } from "./studying.js";

export const DEFAULTS = { deck: "", ...UNTOUCHED };
/** Cards fall due while the page stands open. */
const CLOCK_TICK = 20_000;

export function mount({ root, parts, address, presses }) {
  const [openings, updates] = [new Channel({ presses }), new Channel({ presses })];
  let isOpen = false;
  /** The fields of a card that was begun before a reload, or has been brought back. */
  let begun = null;
  /** Whether the user has asked for cards that are not due yet. */
  let isAhead = false;

  const store = new Store(update);
  const queue = new Queue(store);
  const decks = new Decks(parts, store, (deck, entry) => chooseDeck(deck, { ...UNTOUCHED, card: entry?.card.id }));
  const safeguard = offerExport(parts, store);
  const studying = new Studying(parts, store, update);
  new Files(root, parts, store, { chooseDeck, study: () => studying.start() });
  const play = new CardPlay(parts, presses, {
    record: (recall) => store.put({ trials: [{ id: play.entry.card.id, time: Date.now(), recall }] }),
    changed(fields) {
      address.change(fields);
      if (play.isDone) update();
      else showDate();
    },
  });

  /** A link may hold a card's hint, which the record keeps from then on. */
  async function open({ card, hinted }) {
    if (card && hinted) noteHint(card, true);
    begun = address.state;
    try {
      await openings.run(async (signal) => {
        await store.opened;
        const isEmpty = Object.keys(TABLES).every((table) => !store.all(table).length);
        if (isEmpty && !starterRemoved.read()) await addStarter(signal);
      });
    } catch (error) {
      return complain(parts.trouble, error, () => open({}));
    }
    isOpen = true;
    studying.resume();
    update();
  }

  async function addStarter(signal) {
    const { player, cards } = await ask("practice-starter", {}, signal);
    addCards(store, player, cards, 0);
  }

  /** Follow the store. A card that is on the board stays there, unless it has been removed. */
  async function update() {
    if (!isOpen) return;
    const deck = decks.show(address.state.deck);
    studying.show();
    safeguard();
    say(parts.unsaved, store.trouble);
    parts.starter.hidden = store.all("cards").some(isStarter);
    try {
      await updates.run((signal) => queue.refresh(signal));
    } catch (error) {
      return complain(parts.trouble, error, update);
    }
    const piles = queue.piles(deck);
    for (const [name, { length }] of Object.entries(piles)) parts[name].textContent = grouped(length);
    if (!play.entry || !store.find("cards", play.entry)) deal(piles);
    say(parts.coach, play.entry && store.find("cards", play.entry)?.card.note);
    showDate();
  }

  function deal({ due, fresh, later }) {
    const resumed = begun?.card && [...due, ...fresh, ...later].find(({ card }) => card.id === begun.card);
    const entry = resumed || queue.firstOf([...due, ...fresh]) || (isAhead && queue.firstOf(later));
    if (entry) play.open(entry, resumed ? begun : UNTOUCHED);
    else if (studying.isRunning) play.rest("Studying", "Each card comes up as soon as it is made.");
    else if (later.length)
      play.rest("All done", `The next card is due ${fromNow(queue.dueOf(later[0]))}.${elsewhere()}`);
    else play.rest("No cards", `There are no cards here.${elsewhere() || " Add games or a deck."}`);
    parts.ahead.hidden = Boolean(entry) || !later.length;
    begun = null;
  }

  /** Adding a file chooses its deck, so the user may not know that the others are left out. */
  function elsewhere() {
    const { due, fresh } = queue.piles("");
    const count = due.length + fresh.length;
    return count ? ` “All decks” has ${plural(count, "card")} to play now.` : "";
  }

  function showDate() {
    const due = play.isDone && queue.dueOf(play.entry);
    say(parts.date, due && `This card comes back ${fromNow(due)}.`);
  }

  function dealAfresh() {
    presses.clear();
    if (play.entry) queue.putOff(play.entry);
    play.reveal();
    play.leave();
    update();
  }

  function chooseDeck(deck, resumed = null) {
    presses.clear();
    begun = resumed;
    address.change({ deck });
    isAhead = false;
    play.leave();
    update();
  }

  offerActions(parts, {
    next: dealAfresh,
    ahead() {
      isAhead = true;
      update();
    },
    starter: () => attempt(parts.problem, addStarter),
    removeCard: () => play.entry && decks.remove("the card", { cards: [play.entry] }),
  });
  parts.deck.onchange = () => chooseDeck(parts.deck.value);
  setInterval(update, CLOCK_TICK);

  return {
    open,
    close() {
      isOpen = false;
      studying.pause();
      play.leave();
    },
    shortcuts: { ...play.shortcuts, undo: () => decks.undo(), n: dealAfresh },
  };
}
