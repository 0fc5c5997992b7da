// "Since your last turn": what the opponent did, in words and as arrows on the map.
import { explain } from "../api.js";
import { byId, html, update } from "../dom.js";
import { isAttack, traces } from "../map/arrows.js";
import { counted, namedFace, sideName } from "../words.js";

export class Recap {
  #game;
  #map;
  #chronicle;
  #towns;
  #under;
  #over;
  /** `{side, events, first, last, before, after, isAnswered}`, or null before any enemy turn. */
  #turn = null;
  /** The first revision of the turn whose banner was closed. */
  #dismissed = null;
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
      const isKnown = turn.last === this.#turn?.last;
      turn.before = await chronicle.viewAt(Math.max(0, turn.first - 1));
      turn.after = isKnown ? this.#turn.after : await chronicle.viewAt(turn.last);
    }
    if (mine !== this.#updates) return undefined;
    this.#turn = turn?.events.some((event) => event.hex) ? turn : null;
    this.#showInLog();
    return this.#showOnMap();
  }

  #showInLog() {
    byId("recap").toggleAttribute("hidden", !this.#turn);
    if (!this.#turn) return;
    const { you } = this.#game.view;
    const title = you.length ? "Since your last turn" : "The latest turn";
    for (const heading of document.querySelectorAll(".recap-title")) update(heading, title);
    const facts = this.#facts().filter(([, told]) => told);
    const rows = facts.map(([name, told]) => [html("dt", {}, name), html("dd", {}, told)]);
    update(byId("recap-facts"), rows);
    const attacks = this.#turn.events.filter(isAttack).map(({ text }) => html("li", {}, text));
    const [summary, list] = byId("recap-attacks").children;
    byId("recap-attacks").toggleAttribute("hidden", !attacks.length);
    update(summary, counted(attacks.length, "attack"));
    update(list, attacks);
  }

  #showOnMap() {
    const turn = this.#turn;
    const isNews = turn && !turn.isAnswered && turn.first !== this.#dismissed && !this.#game.past;
    const { under, over } = isNews ? traces(this.#map.grid, turn.events, turn.before) : {};
    update(this.#under, under);
    update(this.#over, over);
    byId("news").toggleAttribute("hidden", !isNews);
    if (isNews) update(byId("headline"), this.#headline());
    if (isNews && this.#isOpening && !this.#map.camera.isHeld && !this.#game.view.focus) {
      const fights = turn.events.filter(isAttack);
      this.#map.frame((fights.length ? fights : turn.events).map((event) => event.hex));
    }
    if (this.#updates) this.#isOpening = false;
  }

  /** The units of a side that some type of event befell. */
  #units(type, side) {
    const ids = new Set(this.#turn.events.flatMap((x) => (x.type === type && x.units) || []));
    return this.#game.view.units.filter((unit) => ids.has(unit.id) && unit.side === side);
  }

  get #moved() {
    return new Set(["move", "rail"].flatMap((type) => this.#units(type, this.#turn.enemy))).size;
  }

  #headline() {
    const { side, enemy, events } = this.#turn;
    const battles = events.filter(isAttack).length;
    const arrived = this.#units("arrival", enemy).length;
    const lost = (loser) => this.#units("loss", loser).length;
    const ground = this.#taken(side, enemy).length;
    const parts = [
      battles && counted(battles, "attack"),
      ...[side, enemy].map(
        (x) => lost(x) && counted(lost(x), `${sideName(x)} loss`, `${sideName(x)} losses`),
      ),
      this.#weakened.length && `${this.#weakened.length} weakened`,
      ground && `${counted(ground, "hex", "hexes")} taken`,
      arrived && counted(arrived, "arrival"),
      this.#moved && `${this.#moved} moved`,
    ];
    return parts.filter(Boolean).join(", ") || "Nothing moved.";
  }

  #facts() {
    const { side, enemy } = this.#turn;
    const faces = (units) =>
      units.length > 0 && html("div", { class: "tiles" }, units.map(namedFace));
    const ground = this.#taken(side, enemy);
    const towns = ground.filter((hex) => hex in this.#towns).map((hex) => this.#towns[hex]);
    const others = ground.length - towns.length;
    const rest = others && counted(others, "hex", "hexes") + (towns.length ? " more" : "");
    return [
      ["Lost", faces([side, enemy].flatMap((of) => this.#units("loss", of)))],
      ["Weakened", faces(this.#weakened)],
      ["Ground lost", [...towns, rest].filter(Boolean).join(", ")],
      ["Arrived", faces([enemy, side].flatMap((of) => this.#units("arrival", of)))],
      ["Moved", this.#moved && counted(this.#moved, `${sideName(enemy)} unit`)],
    ];
  }

  /** The units that are still on the map, with less strength than they had. */
  get #weakened() {
    const { before, after } = this.#turn;
    return after.units.filter(
      (unit, index) => unit.hex && unit.defense < before.units[index].defense,
    );
  }

  /** The hexes whose owner matters that passed from one side to the other. */
  #taken(loser, winner) {
    const { before, after } = this.#turn;
    return after.control[winner].filter((hex) => before.control[loser].includes(hex));
  }
}

/** The events from the enemy's first phase after one of `side`'s, up to `side`'s next. */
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
    events: events.slice(start).filter((event) => event.revision <= last),
    first,
    last,
    isWhole: previous >= 0,
    isAnswered: events.some((event) => event.revision > last && event.hex),
  };
}
