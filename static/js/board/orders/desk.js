// Turns clicks into orders. It knows no rule: the server lists what is legal, and says why not.
import { explain } from "../api.js";
import { aimOf, LegalOrders } from "./legal.js";
import { Selection } from "./selection.js";

export class Desk {
  legal;
  selection = new Selection();
  /** The hex whose terrain and stack the panel lists. */
  hex = null;
  /** Several offers for the hex that was clicked, of which the player must pick one. */
  choices = [];
  /** `{order, caption, preview}`, awaiting confirmation. An illegal attack has no preview. */
  draft = null;
  /** Why the last click gave no order. It stays until the next one. */
  refusal = null;
  /** Why the units in `hex` offer nothing. */
  remark = null;
  /** Functions of a draft that return more controls for it. */
  draftControls = [];
  /** Async functions of an order and its preview, which return more warnings about it. */
  cautions = [];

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

  /** A finger cannot hover, so with `isTouch` an order is shown first, and given by a second tap. */
  clickHex(hex, { unitId, isTouch = false, alone = false } = {}) {
    this.#act(async () => {
      const { draft, legal } = this;
      const fitting = this.selection.at(hex);
      const attackers = legal.targets[draft?.order.hex]?.filter((id) => this.#isIn(id, hex));
      if (draft && aimOf(draft.order) === hex) {
        if (draft.preview?.undoable) await this.#give(draft.order);
      } else if (attackers?.length) {
        await this.#toggleAttackers(attackers);
      } else if (hex in legal.targets) {
        await this.#draftAttack(await legal.attackOn(hex, this.selection.unitIds));
      } else if (fitting.length > 1) {
        Object.assign(this, { choices: fitting, draft: null });
      } else if (fitting.length) {
        await this.#propose(fitting[0], isTouch);
      } else if (legal.readyIn(hex).length) {
        await this.#chooseIn(hex, unitId, alone);
      } else {
        await this.#lookAt(hex);
      }
    });
  }

  /** Singles a unit out. After that, a click on another of its stack adds or removes it. */
  clickUnit(unitId) {
    this.#act(async () => {
      const { unitIds, isWhole } = this.selection;
      const { hex } = this.#game.unit(unitId);
      const adjusts = !isWhole && unitIds.some((id) => (hex ? this.#isIn(id, hex) : id === unitId));
      const group = adjusts && (await Selection.of(this.legal, toggled(unitIds, [unitId])));
      const stands = group && (group.offers.length > 0 || unitIds.includes(unitId));
      this.#select(stands ? group : await Selection.of(this.legal, [unitId]), hex);
      if (hex && !this.legal.ready.includes(unitId))
        await this.#remarkOn(this.#game.unit(unitId));
    });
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
    return this.#act(async () => {
      const { units } = this.#game.view;
      const leads = ({ id, hex }) =>
        hex ? this.legal.readyIn(hex)[0] === id : this.legal.ready.includes(id);
      const order = step > 0 ? units : units.toReversed();
      const from = order.findIndex((unit) => unit.id === this.#lastVisited) + 1;
      const unit = [...order.slice(from), ...order.slice(0, from)].find(leads);
      if (!unit) return;
      this.#lastVisited = unit.id;
      this.#select(
        await Selection.ofStack(
          this.legal,
          unit.hex ? this.legal.readyIn(unit.hex) : [unit.id],
        ),
      );
    });
  }

  toggleAttacker(unitId) {
    this.#act(() => this.#toggleAttackers([unitId]));
  }

  propose(offer) {
    this.#act(() => this.#propose(offer));
  }

  /** Shows what the computer would do, for the player to confirm. */
  suggest() {
    this.#act(async () => {
      const { order, caption } = await this.#game.api.json("GET", "/suggestion");
      if (order.hex in this.legal.targets) {
        await this.#draftAttack(order);
      } else {
        // An order for a whole army, such as to entrench every unit, selects none of it.
        const { units = [] } = order;
        const isStack = units.every((id) => this.#isIn(id, this.#game.unit(units[0]).hex));
        this.#select(await Selection.of(this.legal, isStack ? units : []));
        await this.#propose({ order, caption }, true);
      }
      if (this.draft) this.draft.isSuggested = true;
    });
  }

  /** In a plan, `rolls` are the faces that the dice are to show. */
  confirm(rolls) {
    this.#act(() => this.draft?.preview && this.#give(this.draft.order, rolls));
  }

  /** Drops the draft, or if there is none, the selection. */
  cancel() {
    this.#act(() => {
      if (this.draft && this.selection.offers.length) this.draft = null;
      else this.#select(new Selection());
    });
  }

  /** Asks again what is legal, if the server failed to say: at the 1st, 2nd, 4th, 8th... call. */
  recover() {
    if (this.isBusy || this.#position === this.#shownPosition) return;
    if (Number.isInteger(Math.log2(++this.#calls))) this.#queue(() => (this.refusal = null));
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
      Object.assign(this, { refusal: null, remark: null, choices: [] });
      return task();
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
        const isStale = error.status === 409;
        this.refusal = isStale
          ? "The game had moved on. This is the new position."
          : explain(error);
        if (isStale) await this.#game.catchUp().catch(explain);
      }
      this.#pending--;
      this.#tell();
    });
    return this.#work;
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
    Object.assign(this, { selection: new Selection(kept), draft: null, choices: [], remark: null });
    const legal = (this.legal = await LegalOrders.of(this.#game));
    [this.#position, this.#calls] = [position, 0];
    // In the middle of a battle there are few units to choose from, so save a click.
    const inBattle = shown.focus && !(shown.focus in legal.targets) && legal.ready.length;
    if (inBattle) this.#select(await Selection.of(legal, legal.ready.slice(0, 1)));
    else this.#select(await Selection.of(legal, kept), hex);
  }

  #isIn(unitId, hex) {
    return this.#game.unit(unitId).hex === hex;
  }

  #select(selection, hex = this.#game.unit(selection.unitIds[0])?.hex ?? null) {
    Object.assign(this, { selection, hex, draft: null });
  }

  /** The first click takes the whole stack. Further ones go down it a unit at a time. */
  async #chooseIn(hex, unitId, alone) {
    const { unitIds } = this.selection;
    const ready = this.legal.readyIn(hex);
    const clicked = ready.includes(unitId) ? unitId : ready[0];
    if (!alone && !unitIds.some((id) => ready.includes(id))) {
      this.#select(await Selection.ofStack(this.legal, ready, clicked));
    } else {
      const single = alone || unitIds.length > 1 ? clicked : ready[ready.indexOf(unitIds[0]) + 1];
      this.#select(await Selection.of(this.legal, single ? [single] : []));
    }
  }

  /** A click on a hex that offers nothing lists what is there, and says why it offers nothing. */
  async #lookAt(hex) {
    const [top] = this.#game.stack(hex);
    const meant = this.selection.meantFor(hex, Boolean(top) && top.side !== this.#game.view.active);
    if (meant) {
      Object.assign(this, { hex, draft: null });
      await this.#propose({ order: meant }, true);
    } else {
      this.#select(new Selection(), hex);
      if (top) await this.#remarkOn(top);
    }
  }

  async #remarkOn(unit) {
    this.remark = await this.legal.whyIdle(unit, this.#grid);
  }

  #toggleAttackers(unitIds) {
    const { order } = this.draft;
    return this.#draftAttack({ ...order, units: toggled(order.units, unitIds) });
  }

  async #draftAttack(order) {
    const { preview, refusal = null } = order.units.length ? await this.legal.weigh(order) : {};
    this.#select(new Selection(order.units), null);
    Object.assign(this, { refusal, draft: { order, caption: "Attack", preview } });
  }

  /** Gives an order at once if it can be undone and brings no warning, and otherwise asks first. */
  async #propose({ order, caption }, mustAsk = false) {
    if (order.type === "undo") return this.#give(order);
    const { preview: plain, refusal } = await this.legal.weigh(order);
    if (refusal) return Object.assign(this, { refusal, draft: null });
    const cautions = await Promise.all(this.cautions.map((caution) => caution(order, plain)));
    const preview = { ...plain, warnings: [...plain.warnings, ...cautions.flat()] };
    if (preview.undoable && !preview.warnings.length && !mustAsk) return this.#give(order);
    return Object.assign(this, { draft: { order, caption, preview } });
  }

  async #give(order, rolls) {
    const changes = await this.#game.api.giveOrder(this.legal.revision, order, rolls);
    this.#select(new Selection());
    this.#game.absorb(changes);
  }
}

/** Adds some ids to a list, or if it has them all, takes them out. */
function toggled(ids, some) {
  const hasAll = some.every((id) => ids.includes(id));
  return hasAll ? ids.filter((id) => !some.includes(id)) : [...new Set([...ids, ...some])];
}
