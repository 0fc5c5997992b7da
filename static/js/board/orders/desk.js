// Turns clicks into orders. It knows no rule: the server lists what is legal, and says why not.
import { explain, Problem } from "../api.js";
import { toggleAttackers } from "./attacks.js";
import { chosenIn, nextToAct, singledOut } from "./choosing.js";
import { aimOf, hexesOf, LegalOrders } from "./legal.js";
import { Selection } from "./selection.js";

/** The types of order for which a step exists, and which a click on a marked hex thus means. */
const ORDINARY = ["move", "place", "retreat", "advance"];

export class Desk {
  legal;
  selection = new Selection();
  /** The hex whose terrain and stack the panel lists. */
  hex = null;
  /** Several offers for the hex that was clicked, of which the player must pick one. */
  choices = [];
  /** `{order, caption, preview}`, awaiting confirmation. An illegal attack has no preview. */
  draft = null;
  /** Several orders that the server has worked out, to be changed or confirmed as one. */
  outline = null;
  /** `{caption, retry}` of an order on its way, or of one to which the server gave no answer. */
  unanswered = null;
  /** `{hex, request, isLegal}`, if the stack chosen just before found no room in this one's hex. */
  swap = null;
  /** Why the last click gave no order. It stays until the next one. */
  refusal = null;
  /** Why the units in `hex` offer nothing. */
  remark = null;
  /** Functions of a draft that return more controls for it. */
  draftControls = [];

  #game;
  #grid;
  #listeners = [];
  #work = Promise.resolve();
  #pending = 0;
  /** The position that `legal` is for. */
  #position = null;
  /** The calls to `recover` since the server last said what is legal. */
  #calls = 0;
  /** The unit from which "next unit" goes on. */
  #lastVisited = null;
  /** Whether the player has put the outline aside, for the rest of this battle. */
  #isOneByOne = false;

  constructor(game, grid) {
    this.#game = game;
    this.#grid = grid;
    this.legal = new LegalOrders(game);
    game.watchShown(() => this.#queue(() => {}));
  }

  /** Calls `listener(desk)` when the desk becomes busy, and when it has settled. */
  watch(listener) {
    this.#listeners.push(listener);
  }

  get isBusy() {
    return this.#pending > 0;
  }

  /** The unit that the player has in mind, if any. */
  get subject() {
    return this.#game.unit(this.selection.unitIds[0]) ?? this.#game.stack(this.hex)[0];
  }

  /** The player's units in the hex that an order asks about. The click may have meant them. */
  get bystanders() {
    const { order } = this.draft ?? this.choices[0] ?? {};
    const stack = this.#game.stack(order && aimOf(order));
    return stack.filter((unit) => unit.side === this.#game.view.active);
  }

  /** With `isChoosing`, as for standing orders, the player's units are chosen one at a time. */
  clickHex(hex, how = {}) {
    return this.#act(async (bystanders) => {
      const { draft, legal, outline } = this;
      const meansThem = bystanders[0]?.hex === hex;
      const fitting = meansThem ? [] : this.selection.at(hex);
      const [top] = this.#game.stack(hex);
      const attackers = draft && legal.attackersFor(draft.order).filter((id) => this.#isIn(id, hex));
      if (draft && [draft.order.to, ...hexesOf(draft.order)].includes(hex) && !meansThem) return;
      if (outline) {
        await this.#amend(() => outline.clickHex(hex, how.unitId));
      } else if (attackers?.length) {
        await this.#draftAttack(toggleAttackers(attackers)(draft.order));
      } else if (hex in legal.targets) {
        await this.#draftAttack(await legal.attackOn(hex, this.selection.unitIds));
      } else if (fitting.length > 1) {
        Object.assign(this, { choices: fitting, draft: null });
      } else if (fitting.length) {
        await this.#propose(fitting[0], this.#mayBeLook(fitting[0].order, how));
      } else if (how.isChoosing && this.#game.view.you.includes(top?.side)) {
        await this.#singleOut(how.unitId ?? top.id);
      } else if (legal.readyIn(hex).length) {
        await this.#chooseIn(hex, how);
      } else {
        await this.#lookAt(hex);
      }
    });
  }

  /** Singles a unit out. After that, a click on another of its stack adds or removes it. */
  clickUnit(unitId) {
    this.#act(() => this.#singleOut(unitId));
  }

  chooseStack(hex) {
    this.#act(async () =>
      this.#select(await Selection.ofStack(this.legal, this.legal.readyIn(hex))),
    );
  }

  chooseWay(way) {
    this.#act(() => (this.selection.way = way === this.selection.way ? null : way));
  }

