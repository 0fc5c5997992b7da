// The browser's copy of the view, kept up to date from the server's deltas.
import { Problem } from "./api.js";

const POLL_MS = { visible: 2000, hidden: 15_000 };

export class Game {
  #listeners = [];

  constructor(api, view) {
    this.api = api;
    this.view = view;
  }

  /** Calls `listener(events)` now, and after each change. */
  watch(listener) {
    this.#listeners.push(listener);
    listener([]);
  }

  get isMyTurn() {
    return this.view.you.includes(this.view.active);
  }

  unit(id) {
    return this.view.units.find((unit) => unit.id === id);
  }

  stack(hex) {
    return this.view.units.filter((unit) => unit.hex === hex);
  }

  /** Takes a delta or a whole view. A poll and an order can both bring the same news. */
  absorb({ units, events = [], ...fields }) {
    if (fields.revision <= this.view.revision && !fields.full) return;
    const changed = new Map(units.map((unit) => [unit.id, unit]));
    const merged = this.view.units.map((unit) => changed.get(unit.id) ?? unit);
    this.view = { ...this.view, ...fields, units: merged };
    for (const listener of this.#listeners) listener(events);
  }

  async catchUp() {
    const changes = await this.api.changesSince(this.view.revision);
    if (!changes) return;
    // Signing in or out in another tab changes whose page this is.
    if (changes.you.join() !== this.view.you.join()) location.reload();
    this.absorb(changes);
  }

  /** Polls until the game ends. `report` gets a sentence while that fails, and then null. */
  async poll(report) {
    while (this.view.status !== "finished") {
      await pause();
      try {
        await this.catchUp();
        report(null);
      } catch (error) {
        const refused = error instanceof Problem && error.status < 500;
        report(refused ? error.message : "The server is not answering. Still trying…");
      }
    }
  }
}

/** Waits for the next poll, or until the tab is shown or hidden. */
function pause() {
  return new Promise((resume) => {
    const timer = setTimeout(wake, POLL_MS[document.visibilityState]);
    document.addEventListener("visibilitychange", wake);
    function wake() {
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", wake);
      resume();
    }
  });
}
