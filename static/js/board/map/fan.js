// Spreads a stack out over its hex, so that each counter can be read and picked.
import { byId, show, svg } from "../dom.js";
import { face } from "../words.js";
import { totalsPlate } from "./stacks.js";

const CELL = { x: 76, y: 72 };
/** The furthest that a fan reaches, which leaves free the middle of every hex around it. */
const ROOM = { x: 92, y: 74 };
/** Under a mouse or the cursor, a fan grows until its counters have this scale on the screen. */
const READABLE = 0.6;
/** Long enough that a mouse which is only passing opens nothing. */
const DWELL_MS = 120;

export class Fan {
  /** The hex whose stack is spread out, if any. */
  hex = null;
  /** Its counters, by unit id. */
  elements = new Map();

  #game;
  #map;
  #pieces;
  #layer = svg("g", { id: "fan", "pointer-events": "none" });
  #peeked = null;
  #pinned = null;
  #drawn = null;
  #timer;

  constructor(game, map, pieces) {
    [this.#game, this.#map, this.#pieces] = [game, map, pieces];
    byId("overlay").after(this.#layer);
  }

  /** For the hex that the mouse or the cursor is on, or null. */
  peek(hex) {
    clearTimeout(this.#timer);
    if (hex === this.#peeked) return;
    this.#peeked = null;
    this.refresh();
    if (!hex) return;
    this.#timer = setTimeout(() => {
      this.#peeked = hex;
      this.refresh();
    }, DWELL_MS);
  }

  /** For the hex that a finger has chosen, or null. */
  pin(hex) {
    this.#pinned = hex;
    this.refresh();
  }

  /** How far above and below the middle of a hex its fan reaches under the mouse. */
  reach(hex) {
    const { half, fit } = spread(this.#game.stack(hex).length);
    return this.#game.stack(hex).length > 1 ? (half.y + 18) * this.#enlarged(fit) : 0;
  }

  /** Whether a point is on the fan. One that has grown claims no more room than it had. */
  holds(point) {
    if (!this.hex) return false;
    const { half, fit } = spread(this.elements.size);
    const { x, y } = this.#within(point, fit);
    const isOnPlate = Math.abs(x) < 40 && y > 0 && y < half.y + 14;
    return isOnPlate || (Math.abs(x) < half.x && Math.abs(y) < half.y);
  }

  unitAt(point) {
    if (!this.hex) return undefined;
    const { places, fit } = spread(this.elements.size);
    const { x, y } = this.#within(point, this.#size(fit));
    const index = places.findIndex((at) => Math.abs(x - at.x) < 33 && Math.abs(y - at.y) < 33);
    return [...this.elements.keys()][index];
  }

  refresh() {
    const hex = [this.#peeked, this.#pinned].find((x) => this.#game.stack(x).length > 1) ?? null;
    const stack = this.#game.stack(hex);
    const look = JSON.stringify([stack, hex === this.#peeked && hex]);
    if (look === this.#drawn) return;
    [this.hex, this.#drawn] = [hex, look];
    const { places, half, fit } = spread(stack.length);
    this.elements = new Map(stack.map((unit, at) => [unit.id, this.#card(unit, places[at])]));
    show(this.#layer, hex && this.#tray(stack, half, fit));
  }

  #tray(stack, half, fit) {
    const { x, y } = this.#map.grid.centre(this.hex);
    return svg(
      "g",
      { "data-hex": this.hex, transform: `translate(${x} ${y}) scale(${this.#size(fit)})` },
      svg("rect", { x: -half.x, y: -half.y, width: 2 * half.x, height: 2 * half.y, rx: 9 }),
      totalsPlate(stack, `0 ${half.y + 5}`),
      [...this.elements.values()].reverse(),
    );
  }

  /** It has the rim that its counter has on the map. */
  #card(unit, { x, y }) {
    const ring = svg("rect", { class: "ring", x: -35, y: -34, width: 70, height: 69, rx: 7 });
    const { classList } = this.#pieces.elements.get(unit.id);
    const card = svg("g", { class: classList.value, "data-fanned": unit.id }, ring, face(unit));
    card.classList.replace("unit", "fanned");
    card.style.transform = `translate(${x}px, ${y}px)`;
    return card;
  }

  #size(fit) {
    return this.hex === this.#peeked ? this.#enlarged(fit) : fit;
  }

  #enlarged(fit) {
    return Math.max(fit, READABLE / this.#map.camera.scale);
  }

  #within(point, size) {
    const { x, y } = this.#map.grid.centre(this.hex);
    return { x: (point.x - x) / size, y: (point.y - y) / size };
  }
}

/** Where some counters lie, in rows about 0,0, and the scale at which they `fit` their room. */
function spread(count) {
  const rows = count > 8 ? 3 : Math.min(2, Math.ceil(count / 2));
  const columns = Math.ceil(count / rows);
  const places = Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / columns);
    const inRow = Math.min(columns, count - row * columns);
    return {
      x: ((index % columns) - (inRow - 1) / 2) * CELL.x,
      y: (row - (rows - 1) / 2) * CELL.y,
    };
  });
  const half = { x: (columns * CELL.x) / 2 + 2, y: Math.max(42, (rows * CELL.y) / 2 + 2) };
  return { places, half, fit: Math.min(1, ROOM.x / half.x, ROOM.y / half.y) };
}
