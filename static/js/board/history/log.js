// The log, newest first. New events are added to it, and read out to screen readers.
import { explain } from "../api.js";
import { byId, html } from "../dom.js";
import { announce, factorList, ruleLink, sideName } from "../words.js";

const PAGE = 100;
const MOST_SPOKEN = 8;
/** The types of event that no order gave. They stand even when play is wound back past them. */
const LASTING = [
  "admin",
  "dice",
  "holiday",
  "join",
  "outage",
  "plan",
  "proposal",
  "rematch",
  "restore",
  "rewind",
  "seat",
];
/** The dice page shows the hash that this leaves out. */
const DICE_HASH = / to [0-9a-f]{64}/;

export function sentenceOf({ type, side, text }) {
  if (type === "dice") return text.replace(DICE_HASH, "");
  return type === "phase" ? `${sideName(side)}: ${text}` : text;
}

export class Log {
  #chronicle;
  #actions;
  #dicePage;
  /** The line of each event that is listed, by its `seq`. */
  #lines = new Map();
  #oldest;

  /** `actions` are `point(event)`, to show its hex, and `replay(revision)`. */
  constructor(game, chronicle, actions) {
    this.#chronicle = chronicle;
    this.#actions = actions;
    this.#dicePage = `/games/${game.view.id}/dice`;
    this.#oldest = Math.max(1, game.view.last_seq - PAGE);
    chronicle.watch(() => this.#render());
    game.watch((events) => {
      const spoken = events.slice(-MOST_SPOKEN).map(sentenceOf);
      if (spoken.length) announce(spoken.join(" "));
    });
    byId("earlier").addEventListener("click", () => {
      this.#oldest = Math.max(1, this.#oldest - 2 * PAGE);
      chronicle.fetchEarlier().catch(explain);
    });
  }

  #render() {
    const { events, isCancelled } = this.#chronicle;
    let previous = null;
    for (const event of events.filter(({ seq }) => seq >= this.#oldest)) {
      if (!this.#lines.has(event.seq)) {
        this.#lines.set(event.seq, byId("events").insertBefore(this.#line(event), previous));
      }
      previous = this.#lines.get(event.seq);
      const isUndone = isCancelled(event.revision) && !LASTING.includes(event.type);
      previous.classList.toggle("undone", isUndone);
    }
    byId("earlier").toggleAttribute("hidden", this.#oldest === 1);
  }

  #line(event) {
    const { type, side, roll, hex, rule, factors, revision } = event;
    const point = {
      class: "link rule",
      "aria-label": `Show ${hex}`,
      click: () => this.#actions.point(event),
    };
    const replay = (click) => {
      click.preventDefault();
      this.#actions.replay(revision);
    };
    const isMoment = roll || ["turn", "phase"].includes(type);
    return html(
      "li",
      { "data-type": type, "data-side": side, class: roll && "rolled" },
      sentenceOf(event),
      hex && [" ", html("button", point, "show")],
      isMoment && [
        " ",
        html("a", { class: "rule", href: `?at=${revision}`, click: replay }, "replay"),
      ],
      type === "dice" && [" ", html("a", { class: "rule", href: this.#dicePage }, "dice page")],
      hex && rule && [" ", ruleLink(rule)],
      factors && html("details", {}, html("summary", {}, "The arithmetic"), factorList(factors)),
    );
  }
}
