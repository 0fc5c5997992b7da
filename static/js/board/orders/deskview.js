// Shows the desk in the panel: the tray, the stack that is looked at, the draft and the buttons.
import { byId, html, update } from "../dom.js";
import { counterFace, extrasOf, namedFace, typeOf, unitLine, withRuleLinks } from "../words.js";
import { toggleAttackers } from "./attacks.js";
import { aimOf, hexesOf } from "./legal.js";
import { attackTerms, draftButtons, draftLines } from "./draft.js";

const SHELVES = {
  active: "Ready to fly",
  waiting: "Arriving",
  eliminated: "Can be replaced",
  unformed: "Can be formed",
};

/** The most units that a draft lists by name. */
const MOST_NAMED = 8;

const MARKED = "a marked hex";

const isEnd = ({ order }) => order.type === "end_phase";

export class DeskView {
  #game;
  #grid;
  #desk;
  #badges;
  /** Stands for what awaited confirmation when the desk was last shown. */
  #asked;
  #shownRefusal = null;

  constructor(game, grid, desk, badges) {
    [this.#game, this.#grid, this.#desk, this.#badges] = [game, grid, desk, badges];
    desk.watch(() => this.#render());
  }

  #render() {
    const desk = this.#desk;
    const { draft, outline, refusal, unanswered, isBusy } = desk;
    const pending = draft ?? outline;
    const decision = byId("decision");
    decision.setAttribute("aria-busy", isBusy);
    if (isBusy) return;
    const hadFocus = document.activeElement.matches(":is(#stage, #decision *):focus-visible");
    decision.classList.toggle("drafting", Boolean(draft));
    decision.classList.toggle("working", Boolean(pending || desk.hex || desk.subject));
    decision.classList.toggle("on-map", Boolean(desk.hex));
    decision.classList.toggle("aiming", Boolean(draft) || desk.selection.aimed.length > 0);
    update(byId("tray"), !pending && this.#tray());
    const retry = html("button", { class: "link retry", click: () => desk.retry() }, "Try again");
    update(byId("refusal"), refusal && withRuleLinks(refusal), unanswered && retry);
    const controls = draft?.preview && desk.draftControls.map((make) => make(draft));
    const work = draft ? this.#draft() : (outline?.lines(desk) ?? this.#stack());
    update(byId("work"), work, controls);
    update(byId("commands"), draft ? draftButtons(desk) : this.#commands());
    update(byId("offers"), !pending && this.#offers());
    if (pending && !this.#asked) decision.scrollTo({ top: 0 });
    if (refusal !== this.#shownRefusal) byId("refusal").scrollIntoView({ block: "nearest" });
    // Enter on the map asks for the order, and Enter again gives it.
    const asked = draft ? "draft" : outline?.summary;
    if (hadFocus && asked && asked !== this.#asked) {
      byId(byId("confirm").disabled ? "stage" : "confirm").focus({ preventScroll: true });
    }
    [this.#asked, this.#shownRefusal] = [asked, refusal];
  }

  /** The units that can act but are not on the map, the strongest first. */
  #tray() {
    const units = this.#desk.legal.ready.map((id) => this.#game.unit(id)).filter((x) => !x.hex);
    units.sort((one, other) => other.attack - one.attack);
    const shelves = Object.entries(SHELVES).map(([status, title]) => {
      const held = units.filter((unit) => unit.status === status);
      const picks = held.map((unit) => this.#tile(unit, () => this.#desk.clickUnit(unit.id)));
      const label = html("p", { class: "eyebrow" }, `${title} (${held.length})`);
      return held.length > 0 && html("div", {}, label, html("div", { class: "tiles" }, picks));
    });
    return units.length > 0 && html("div", { class: "shelves", "data-scroll": "tray" }, shelves);
  }

  #stack() {
    const desk = this.#desk;
    const { hex, selection, choices, remark } = desk;
    const units = hex ? this.#game.stack(hex) : selection.unitIds.map((id) => this.#game.unit(id));
    const rows = units.map((unit) => this.#row(unit));
    const buttons = choices.length ? choices.map((x) => this.#button(x)) : this.#unitButtons();
    return [
      hex && html("h3", {}, this.#grid.describe(hex)),
      remark && html("p", { class: "notice", id: "remark" }, withRuleLinks(remark)),
      !choices.length &&
        rows.length > 0 &&
        html("div", { class: "rows", "data-scroll": hex }, rows),
      this.#advice() && html("p", { class: "hint" }, this.#advice()),
      buttons.length > 0 && html("div", { class: "buttons" }, buttons),
      this.#bystanders(),
    ];
  }

  #row(unit) {
    const condition = unit.marks.map((key) => this.#badges[key]?.title);
    const parts = [typeOf(unit), unit.formation, ...extrasOf(unit), ...condition];
    const detail = parts.filter(Boolean).join(" · ");
    return this.#pick(unit, () => this.#desk.clickUnit(unit.id), unitLine(unit, detail));
  }

  /** The units that the click may have been meant for. */
  #bystanders() {
    const rows = this.#desk.bystanders.map((unit) => this.#row(unit));
    return (
      rows.length > 0 && [
        html("p", { class: "hint" }, "Or choose what stands there instead:"),
        html("div", { class: "rows", "data-scroll": "bystanders" }, rows),
      ]
    );
  }

  #advice() {
    const { selection, choices, subject, hex } = this.#desk;
    if (choices.length) return "There is more than one way. Which will it be?";
    if (selection.unitIds.length && subject.hex !== hex) return `Still chosen: ${subject.name}.`;
    if (selection.isWhole) return "Choose a marked hex, or one of these units.";
    const [way, ...otherWays] = selection.ways;
    if (!way) return selection.aimed.length > 0 && "Choose a marked hex to attack.";
    return otherWays.length ? "Choose a marked hex." : `${selection.captionOf(way, MARKED)}.`;
  }

  #unitButtons() {
    const desk = this.#desk;
    const { hex, selection, legal, subject } = desk;
    const { ways, way, unitIds, aimed, unaimed } = selection;
    const isHere = subject?.hex === hex;
    const canGroup = isHere && aimed.length > 0 && unitIds.length < legal.readyIn(hex).length;
    const wayButton = (type) => {
      const state = { "data-way": type, "aria-pressed": String(type === way) };
      const click = () => desk.chooseWay(type);
      return html("button", { class: "way", ...state, click }, selection.captionOf(type));
    };
    const isGeneral = ({ caption }) => legal.general.some((offer) => offer.caption === caption);
    const standing = byId("standing-tab");
    const isOwn = isHere && hex && !this.#game.past && this.#game.view.you.includes(subject.side);
    const { swap } = desk;
    const marches = isHere && hex && selection.marches;
    const hasOthers = legal.ready.some((id) => ![hex, null].includes(this.#game.unit(id).hex));
    return [
      ...unaimed.filter((offer) => !isGeneral(offer)).map((offer) => this.#button(offer)),
      canGroup && html("button", { click: () => desk.chooseStack(hex) }, "Whole stack"),
      swap?.isLegal && this.#outliner(`Swap with ${swap.hex}`, swap.request),
      swap?.isLegal === false &&
        this.#outliner(`Why no swap with ${swap.hex}?`, swap.request, "link"),
      marches && hasOthers && this.#outliner("Add stacks", { kind: "march", units: unitIds }),
      ...(ways.length > 1 ? ways.map(wayButton) : []),
      isOwn &&
        standing &&
        html("button", { class: "link", click: () => standing.click() }, "Standing orders"),
    ].filter(Boolean);
  }

  #outliner(caption, request, className) {
    const click = () => this.#desk.askForOutline(request);
    const data = { "data-outline": request.kind, value: request.units };
    return html("button", { class: className, ...data, click }, caption);
  }

  #draft() {
    const { draft, legal } = this.#desk;
    const candidates = legal.attackersFor(draft.order).map((id) => this.#game.unit(id));
    const toggle = ({ id }) => this.#desk.reviseAttack(toggleAttackers([id]));
    const tiles = candidates.map((unit) => this.#tile(unit, () => toggle(unit)));
    if (!tiles.length) return [draftLines(draft, this.#whoAndWhere(draft)), this.#bystanders()];
    const defenders = hexesOf(draft.order).map((hex) => this.#game.stack(hex).map(namedFace));
    const row = [tiles, html("div", { class: "tiles" }, html("i", {}, "against"), defenders)];
    return draftLines(draft, [
      html("p", { class: "hint" }, `${this.#grid.describe(draft.order.hex)}. Choose who attacks:`),
      html("div", { class: "tiles", "data-scroll": "attack" }, row),
      attackTerms(this.#desk),
    ]);
  }

  /** A caption may name neither its units nor more of its hex than the label. */
  #whoAndWhere({ order, caption, preview }) {
    const said = preview?.summary ?? caption;
    const names = (order.units ?? []).map((id) => this.#game.unit(id).name);
    const listed = names.length > MOST_NAMED ? `${names.length} units` : names.join(", ");
    const who = names.some((name) => said.includes(name)) ? "" : listed;
    const parts = [who, aimOf(order) && this.#grid.describe(aimOf(order))].filter(Boolean);
    return parts.length > 0 && html("p", { class: "hint" }, parts.join(" · "));
  }

  /** What a phase offers besides its end, which is seldom wanted and so keeps out of the way. */
  #extras() {
    const { general } = this.#desk.legal;
    return general.some(isEnd) ? general.filter((x) => !isEnd(x) && x.order.type !== "undo") : [];
  }

  #offers() {
    const due = this.#desk.legal.ready.filter((id) => this.#game.unit(id).status === "waiting");
    return [
      due.length > 1 && this.#outliner("Place all arrivals", { kind: "arrivals" }),
      this.#extras().map((offer) => this.#button(offer)),
    ];
  }

  #commands() {
    const desk = this.#desk;
    const { general, ready, isOnTurn } = desk.legal;
    if (desk.outline) {
      const others = general.filter(({ order }) => desk.outline.isAftermath && !aimOf(order));
      return desk.outline.buttons(desk, others.map((offer) => this.#button(offer)));
    }
    const extras = this.#extras();
    const next = { id: "next-unit", "aria-keyshortcuts": "N", click: () => desk.next() };
    const suggest = { id: "suggest", click: () => desk.suggest() };
    const aMove = html("span", { class: "long" }, " a move");
    return [
      general.filter(isEnd).map((offer) => this.#button(offer, "primary")),
      ready.length > 0 && html("button", next, "Next", html("span", { class: "long" }, " unit")),
      general.filter((x) => !isEnd(x) && !extras.includes(x)).map((offer) => this.#button(offer)),
      isOnTurn && this.#game.view.may_suggest && html("button", suggest, "Suggest", aMove),
    ];
  }

  #button(offer, className) {
    const click = () => this.#desk.propose(offer);
    // The whole order is written out, so that a button for another one never passes for this.
    const data = { "data-order": offer.order.type, value: JSON.stringify(offer.order) };
    return html("button", { class: className, ...data, click }, offer.caption);
  }

  #tile(unit, click) {
    const name = html("span", { class: "visually-hidden" }, `${unit.name}, ${unit.factors}`);
    return this.#pick(unit, click, [counterFace(unit), name]);
  }

  #pick(unit, click, content) {
    const pressed = String(this.#desk.selection.unitIds.includes(unit.id));
    const attributes = { class: "pick", title: unit.name, "data-pick": unit.id, click };
    return html("button", { ...attributes, "aria-pressed": pressed }, content);
  }
}
