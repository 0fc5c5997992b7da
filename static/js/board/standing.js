// The form for standing orders. Each change is saved at once.
import { explain } from "./api.js";
import { byId, html, show } from "./dom.js";
import { capitalized, ruleLink, withRuleLinks } from "./words.js";

export class StandingOrders {
  #game;
  #orders;
  /** The unit whose own answers are shown, or "" for the whole side's. */
  #unitId = "";
  #saving = Promise.resolve();
  #status = html("p", { role: "status" });

  constructor(game) {
    this.#game = game;
  }

  async open(side = this.#orders?.side ?? this.#game.view.you[0]) {
    if (!side) {
      show(byId("standing"), html("p", {}, "Each player's standing orders are secret."));
      return;
    }
    try {
      this.#orders = await this.#read(side);
      this.#render();
    } catch (error) {
      show(byId("standing"), html("p", { class: "problem" }, explain(error)));
    }
  }

  #render() {
    const { side, questions } = this.#orders;
    const { you } = this.#game.view;
    const flies = this.#game.unit(this.#unitId)?.kind === "air";
    const asked = questions.filter((x) => !this.#unitId || x.for_air_units === flies);
    const sides = you.map((own) => [own, capitalized(own)]);
    const chooseSide = (chosen) => {
      this.#unitId = "";
      this.open(chosen);
    };
    show(
      byId("standing"),
      html("p", { class: "hint" }, "These answer for you in your opponent's turn, and are secret."),
      you.length > 1 && html("label", {}, "Side", select("side", sides, side, chooseSide)),
      html("label", {}, html("strong", {}, "Orders for"), this.#unitChooser()),
      asked.map((question) => this.#field(question)),
      this.#status,
    );
  }

  #unitChooser() {
    const { side, units: own } = this.#orders;
    const hasOwn = (unit) => Object.keys(own[unit.id] ?? {}).length > 0;
    const title = (x) => [x.name, x.hex && `(${x.hex})`, hasOwn(x) && "· has its own orders"];
    const units = this.#game.view.units
      .filter((unit) => unit.side === side && ["active", "waiting"].includes(unit.status))
      .map((unit) => [unit.id, title(unit).filter(Boolean).join(" ")]);
    return select("unit", [["", "The whole side"], ...units], this.#unitId, (unitId) => {
      this.#unitId = unitId;
      show(this.#status).className = "";
      this.#render();
    });
  }

  #field({ id, title, rule, choices, default: fallback }) {
    const answers = this.#unitId ? this.#orders.units[this.#unitId] : this.#orders.defaults;
    const value = answers?.[id] ?? "";
    const blank = this.#unitId ? "As for the whole side" : !fallback && "Not chosen";
    const inherit = blank ? [["", blank]] : [];
    const change = ({ target }) => this.#save(id, target.value.trim().toUpperCase());
    const input = choices
      ? select(id, [...inherit, ...Object.entries(choices)], value, (x) => this.#save(id, x))
      : html("input", { name: id, value, placeholder: "A hex, as printed on the map", change });
    return html("label", {}, html("span", {}, title, " ", ruleLink(rule)), input);
  }

  #save(questionId, answer) {
    const [side, unitId] = [this.#orders.side, this.#unitId];
    this.#saving = this.#saving.then(() => this.#change(side, unitId, questionId, answer));
  }

  /** Changes one answer among the stored ones, which another tab may have edited meanwhile. */
  async #change(side, unitId, questionId, answer) {
    const shown = JSON.stringify(this.#orders);
    show(this.#status);
    try {
      const orders = await this.#read(side);
      const wasCurrent = JSON.stringify(orders) === shown;
      (unitId ? (orders.units[unitId] ??= {}) : orders.defaults)[questionId] = answer || undefined;
      this.#orders = await this.#game.api.json("PUT", "/standing-orders", orders);
      show(this.#status, "Saved.").className = "hint";
      if (wasCurrent) return;
    } catch (error) {
      show(this.#status, "Not saved. ", withRuleLinks(explain(error))).className = "problem";
    }
    this.#render();
  }

  #read(side) {
    return this.#game.api.json("GET", `/standing-orders?side=${side}`);
  }
}

function select(name, options, value, choose) {
  return html(
    "select",
    { name, change: ({ target }) => choose(target.value) },
    options.map(([id, title]) => html("option", { value: id, selected: id === value }, title)),
  );
}
