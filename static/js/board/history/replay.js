// Steps through the game's past, by order or by turn. The address always names the moment shown.
import { showAddress } from "../address.js";
import { explain } from "../api.js";
import { byId, html, show, update } from "../dom.js";
import { factorList } from "../words.js";
import { sentenceOf } from "./log.js";
import { traces } from "./traces.js";

const PACE_MS = { quiet: 350, move: 900, roll: 2200 };
const ADDRESS_MS = 320;

export class Replay {
  #game;
  #map;
  #chronicle;
  #under;
  #over;
  /** The revision that is shown or on its way, or null in the present. */
  #at = null;
  /** While playing: `{until, returns}`, the last revision and whether the present follows it. */
  #playing = null;
  #addressing;

  constructor(game, map, chronicle) {
    [this.#game, this.#map, this.#chronicle] = [game, map, chronicle];
    this.#under = map.layer("replayed", { under: "units" });
    this.#over = map.layer("replayed-battles");
    const buttons = {
      "open-replay": () => this.show(game.view.revision),
      "turn-back": () => this.stepTurn(-1),
      "step-back": () => this.step(-1),
      "step-on": () => this.step(1),
      "turn-on": () => this.stepTurn(1),
      "play-pause": () => (this.#playing ? this.#setPlaying(null) : this.#playOn()),
      "close-replay": () => this.close(),
    };
    for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener("click", action);
    byId("timeline").addEventListener("input", ({ target }) =>
      this.show(this.#moments[target.value]),
    );
    byId("moment-link").addEventListener("click", copyLink);
    const linked = new URLSearchParams(location.search).get("at");
    if (/^\d+$/.test(linked)) this.show(Math.min(Number(linked), game.view.revision));
  }

  /** The revisions that count and in which something happened. */
  get #moments() {
    return [...new Set(this.#chronicle.standing.map((event) => event.revision))];
  }

  show(revision) {
    this.#setPlaying(null);
    return this.#go(revision);
  }

  step(way) {
    if (this.#at === null) return way < 0 && this.show(this.#game.view.revision);
    return this.show(beside(this.#moments, this.#at, way) ?? this.#at);
  }

  stepTurn(way) {
    if (this.#at === null) return this.step(way);
    const turns = this.#chronicle.standing.filter((x) => x.type === "turn").map((x) => x.revision);
    return this.show(beside(turns, this.#at, way) ?? this.#moments.at(way > 0 ? -1 : 0));
  }

  /** Plays from one revision to another. If it `returns`, the present follows. */
  async play(first, until, returns = true) {
    const playing = this.#setPlaying({ until, returns });
    for (let at = first; at <= until; at = beside(this.#moments, at, 1)) {
      const events = await this.#go(at);
      if (events) await new Promise((resume) => setTimeout(resume, paceOf(events)));
      if (this.#playing !== playing) return;
    }
    this.#setPlaying(null);
    if (returns) this.close();
  }

  close() {
    if (this.#at === null) return;
    this.#setPlaying(null);
    this.#setMoment(null);
    show(this.#under);
    show(this.#over);
    this.#game.showPast(null);
  }

  #playOn() {
    const moments = this.#moments;
    this.play(beside(moments, this.#at, 1) ?? moments[0], moments.at(-1), false);
  }

  #setPlaying(playing) {
    update(byId("play-pause"), playing ? "Pause" : "Play");
    this.#playing = playing;
    return playing;
  }

  #setMoment(revision) {
    const isOn = revision !== null;
    const isNew = isOn === byId("replay").hidden;
    const hadFocus = byId("replay").contains(document.activeElement);
    this.#at = revision;
    byId("replay").hidden = !isOn;
    document.querySelector(".board").classList.toggle("replaying", isOn);
    if (isNew && isOn) byId("play-tab").click();
    // The replay's keys do not reach it from the log.
    if (isOn && (isNew || (!this.#playing && byId("log").contains(document.activeElement)))) {
      byId("play-pause").focus({ preventScroll: true });
    }
    if (hadFocus && !isOn) byId("stage").focus({ preventScroll: true });
    // Some browsers refuse a page that changes its address as fast as the slider moves.
    clearTimeout(this.#addressing);
    const address = isOn ? `?at=${revision}` : location.pathname;
    this.#addressing = setTimeout(() => showAddress(address), ADDRESS_MS);
  }

  /** Shows a moment, and answers with its events unless another has been asked for meanwhile. */
  async #go(revision) {
    const chronicle = this.#chronicle;
    this.#setMoment(revision);
    try {
      if (!chronicle.isWhole) await chronicle.fetchAll();
      const before = await chronicle.viewAt(Math.max(0, revision - 1), { browsing: true });
      const view = await chronicle.viewAt(revision, { browsing: true });
      if (this.#at !== revision) return null;
      // A link may name a revision that a restore has lost.
      if (view.revision < revision) return await this.#go(view.revision);
      const events = chronicle.events.filter((event) => event.revision === revision);
      this.#game.showPast(view);
      this.#render(revision, events, before);
      return events;
    } catch (error) {
      this.#setPlaying(null);
      show(byId("moment"), html("p", { class: "problem" }, explain(error)));
      return null;
    }
  }

  #render(revision, events, before) {
    const { under, over } = traces(this.#map.grid, events, before, this.#game.shown);
    show(this.#under, under);
    show(this.#over, over);
    this.#map.reveal(
      events
        .map((event) => event.hex)
        .filter(Boolean)
        .slice(0, 1),
    );
    const moments = this.#moments;
    const index = moments.findLastIndex((moment) => moment <= revision);
    Object.assign(byId("timeline"), { max: moments.length - 1, value: index });
    show(byId("moment-count"), `${index + 1} of ${moments.length}`);
    show(
      byId("moment"),
      this.#chronicle.isCancelled(revision) &&
        html("p", { class: "hint" }, "This was taken back."),
      events.map((x) => [html("p", {}, sentenceOf(x)), x.factors && factorList(x.factors)]),
    );
    show(byId("moment-link"), "Copy link").href = `?at=${revision}`;
  }
}

/** The nearest of some rising numbers that lies after `from`, or with a `way` of -1 before it. */
function beside(numbers, from, way) {
  return way > 0 ? numbers.find((x) => x > from) : numbers.findLast((x) => x < from);
}

function paceOf(events) {
  if (events.some((event) => event.roll)) return PACE_MS.roll;
  return events.some((event) => event.hex) ? PACE_MS.move : PACE_MS.quiet;
}

async function copyLink(event) {
  const link = event.currentTarget;
  event.preventDefault();
  try {
    await navigator.clipboard.writeText(link.href);
    show(link, "Copied");
  } catch {
    show(link, "It is in the address bar");
  }
}
