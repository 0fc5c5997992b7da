// Several orders that the server has worked out, which the player changes and confirms as one.
import { html } from "../dom.js";
import { arrow, tag } from "../map/arrows.js";
import { announce, counted, counterFace, withRuleLinks } from "../words.js";
import { aimedAt } from "./legal.js";
import { Selection } from "./selection.js";

const NO_ANSWER = { orders: [], legs: [], choices: [], warnings: [], undoable: true };
const TITLES = { arrivals: "Place all arrivals", march: "Move several stacks", swap: "Swap" };

export class Outline {
  /** As POST /outline takes it. A march has no `toward` while its stacks are being gathered. */
  request;

  #game;
  #legal;
  #answer = NO_ANSWER;

  constructor(game, legal, request) {
    [this.#game, this.#legal, this.request] = [game, legal, request];
  }

  get orders() {
    return this.#answer.orders;
  }

  get legs() {
    return this.#answer.legs;
  }

  get summary() {
    return this.#answer.summary ?? `${counted(this.request.units.length, "unit")} chosen.`;
  }

  get isAftermath() {
    return this.request.kind === "aftermath";
  }

  get isChangeable() {
    return this.request.kind !== "swap" && this.legs.length > 0;
  }

  /** The unit whose hex is being changed, with the hexes that it could have. */
  get selection() {
    const unit = this.#game.unit(this.request.unit);
    const offer = (to) => ({ order: { type: "wish", to }, caption: `Send ${unit.name} here` });
    return unit ? new Selection([unit.id], this.#answer.choices.map(offer)) : new Selection();
  }

  /** The ids of the units that the map shows as chosen. */
  get chosen() {
    return this.request.unit ? [this.request.unit] : this.request.units;
  }

  /** Changes the request, unless the server refuses that or does not answer. */
  async ask(changes) {
    const request = { ...this.request, ...changes };
    const isWhole = request.kind !== "march" || (request.toward && request.units.length);
    const body = { ...request, revision: this.#legal.revision };
    const { summary } = this.#answer;
    this.#answer = isWhole ? await this.#game.api.json("POST", "/outline", body) : NO_ANSWER;
    this.request = request;
    const isNews = !isWhole || (this.orders.length > 0 && this.summary !== summary);
    if (isNews) announce([this.summary, ...this.#answer.warnings].join(" "));
  }

  /** Returns why the click changed nothing, if it did not. */
  async clickHex(hex, unitId) {
    const { kind, unit } = this.request;
    const here = this.legs.map((leg) => leg.unit).filter((id) => this.#game.unit(id).hex === hex);
    if (this.#answer.choices.includes(hex)) return this.#wish(hex);
    if (kind === "march") return this.#gather(hex);
    if (!this.isChangeable) return "Confirm the swap, or cancel it.";
    const following = here[(here.indexOf(unit) + 1) % here.length];
    const clicked = unitId !== unit && here.includes(unitId) ? unitId : following;
    const meant = clicked ?? this.legs.find((leg) => leg.to === hex)?.unit;
    return meant ? this.ask({ unit: meant }) : this.#whyNot(hex);
  }

  next(step) {
    const ids = this.legs.map((leg) => leg.unit);
    if (step < 0) ids.reverse();
    return this.ask({ unit: ids[(ids.indexOf(this.request.unit) + 1) % ids.length] });
  }

  /** The newest wish goes first. A change to the enemy's way out voids those for the pursuers. */
  #wish(hex) {
    const { kind, unit, wishes = {} } = this.request;
    const isOwn = (id) => this.#game.unit(id).side === this.#game.view.active;
    const stands = ([id]) => id !== unit && (isOwn(unit) || !isOwn(id));
    return this.ask({
      wishes: Object.fromEntries([[unit, hex], ...Object.entries(wishes).filter(stands)]),
      unit: kind === "march" ? undefined : unit,
    });
  }

  /** A stack that can move joins the march or leaves it. Any other hex is where it is bound. */
  #gather(hex) {
    const [{ units }, stack] = [this.request, this.#legal.readyIn(hex)];
    const others = units.filter((id) => !stack.includes(id));
    const afresh = { unit: undefined, wishes: undefined };
    if (!stack.length) return this.ask({ ...afresh, toward: hex });
    const hadJoined = others.length < units.length;
    return this.ask({ ...afresh, units: hadJoined ? others : [...units, ...stack] });
  }

  async #whyNot(hex) {
    const { unit } = this.request;
    if (!unit) return "Choose one of the units first, to change its hex.";
    const sample = (await this.#legal.offersFor([unit])).find(({ order }) => order.to);
    const { refusal } = sample ? await this.#legal.weigh(aimedAt(sample.order, hex)) : {};
    return refusal ?? `${this.#game.unit(unit).name} cannot go to ${hex}. Choose a marked hex.`;
  }

  sketch(grid) {
    const ways = new Map(this.legs.map((leg) => [leg.path.join(), leg]));
    const entries = this.legs.filter((leg) => leg.to && !this.#game.unit(leg.unit).hex);
    const entering = (hex) => entries.filter((leg) => leg.to === hex).length;
    return [
      [...ways.values()].map(({ unit, to, path }) => {
        const { hex, side } = this.#game.unit(unit);
        const className = side === this.#game.view.active ? "route" : `${side} retreat`;
        return to && arrow(grid, path.length > 1 ? path : [hex, to], className, 0.12);
      }),
      [...new Set(entries.map((leg) => leg.to))].map((x) => tag(grid, x, `+${entering(x)}`)),
    ];
  }

  lines(desk) {
    const { warnings, undoable, may_stay: mayStay } = this.#answer;
    const { kind, unit } = this.request;
    const warning = (text) => html("p", { class: "notice warning" }, withRuleLinks(text));
    const stay = { class: "link", click: () => desk.amend(() => this.#wish(null)) };
    const goes = this.legs.some((leg) => leg.unit === unit && leg.to);
    const tiles = this.isChangeable ? this.legs.map((leg) => this.#tile(leg, desk)) : [];
    return [
      kind in TITLES && html("h3", {}, TITLES[kind]),
      html("p", { id: "summary", "data-scroll": "summary", tabindex: 0 }, this.summary),
      warnings.map(warning),
      tiles.length > 0 && html("div", { class: "tiles legs", "data-scroll": "legs" }, tiles),
      html(
        "p",
        { class: "hint" },
        this.#advice(),
        mayStay && goes && [" Or ", html("button", stay, "let it stay"), "."],
        !undoable && " This cannot be undone.",
      ),
    ];
  }

  /** `others` are the step's own buttons, such as the one that declines. */
  buttons(desk, others) {
    const confirm = { id: "confirm", class: "primary", click: () => desk.confirm() };
    const state = { disabled: !this.orders.length, "aria-describedby": "summary" };
    return [
      html("button", { ...confirm, ...state }, "Confirm"),
      others,
      html("button", { click: () => desk.cancel() }, this.isAftermath ? "One by one" : "Cancel"),
    ];
  }

  #advice() {
    const { kind, unit, toward } = this.request;
    if (unit) return `A marked hex sends ${this.#game.unit(unit).name} there instead.`;
    if (kind === "march" && !toward) return "Choose more stacks, then the hex that they make for.";
    return this.isChangeable && "Choose a unit here to change its hex.";
  }

  #tile({ unit: id, to }, desk) {
    const unit = this.#game.unit(id);
    const click = () => desk.amend(() => this.ask({ unit: id }));
    const pressed = String(id === this.request.unit);
    return html(
      "button",
      { class: "pick", title: unit.name, "data-pick": id, "aria-pressed": pressed, click },
      counterFace(unit),
      html("span", { class: "visually-hidden" }, `${unit.name}, ${unit.factors}, `),
      html("span", { class: "bound" }, to ? `to ${to}` : "stays"),
    );
  }
}
