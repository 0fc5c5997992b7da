// Keeps the server's picture in step with the view, and highlights things on it.
import { Camera } from "./camera.js";
import { byId, show, svg } from "./dom.js";

export class BoardMap {
  #game;
  #hexes = new Map();
  #pieces = new Map();
  #season;

  constructor(game) {
    this.#game = game;
    this.camera = new Camera(byId("map"));
    for (const hex of byId("hexes").children) this.#hexes.set(hex.dataset.hex, hex);
    this.#season = seasonOf(game.view);
    show(byId("units"));
    game.watch(() => {
      this.#placeUnits();
      this.#placeControl();
      this.#repaintGround();
    });
  }

  /** Calls `listener(hex, unitId)` for each click on a hex or on a counter in it. */
  onPick(listener) {
    byId("map").addEventListener("click", ({ target }) => {
      const unitId = target.closest(".unit")?.dataset.unit;
      const hex = unitId ? this.#game.unit(unitId).hex : target.closest(".hex")?.dataset.hex;
      if (hex && !this.camera.wasDragged) listener(hex, unitId);
    });
  }

  centre(hex) {
    const { x, y } = this.#hexes.get(hex).dataset;
    return { x: Number(x), y: Number(y) };
  }

  reveal(hexes) {
    this.camera.reveal(hexes.map((hex) => this.centre(hex)));
  }

  describe(hex) {
    return this.#hexes.get(hex).textContent.trim();
  }

  /** Gives a class to exactly these hexes. */
  markHexes(className, labels) {
    mark(this.#hexes, className, labels);
  }

  markUnits(className, unitIds) {
    mark(this.#pieces, className, unitIds);
  }

  #placeUnits() {
    const layer = byId("units");
    const { stackX, stackY } = layer.dataset;
    let previous = null;
    for (const unit of this.#game.view.units) {
      reprint(unit);
      if (!unit.hex) {
        this.#pieces.get(unit.id)?.remove();
        this.#pieces.delete(unit.id);
        continue;
      }
      if (!this.#pieces.has(unit.id)) {
        this.#pieces.set(unit.id, svg("g", { class: "unit", "data-unit": unit.id }));
        if (previous) previous.after(this.#pieces.get(unit.id));
        else layer.prepend(this.#pieces.get(unit.id));
      }
      const stack = this.#game.stack(unit.hex);
      const depth = (stack.indexOf(unit) - (stack.length - 1) / 2) / Math.max(1, stack.length - 1);
      const { x, y } = this.centre(unit.hex);
      previous = this.#pieces.get(unit.id);
      previous.style.transform = `translate(${x + depth * stackX}px, ${y + depth * stackY}px)`;
      previous.dataset.at = unit.hex;
      dress(previous, unit, layer.dataset);
    }
  }

  #placeControl() {
    const pips = Object.entries(this.#game.view.control).map(([side, hexes]) =>
      hexes.map((hex) => svg("use", { href: `#control-${side}`, ...this.centre(hex) })),
    );
    show(byId("control"), pips);
  }

  async #repaintGround() {
    const season = seasonOf(this.#game.view);
    if (season === this.#season) return;
    const picture = await this.#game.api.picture();
    byId("ground").replaceWith(picture.getElementById("ground"));
    this.#season = season;
  }
}

function seasonOf(view) {
  return [view.weather, ...view.frozen_rivers].join();
}

function mark(elements, className, keys) {
  const marked = new Set(keys);
  for (const [key, element] of elements) element.classList.toggle(className, marked.has(key));
}

/** Losses can change a counter's factors. Every copy of the counter shows this one text. */
function reprint(unit) {
  const text = byId(`counter-${unit.id}`).querySelector(".factors");
  if (!text || text.textContent === unit.factors) return;
  if (unit.factors.length < text.textContent.length) text.removeAttribute("textLength");
  text.textContent = unit.factors;
}

function dress(piece, unit, { badgeX, badgeY, badgeStep }) {
  if (piece.dataset.marks === unit.marks.join(" ")) return;
  piece.dataset.marks = unit.marks.join(" ");
  show(
    piece,
    svg("title", {}, unit.name),
    svg("rect", { class: "ring", x: -32, y: -32, width: 64, height: 64, rx: 5 }),
    svg("use", { href: `#counter-${unit.id}` }),
    unit.marks.map((key, index) =>
      svg("use", { href: `#badge-${key}`, x: badgeX, y: Number(badgeY) + index * badgeStep }),
    ),
  );
}
