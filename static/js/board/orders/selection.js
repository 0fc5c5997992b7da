// The units that the player has chosen, and the orders that they can be given.
import { aimedAt, aimOf } from "./legal.js";

export class Selection {
  /** The one type of order that clicks are to give, where the units have several. */
  way = null;

  /** `isWhole` says that a stack came with one click, so the next click may single one unit out. */
  constructor(unitIds = [], offers = [], isWhole = false) {
    Object.assign(this, { unitIds, offers, isWhole });
  }

  static async of(legal, unitIds) {
    return new Selection(unitIds, await legal.offersFor(unitIds));
  }

  /** All of these units if they can go somewhere together, and otherwise the `favourite`. */
  static async ofStack(legal, unitIds, favourite = unitIds[0]) {
    const offers = unitIds.length > 1 ? await legal.offersFor(unitIds) : [];
    const canGo = offers.some(({ order }) => aimOf(order));
    return canGo ? new Selection(unitIds, offers, true) : Selection.of(legal, [favourite]);
  }

  /** The types of order, other than attacks, that are given by clicking a hex. */
  get ways() {
    const orders = this.offers.map(({ order }) => order);
    return [...new Set(orders.filter((x) => aimOf(x) && x.type !== "attack").map((x) => x.type))];
  }

  /** The offers that are taken by clicking a hex. */
  get aimed() {
    return this.offers.filter(
      ({ order }) => aimOf(order) && (this.way ?? order.type) === order.type,
    );
  }

  /** The offers that are taken by a button. */
  get unaimed() {
    return this.offers.filter(({ order }) => !aimOf(order));
  }

  /** The words for one of the `ways`, with no hex in them: "By rail to …". */
  captionOf(way, place = "…") {
    const { order, caption } = this.offers.find((offer) => offer.order.type === way);
    return caption.replace(aimOf(order), place);
  }

  /** The offers for a hex. Where a plain move will do, the other ways must be asked for. */
  at(hex) {
    const fitting = this.aimed.filter(({ order }) => aimOf(order) === hex);
    const moves = fitting.filter(({ order }) => order.type === "move");
    return moves.length ? moves : fitting;
  }

  /** Whether the units can cross the map to a hex beside this one, but are not offered this. */
  stopsShortOf(hex, grid) {
    const isBeside = ({ order }) => grid.span(aimOf(order), hex) === 1;
    return this.marches && !this.at(hex).length && this.aimed.some(isBeside);
  }

  /** Whether units on the map can be moved, or set up elsewhere. */
  get marches() {
    return this.ways.some((way) => ["move", "place"].includes(way));
  }

  /** The order that a click on an unmarked hex seems to mean, for the server to refuse. */
  meantFor(hex, holdsEnemy) {
    const orders = this.aimed.map(({ order }) => order);
    const fitting = orders.find((order) => "hex" in order === holdsEnemy) ?? orders[0];
    return fitting && aimedAt(fitting, hex);
  }
}
