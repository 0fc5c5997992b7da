// The game's events, fetched from the newest backwards as far as they are wanted.
import { explain } from "../api.js";
import { updated } from "../game.js";

const PAGE = 200;
const LONGEST_PAGE = 1000;
/** Past views are fetched for this many revisions at once. */
const BLOCK = 50;

export class Chronicle {
  /** Consecutive events up to the latest, oldest first. */
  events = [];
  /** The revisions that an undo or a rewind has cancelled. */
  cancelled = new Set();

  #game;
  #listeners = [];
  #work = Promise.resolve();
  #views = new Map();

  constructor(game) {
    this.#game = game;
    game.watch((events) => this.#queue(() => this.#extend(events)).catch(explain));
  }

  /** Calls `listener()` whenever there are more events. */
  watch(listener) {
    this.#listeners.push(listener);
  }

  /** The events that led to the present position. */
  get standing() {
    return this.events.filter(
      (event) => !this.cancelled.has(event.revision) && !("undoes" in event),
    );
  }

  get isWhole() {
    return this.events[0]?.seq === 1;
  }

  fetchEarlier(count = PAGE) {
    return this.#queue(async () => {
      const missing = (this.events[0]?.seq ?? this.#game.view.last_seq + 1) - 1;
      const limit = Math.min(count, missing);
      if (limit) this.events.unshift(...(await this.#page(missing - limit, limit)));
    });
  }

  async fetchAll() {
    do await this.fetchEarlier(LONGEST_PAGE);
    while (!this.isWhole);
  }

  /** The view at a revision. `browsing` fetches its neighbours too, ready for the next steps. */
  async viewAt(revision, { browsing = false } = {}) {
    if (revision === this.#game.view.revision) return this.#game.view;
    if (!this.#views.has(revision)) {
      const [first, following] = browsing
        ? [revision - (revision % BLOCK), BLOCK - 1]
        : [revision, 0];
      const past = await this.#game.api.json("GET", `/revisions/${first}?following=${following}`);
      let view = this.#game.view;
      for (const delta of [past.view, ...past.deltas]) {
        view = updated(view, delta);
        this.#views.set(view.revision, view);
      }
    }
    return this.#views.get(revision);
  }

  #queue(task) {
    const done = this.#work.then(task).then(() => {
      this.cancelled = cancelledIn(this.events);
      for (const listener of this.#listeners) listener();
    });
    this.#work = done.catch(() => {});
    return done;
  }

  async #page(after, limit) {
    return (await this.#game.api.json("GET", `/log?after=${after}&limit=${limit}`)).events;
  }

  async #extend(events) {
    const last = this.#game.view.last_seq;
    const known = () => this.events.at(-1)?.seq ?? Math.max(0, last - PAGE);
    for (const event of events) {
      if (event.seq === known() + 1) this.events.push(event);
    }
    while (known() < last) {
      const page = await this.#page(known(), LONGEST_PAGE);
      if (!page.length) break;
      this.events.push(...page);
    }
  }
}

/** Goes backwards, since a rewind may return to before an undo, which then no longer counts. */
function cancelledIn(events) {
  const cancelled = new Set();
  for (const { type, revision, undoes, to } of events.toReversed()) {
    if (cancelled.has(revision)) continue;
    if (undoes) cancelled.add(undoes);
    if (type !== "rewind") continue;
    for (let lost = Math.max(to, 0) + 1; lost < revision; lost++) cancelled.add(lost);
  }
  return cancelled;
}
