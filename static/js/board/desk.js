// Turns clicks into orders. It knows no rule: the server lists what is legal, and says why not.
import { explain, Problem } from "./api.js";

const NOTHING_LEGAL = { units: [], orders: [], captions: [], targets: {} };

/** The hex that an order is aimed at, if it has one. */
export function aimOf(order) {
  return order.to ?? order.hex;
}

function offersIn({ orders, captions }) {
  return orders.map((order, index) => ({ order, caption: captions[index] }));
}

function toggled(ids, id) {
  return ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id];
}

export class Desk {
  legal = NOTHING_LEGAL;
  /** The hex whose units the panel lists. */
  hex = null;
  /** The ids of the chosen units, and the orders that they can be given. */
  chosen = [];
  offers = [];
  /** Several orders for the hex that was clicked, of which the player must pick one. */
  choices = [];
  /** `{order, caption, preview}`, awaiting confirmation. An illegal attack has no preview. */
  draft = null;
  refusal = null;

  #game;
  #render;
  #work = Promise.resolve();
  #pending = 0;
  #revision = null;

  constructor(game, render) {
    this.#game = game;
    this.#render = render;
    game.watch(() => this.#queue(() => {}));
  }

  get isBusy() {
    return this.#pending > 0;
  }

  get generalOffers() {
    return offersIn(this.legal);
  }

  clickHex(hex, unitId) {
    this.#act(async () => {
      const fitting = this.offers.filter(({ order }) => aimOf(order) === hex);
      const candidates = this.legal.targets[this.draft?.order.hex] ?? [];
      const attacker = this.#clickedAmong(candidates, hex, unitId);
      if (attacker) {
        await this.#toggleAttacker(attacker);
      } else if (hex in this.legal.targets) {
        await this.#aimAt(hex);
      } else if (fitting.length === 1) {
        await this.#propose(fitting[0]);
      } else if (fitting.length > 1) {
        this.choices = fitting;
      } else {
        await this.#lookAt(hex, unitId);
      }
    });
  }

  /** Chooses one unit; but once several are chosen, a click adds or removes one. */
  clickUnit(unitId) {
    this.#act(() => {
      const adjusts = this.chosen.length > 1 || this.chosen.includes(unitId);
      const isFromStack = this.#game.unit(unitId).hex === this.hex;
      return this.#choose(adjusts && isFromStack ? toggled(this.chosen, unitId) : [unitId]);
    });
  }

  chooseTogether(unitIds) {
    this.#act(() => this.#choose(unitIds));
  }

  toggleAttacker(unitId) {
    this.#act(() => this.#toggleAttacker(unitId));
  }

  propose(offer) {
    this.#act(() => this.#propose(offer));
  }

  confirm() {
    this.#act(() => this.draft?.preview && this.#give(this.draft.order));
  }

  cancel() {
    this.#act(() => this.#clear());
  }

  /** A click made on one position is dropped if the game has moved on before its turn comes. */
  #act(task) {
    const seen = this.#revision;
    this.#queue(() => {
      if (seen !== null && seen !== this.#revision) return undefined;
      this.refusal = null;
      this.choices = [];
      return task();
    });
  }

  /** Runs tasks one at a time, each on the latest position, and then shows the outcome. */
  #queue(task) {
    this.#pending++;
    this.#render(this);
    this.#work = this.#work.then(async () => {
      try {
        await this.#refresh();
        await task();
        await this.#refresh();
      } catch (error) {
        const isStale = error.status === 409;
        this.refusal = isStale ? "The game had moved on. This is the new position." : explain(error);
        if (isStale) await this.#game.catchUp().catch(explain);
      }
      this.#pending--;
      this.#render(this);
    });
  }

  async #refresh() {
    const { revision, focus } = this.#game.view;
    if (revision === this.#revision) return;
    this.legal = NOTHING_LEGAL;
    this.#clear();
    if (this.#game.isMyTurn) this.legal = await this.#game.api.legal();
    this.#revision = revision;
    // In the middle of a battle there are few units to choose from, so save a click.
    const inBattle = focus && !(focus in this.legal.targets);
    if (inBattle && this.legal.units.length) await this.#choose(this.legal.units.slice(0, 1));
  }

  #clear() {
    Object.assign(this, { hex: null, chosen: [], offers: [], choices: [], draft: null });
  }

  async #choose(unitIds) {
    const canAct = unitIds.length && unitIds.every((id) => this.legal.units.includes(id));
    const offers = canAct ? offersIn(await this.#game.api.legal(unitIds)) : [];
    this.#clear();
    const hex = this.#game.unit(unitIds[0])?.hex ?? null;
    Object.assign(this, { hex, chosen: unitIds, offers });
  }

  /** The clicked unit if it is a candidate, or else the topmost candidate in its hex. */
  #clickedAmong(candidates, hex, unitId) {
    const stack = this.#game.stack(hex).map((unit) => unit.id);
    return [unitId, ...stack.toReversed()].find((id) => candidates.includes(id));
  }

  /** A click on a hex that is no destination: choose a unit there, or ask why it is none. */
  async #lookAt(hex, unitId) {
    const ready = this.#clickedAmong(this.legal.units, hex, unitId);
    const aimed = this.offers.find(({ order }) => aimOf(order))?.order;
    if (ready) {
      await this.#choose(this.chosen.join() === ready ? [] : [ready]);
    } else if (aimed) {
      await this.#propose({ order: { ...aimed, ["to" in aimed ? "to" : "hex"]: hex } });
    } else {
      this.#clear();
      this.hex = hex;
    }
  }

  /** Opens an attack with the largest group that the server lists for it. */
  async #aimAt(hex) {
    let units = this.legal.targets[hex];
    for (const unitId of new Set([...this.chosen, ...units])) {
      const listed = (await this.#game.api.legal([unitId])).orders.filter((x) => x.hex === hex);
      if (listed.length) {
        units = listed.toSorted((one, other) => other.units.length - one.units.length)[0].units;
        break;
      }
    }
    await this.#draftAttack(hex, units);
  }

  #toggleAttacker(unitId) {
    const { hex, units } = this.draft.order;
    return this.#draftAttack(hex, toggled(units, unitId));
  }

  async #draftAttack(hex, units) {
    const order = { type: "attack", hex, units };
    let preview = null;
    try {
      if (units.length) preview = await this.#preview(order);
    } catch (error) {
      if (!(error instanceof Problem) || error.status !== 422) throw error;
      this.refusal = error.message;
    }
    this.#clear();
    Object.assign(this, { chosen: units, draft: { order, caption: "Attack", preview } });
  }

  /** Gives an order at once if there is nothing to weigh up, and otherwise asks first. */
  async #propose({ order, caption }) {
    const preview = await this.#preview(order);
    const isWeighty = !preview.undoable && (preview.summary || order.type === "end_phase");
    if (isWeighty || preview.warnings.length) this.draft = { order, caption, preview };
    else await this.#give(order);
  }

  #preview(order) {
    return this.#game.api.json("POST", "/preview", { order, revision: this.#revision });
  }

  async #give(order) {
    this.#game.absorb(await this.#game.api.giveOrder(this.#revision, order));
  }
}