  /** Chooses the next stack or off-map unit that can act, or with a `step` of -1 the last. */
  next(step = 1) {
    if (this.outline?.isChangeable) return this.amend((outline) => outline.next(step));
    return this.#act(async () => {
      const { units } = this.#game.view;
      const unit = nextToAct(this.legal, step > 0 ? units : units.toReversed(), this.#lastVisited);
      if (!unit) return;
      this.#lastVisited = unit.id;
      const unitIds = unit.hex ? this.legal.readyIn(unit.hex) : [unit.id];
      this.#select(await Selection.ofStack(this.legal, unitIds));
    });
  }

  /** `change` is one of those in attacks.js. */
  reviseAttack(change) {
    this.#act(() => this.#draftAttack(change(this.draft.order, this.legal)));
  }

  propose(offer) {
    this.#act(() => this.#propose(offer));
  }

  /** Shows what the computer would do, or has `said` that it would, for the player to confirm. */
  suggest(said) {
    this.#act(async () => {
      const { order, caption, reason } = said ?? (await this.#game.api.json("GET", "/suggestion"));
      if (order.hex in this.legal.targets) {
        await this.#draftAttack(order);
      } else {
        // An order for a whole army, such as to entrench every unit, selects none of it.
        const { units = [] } = order;
        const isStack = units.every((id) => this.#isIn(id, this.#game.unit(units[0]).hex));
        this.#select(await Selection.of(this.legal, isStack ? units : []));
        await this.#propose({ order, caption }, true);
      }
      if (this.draft) this.draft.reason = reason;
    });
  }

  /** Has the server work out several orders: the computer's advice, or as POST /outline takes it. */
  askForOutline(request) {
    this.#act(() => this.#openOutline(request));
  }

  /** `change(outline)` may return why it could not be made. */
  amend(change) {
    return this.#act(() => this.outline && this.#amend(change));
  }

  confirm() {
    return this.#act(async () => {
      const { draft, outline } = this;
      if (draft?.preview) await this.#give(draft);
      else if (!draft && outline?.orders.length)
        await this.#send(outline.summary, "/sequences", { orders: outline.orders });
    });
  }

  retry() {
    if (this.unanswered) this.#act(this.unanswered.retry);
  }

  /** Drops the draft, or else the outline, or else the selection. */
  cancel() {
    this.#act(async () => {
      if (this.draft && (this.outline || this.selection.offers.length)) {
        this.draft = null;
      } else if (this.outline?.isAftermath) {
        this.#isOneByOne = true;
        await this.#chooseFirst();
      } else {
        this.#select(new Selection());
      }
    });
  }

  /**
   * Called whenever the server answers a poll. Asks again what is legal, if the server failed to
   * say: at the 1st, 2nd, 4th, 8th... call.
   */
  recover() {
    if (this.isBusy) return;
    if (this.#position !== this.#shownPosition) {
      if (Number.isInteger(Math.log2(++this.#calls))) this.#queue(() => (this.refusal = null));
    } else if (this.unanswered) {
      this.refusal = `The server is back, but never got this order: ${this.unanswered.caption}`;
      this.#tell();
    }
  }

  get #shownPosition() {
    const { past, movedAt } = this.#game;
    return past ? `past ${past.revision}` : `present ${movedAt}`;
  }

  /** A click made on one position is dropped if the game has moved on before its turn comes. */
  #act(task) {
    const seen = this.#position;
    return this.#queue(() => {
      if (seen !== null && seen !== this.#position) return undefined;
      const { bystanders } = this;
      Object.assign(this, { refusal: null, remark: null, choices: [], unanswered: null });
      return task(bystanders);
    });
  }

  /** Runs tasks one at a time, each on the latest position, and then shows the outcome. */
  #queue(task) {
    this.#pending++;
    this.#tell();
    this.#work = this.#work.then(async () => {
      try {
        await this.#refresh();
        await task();
        await this.#refresh();
      } catch (error) {
        await this.#explain(error);
      }
      this.#pending--;
      this.#tell();
    });
    return this.#work;
  }

  async #explain(error) {
    if (error instanceof Problem) this.unanswered = null;
    this.refusal = explain(error);
    if (this.unanswered) {
      const { wasSent, caption } = this.unanswered;
      const fate = wasSent ? "may not have arrived" : "was not given";
      this.refusal += ` This order ${fate}, and is not sent again by itself: ${caption}`;
    } else if (error.status === 409) {
      this.refusal = "The game had moved on. This is the new position.";
      await this.#game.catchUp().catch(explain);
    }
  }

  #tell() {
    for (const listener of this.#listeners) listener(this);
  }

  /** News from elsewhere leaves the player with the hex and the units that they had chosen. */
  async #refresh() {
    const [{ shown }, position] = [this.#game, this.#shownPosition];
    if (position === this.#position) return;
    const [hex, kept] = [this.hex, this.selection.unitIds.filter((id) => this.#isIn(id, this.hex))];
    this.legal = new LegalOrders(this.#game);
    this.#select(new Selection(kept), hex);
    if (this.unanswered) this.refusal = null;
    Object.assign(this, { choices: [], remark: null, unanswered: null });
    const legal = (this.legal = await LegalOrders.of(this.#game));
    [this.#position, this.#calls] = [position, 0];
    const inBattle = shown.focus && !(shown.focus in legal.targets) && legal.ready.length;
    this.#isOneByOne &&= inBattle;
    if (!inBattle) return this.#select(await Selection.of(legal, kept), hex);
    await this.#chooseFirst();
    const isWanted = this.selection.ways.length > 0 && !this.#isOneByOne;
    if (isWanted) await this.#openOutline({ kind: "aftermath" }, legal.ready[0]);
  }

  /** In the middle of a battle there are few units to choose from, so save a click. */
  async #chooseFirst() {
    this.#select(await Selection.of(this.legal, this.legal.ready.slice(0, 1)));
  }

  async #openOutline(request, unitId) {
    const { Outline } = await import(request.kind === "advice" ? "./advice.js" : "./outline.js");
    const outline = new Outline(this.#game, this.legal, request);
    await outline.ask({ unit: unitId });
    if (outline.isAftermath && !outline.orders.length) return;
    this.outline = outline;
    await this.#amend(() => null);
  }

  async #amend(change) {
    const { outline } = this;
    const refusal = await change(outline);
    this.#select(outline.selection);
    Object.assign(this, { outline, refusal });
  }

  /**
   * A click on counters may be meant to look at them or choose them. A plain move is trusted if a
   * pointer has shown its path, or they can do no more. Trains reach most of the map, and so ask.
   */
  #mayBeLook(order, { isTouch, isChoosing }) {
    const hex = aimOf(order);
    if (order.type === "move" && !isChoosing) return isTouch && this.legal.readyIn(hex).length > 0;
    const isMeant = ORDINARY.includes(order.type) || this.selection.way;
    return !isMeant || this.#game.stack(hex).length > 0;
  }

  #isIn(unitId, hex) {
    return this.#game.unit(unitId).hex === hex;
  }

  #select(selection, hex = this.#game.unit(selection.unitIds[0])?.hex ?? null) {
    Object.assign(this, { selection, hex, swap: null, draft: null, outline: null });
  }

  async #singleOut(unitId) {
    const unit = this.#game.unit(unitId);
    const stack = this.#game.stack(unit.hex);
    this.#select(await singledOut(this.legal, this.selection, unitId, stack), unit.hex);
    if (unit.hex && !this.legal.ready.includes(unitId)) await this.#remarkOn(unit);
  }

  async #chooseIn(hex, how) {
    const { selection: former, subject } = this;
    this.#select(await chosenIn(this.legal, former, hex, how));
    const isOther = subject?.hex && subject.hex !== hex;
    if (!isOther || !former.stopsShortOf(hex, this.#grid)) return;
    const request = { kind: "swap", units: [...former.unitIds, ...this.selection.unitIds] };
    this.swap = { hex: subject.hex, request, isLegal: await this.legal.canOutline(request) };
  }

  /** A click on a hex that offers nothing lists what is there, and says why it offers nothing. */
  async #lookAt(hex) {
    const [top] = this.#game.stack(hex);
    const isOwn = top?.side === this.#game.view.active;
    const meant = this.selection.meantFor(hex, Boolean(top) && !isOwn);
    if (meant && !this.selection.at(hex).length) {
      Object.assign(this, { hex, draft: null });
      await this.#propose({ order: meant, caption: "Confirm" }, true);
    } else {
      this.#select(new Selection(), hex);
      if (top) await this.#remarkOn(top);
    }
  }

  async #remarkOn(unit) {
    this.remark = await this.legal.whyIdle(unit, this.#grid);
  }

  async #draftAttack(order) {
    const { preview, refusal = null } = order.units.length ? await this.legal.weigh(order) : {};
    this.#select(new Selection(order.units), null);
    Object.assign(this, { refusal, draft: { order, caption: "Attack", preview } });
  }

  /** Gives an order at once if it can be undone and brings no warning, and otherwise asks first. */
  async #propose(offer, mustAsk = false) {
    const { order, caption } = offer;
    if (order.type === "undo") return this.#give(offer);
    if (!mustAsk) this.unanswered = { caption, retry: () => this.#propose(offer) };
    const { preview, refusal } = await this.legal.weigh(order);
    this.unanswered = null;
    if (refusal) return Object.assign(this, { refusal, draft: null });
    const isHarmless = preview.undoable && !preview.warnings.length && !preview.chances?.length;
    if (isHarmless && !mustAsk) return this.#give(offer);
    return Object.assign(this, { draft: { order, caption, preview } });
  }

  #give({ order, caption }) {
    return this.#send(caption, "/orders", { order });
  }

  async #send(caption, path, body) {
    const { revision } = this.legal;
    this.unanswered = { caption, wasSent: true, retry: () => this.#send(caption, path, body) };
    const { given, ...changes } = await this.#game.api.give(path, { revision, ...body });
    this.unanswered = null;
    this.#select(new Selection());
    this.#game.absorb(changes);
    if (given < body.orders?.length)
      this.refusal = "Your opponent's answer came between, so the later orders were not given.";
  }
}
