// Shows the desk: highlights on the map, and the buttons, stack and odds in the panel.
import { aimOf } from "./desk.js";
import { byId, html, show } from "./dom.js";
import { counterFace, factorList, typeOf, unitLine, withRuleLinks } from "./words.js";

export class DeskView {
  constructor(game, map, arrows, badges) {
    Object.assign(this, { game, map, arrows, badges });
  }

  render(desk) {
    byId("decision").setAttribute("aria-busy", desk.isBusy);
    if (desk.isBusy) return;
    this.#highlight(desk);
    show(byId("tray"), this.#tray(desk));
    show(byId("commands"), !desk.draft && commands(desk));
    show(byId("refusal"), desk.refusal && withRuleLinks(desk.refusal)).hidden = !desk.refusal;
    show(byId("work"), desk.draft ? this.#draft(desk) : this.#selection(desk));
    if (desk.refusal) byId("refusal").scrollIntoView({ block: "nearest" });
  }

  #highlight({ legal, offers, draft, chosen, hex }) {
    const aim = draft && aimOf(draft.order);
    const attackers = legal.targets[aim];
    const open = draft ? [] : offers.map(({ order }) => aimOf(order)).filter(Boolean);
    const isTarget = (label) => label in legal.targets;
    const destinations = open.filter((label) => !isTarget(label));
    this.map.markHexes("legal", destinations);
    // A unit from the tray may enter far from where the player is looking.
    if (!hex) this.map.reveal(destinations);
    this.map.markHexes("target", open.length ? open.filter(isTarget) : Object.keys(legal.targets));
    this.map.markHexes("focus", [aim ?? this.game.view.focus]);
    this.map.markHexes("shown", chosen.length ? [] : [hex]);
    this.map.markUnits("ready", attackers ?? legal.units);
    this.map.markUnits("chosen", draft?.preview?.units ?? chosen);
    this.arrows.showThrusts(attackers ? chosen.map((id) => this.game.unit(id).hex) : [], aim);
  }

  /** The units that can act but are not on the map: arrivals, and air units. */
  #tray(desk) {
    const units = desk.legal.units.map((id) => this.game.unit(id)).filter((unit) => !unit.hex);
    return units.map((unit) =>
      pick(unit, desk.chosen, () => desk.clickUnit(unit.id), counterFace(unit)),
    );
  }

  #selection(desk) {
    const units = desk.hex ? this.game.stack(desk.hex) : desk.chosen.map((x) => this.game.unit(x));
    const ready = units.map((unit) => unit.id).filter((id) => desk.legal.units.includes(id));
    const hexOffers = desk.offers.filter(({ order }) => aimOf(order));
    const buttons = [...desk.choices, ...desk.offers.filter(({ order }) => !aimOf(order))];
    const canGroup = desk.chosen.length < ready.length && hexOffers.some(({ order }) => order.to);
    return [
      desk.hex && html("h3", {}, this.map.describe(desk.hex)),
      units.toReversed().map((unit) => this.#unit(unit, desk, () => desk.clickUnit(unit.id))),
      desk.choices.length > 0 && html("p", {}, "There is more than one way. Which will it be?"),
      hexOffers.length > 0 && html("p", { class: "hint" }, "Click a marked hex on the map."),
      (buttons.length > 0 || canGroup) &&
        html(
          "div",
          { class: "buttons" },
          canGroup && html("button", { click: () => desk.chooseTogether(ready) }, "Whole stack"),
          buttons.map((offer) => button(desk, offer)),
        ),
    ];
  }

  #unit(unit, desk, click) {
    const condition = unit.marks.map((key) => this.badges[key].title);
    const detail = [typeOf(unit), unit.formation, ...condition].filter(Boolean).join(" · ");
    return pick(unit, desk.chosen, click, unitLine(unit, detail));
  }

  #draft(desk) {
    const { order, caption, preview } = desk.draft;
    const attackers = desk.legal.targets[order.hex]?.map((id) => this.game.unit(id));
    const isFinal = preview && !preview.undoable && !preview.summary;
    return [
      attackers && [
        html("h3", {}, `Attack ${this.map.describe(order.hex)}`),
        html("p", { class: "hint" }, "Click an attacker to add or remove it."),
        html(
          "div",
          { class: "buttons" },
          attackers.map((x) => pick(x, desk.chosen, () => desk.toggleAttacker(x.id), counterFace(x))),
        ),
      ],
      preview?.summary && html("h3", { id: "summary" }, preview.summary),
      preview?.warnings.map((text) => html("p", { class: "warning" }, withRuleLinks(text))),
      isFinal && html("p", { class: "warning" }, "After this, nothing so far can be undone."),
      html(
        "div",
        { class: "buttons" },
        html(
          "button",
          { id: "confirm", class: "primary", disabled: !preview, click: () => desk.confirm() },
          caption ?? "Confirm",
        ),
        html("button", { click: () => desk.cancel() }, "Cancel"),
      ),
      preview?.chances?.length > 0 && chanceTable(preview.chances),
      preview?.factors && factorList(preview.factors),
    ];
  }
}

function pick(unit, chosen, click, content) {
  const pressed = String(chosen.includes(unit.id));
  const attributes = { class: "pick", title: unit.name, "data-pick": unit.id, click };
  return html("button", { ...attributes, "aria-pressed": pressed }, content);
}

function button(desk, offer, className) {
  const click = () => desk.propose(offer);
  return html("button", { class: className, "data-order": offer.order.type, click }, offer.caption);
}

function commands(desk) {
  const isMain = ({ order }) => order.type === "end_phase";
  return desk.generalOffers.map((offer) => button(desk, offer, isMain(offer) && "primary"));
}

function chanceTable(chances) {
  const rows = chances.map(({ rolls, probability, result, text }) =>
    html(
      "tr",
      {},
      html("td", {}, rolls.join(", ")),
      html("td", {}, `${Math.round(probability * 100)}%`),
      html("td", {}, html("strong", {}, result), " ", text),
    ),
  );
  const header = ["Roll", "Chance", "Result"].map((title) => html("th", {}, title));
  return html("table", { class: "chances" }, html("tr", {}, header), rows);
}
