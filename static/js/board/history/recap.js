// "Since your last turn": what the opponent did, in words and as arrows on the map.
import { explain } from "../api.js";
import { byId, html, update } from "../dom.js";
import { namedFace } from "../words.js";
import { summarise } from "./summary.js";
import { traces } from "./traces.js";

export class Recap {
  #game;
  #map;
  #chronicle;
  #towns;
  #under;
  #over;
  /** `{side, events, first, last, before, after, summary, isAnswered}`, or null before any enemy turn. */
  #turn = null;
  /** The first revision of the turn whose banner was closed. */
  #dismissed = null;
  /** Those in the log, which the reader may have unfolded. */
  #accounts;
  #isOpening = true;
  #updates = 0;

  /** `play(first, last)` replays some revisions. */
  constructor(game, map, chronicle, towns, play) {
    [this.#game, this.#map, this.#chronicle, this.#towns] = [game, map, chronicle, towns];
    this.#under = map.layer("trails", { under: "units" });
    this.#over = map.layer("battles");
    chronicle.watch(() => this.#update().catch(explain));
    game.watchShown(() => this.#showOnMap());
    for (const button of document.querySelectorAll(".play-recap")) {
      button.addEventListener("click", () => play(this.#turn.first, this.#turn.last));
    }
    byId("close-news").addEventListener("click", () => {
      this.#dismissed = this.#turn.first;
      this.#showOnMap();
    });
  }

  async #update() {
    const chronicle = this.#chronicle;
    const mine = ++this.#updates;
    const turn = lastEnemyTurn(chronicle.standing, this.#game.side);
    if (!turn?.isWhole && !chronicle.isWhole) return chronicle.fetchEarlier();
    if (turn) {
      const isKnown = turn.first === this.#turn?.first && turn.last === this.#turn.last;
      turn.before = await chronicle.viewAt(Math.max(0, turn.first - 1));
      turn.after = isKnown ? this.#turn.after : await chronicle.viewAt(turn.last);
      turn.summary = isKnown ? this.#turn.summary : summarise(turn, this.#towns);
    }
    if (mine !== this.#updates) return undefined;
    const { facts = [], accounts = [] } = turn?.summary ?? {};
    this.#turn = facts.length || accounts.length ? turn : null;
    this.#showInLog();
    return this.#showOnMap();
  }

  #showInLog() {
    byId("recap").toggleAttribute("hidden", !this.#turn);
    if (!this.#turn) return;
    const { you } = this.#game.view;
    const title = you.length ? "Since your last turn" : "The latest turn";
    for (const heading of document.querySelectorAll(".recap-title")) update(heading, title);
    const { facts, accounts } = this.#turn.summary;
    const tiles = (units) => html("div", { class: "tiles" }, units.map(namedFace));
    const rows = facts.map(([name, told]) => [
      html("dt", {}, name),
      html("dd", {}, Array.isArray(told) ? tiles(told) : told),
    ]);
    update(byId("recap-facts"), rows);
    if (accounts !== this.#accounts) update(byId("recap-accounts"), accounts.map(account));
    this.#accounts = accounts;
  }

  #showOnMap() {
    const turn = this.#turn;
    // The first revision is the player's own order, which handed the turn over.
    const isFresh = turn && turn.last > turn.first && !turn.isAnswered;
    const isNews = isFresh && turn.first !== this.#dismissed && !this.#game.past;
    const { events, before, after, summary } = turn ?? {};
    const { under, over } = isNews ? traces(this.#map.grid, events, before, after) : {};
    update(this.#under, under);
    update(this.#over, over);
    if (!isNews && byId("news").contains(document.activeElement)) {
      byId("stage").focus({ preventScroll: true });
    }
    byId("news").toggleAttribute("hidden", !isNews);
    if (isNews) update(byId("headline"), summary.headline || "Nothing moved.");
    if (isNews && this.#isOpening && !this.#map.camera.isHeld && !this.#game.view.focus) {
      const fights = summary.attacks.map((attack) => attack.event);
      const hexes = (fights.length ? fights : events).flatMap((event) => event.hex ?? []);
      if (hexes.length) this.#map.frame(hexes);
    }
    if (this.#updates) this.#isOpening = false;
  }
}

function account([title, told]) {
  const lines = told.map(({ text }) => html("li", {}, text));
  return html("details", {}, html("summary", {}, title), html("ol", {}, lines));
}

/** The events from the order that handed the enemy the turn, up to `side`'s next phase. */
function lastEnemyTurn(events, side) {
  const opens = (own) => (event) => event.type === "phase" && (event.side === side) === own;
  const latest = events.findLastIndex(opens(false));
  if (latest < 0) return null;
  const previous = events.slice(0, latest).findLastIndex(opens(true));
  const start = events.findIndex((event, index) => index > previous && opens(false)(event));
  const last = (events.slice(latest).find(opens(true)) ?? events.at(-1)).revision;
  const first = events[start].revision;
  return {
    side,
    enemy: events[latest].side,
    events: events.filter(({ revision }) => first <= revision && revision <= last),
    first,
    last,
    isWhole: previous >= 0,
    isAnswered: events.some((event) => event.revision > last && event.hex),
  };
}
