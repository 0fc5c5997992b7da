// The log, newest first, and the trails of the moves that the viewer has not yet answered.
import { explain } from "./api.js";
import { byId, html, show } from "./dom.js";
import { capitalized, factorList, ruleLink } from "./words.js";

const PAGE = 200;

export class Log {
  #game;
  #map;
  #arrows;
  /** Consecutive events, oldest first. */
  #events = [];
  #work = Promise.resolve();

  constructor(game, map, arrows) {
    this.#game = game;
    this.#map = map;
    this.#arrows = arrows;
    game.watch((events) => this.#queue(() => this.#extend(events)));
  }

  #queue(task) {
    this.#work = this.#work.then(task).then(() => this.#render(), explain);
  }

  async #page(after, limit) {
    return (await this.#game.api.json("GET", `/log?after=${after}&limit=${limit}`)).events;
  }

  async #extend(events) {
    const known = this.#events.at(-1)?.seq ?? 0;
    const fresh = events.filter((event) => event.seq > known);
    if (fresh[0]?.seq === known + 1) {
      this.#events.push(...fresh);
    } else if (known < this.#game.view.last_seq) {
      this.#events = await this.#page(Math.max(0, this.#game.view.last_seq - PAGE), 2 * PAGE);
    }
  }

  async #fetchEarlier() {
    const missing = this.#events[0].seq - 1;
    const count = Math.min(PAGE, missing);
    if (count) this.#events.unshift(...(await this.#page(missing - count, count)));
  }

  #render() {
    const undone = new Set(this.#events.map((event) => event.undoes));
    const lines = this.#events.map((event) => this.#line(event, undone.has(event.revision)));
    const click = () => this.#queue(() => this.#fetchEarlier());
    show(
      byId("log"),
      html("ol", { reversed: true }, lines.toReversed()),
      this.#events[0]?.seq > 1 && html("button", { click }, "Earlier events"),
    );
    this.#arrows.showTrails(this.#trails(this.#events.filter((x) => !undone.has(x.revision))));
  }

  /** The paths taken since the other side last moved of its own accord, unless they are mine. */
  #trails(events) {
    const phases = events.filter((event) => event.type === "phase");
    const { you } = this.#game.view;
    const mover = you.length === 1 ? phases.findLast((x) => x.side !== you[0]) : phases.at(-1);
    if (!mover) return [];
    const start = phases.findLast((x) => x.seq < mover.seq && x.side !== mover.side)?.seq ?? 0;
    const paths = events.filter((event) => event.seq > start && event.path);
    const isAnswered = paths.some((event) => event.side !== mover.side && event.type === "move");
    return isAnswered ? [] : paths.filter((x) => x.side === mover.side).map((x) => x.path);
  }

  #line(event, isUndone) {
    const classes = [event.type, event.side, event.roll && "rolled", isUndone && "undone"];
    const click = () => {
      this.#map.markHexes("shown", [event.hex]);
      this.#map.reveal([event.hex]);
    };
    return html(
      "li",
      { class: classes.filter(Boolean).join(" ") },
      event.type === "phase" && `${capitalized(event.side)}: `,
      event.text,
      event.hex && [" ", html("button", { class: "link rule", click }, "show")],
      event.hex && event.rule && [" ", ruleLink(event.rule)],
      event.factors &&
        html("details", {}, html("summary", {}, "The arithmetic"), factorList(event.factors)),
    );
  }
}
