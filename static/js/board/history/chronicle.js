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
  /** Says of a revision whether an undo or a rewind has cancelled it. */
  isCancelled = () => false;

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
    return this.events.filter((event) => !this.isCancelled(event.revision) && !("undoes" in event));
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

  /**
   * The view at a revision. A restore leaves a gap in the numbers, and one inside it gives the last
   * view before it. `browsing` fetches the neighbours too, ready for the next steps.
   */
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
        if (view.revision <= revision) this.#views.set(revision, view);
      }
    }
    return this.#views.get(revision);
  }

  #queue(task) {
    const done = this.#work.then(task).then(() => {
      this.isCancelled = cancelledIn(this.events);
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
  const [undone, rewinds] = [new Set(), []];
  const isCancelled = (number) =>
    undone.has(number) || rewinds.some(({ to, from }) => to < number && number < from);
  for (const { type, revision, undoes, to } of events.toReversed()) {
    if (isCancelled(revision)) continue;
    if (undoes) undone.add(undoes);
    if (type === "rewind") rewinds.push({ to: Math.max(to, 0), from: revision });
  }
  return isCancelled;
}
