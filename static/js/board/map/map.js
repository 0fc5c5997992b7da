// Keeps the server's picture in step with the position that is shown, and highlights things on it.
import { explain } from "../api.js";
import { byId, show, svg } from "../dom.js";
import { Camera } from "./camera.js";
import { followGestures } from "./gestures.js";
import { Grid } from "./grid.js";
import { Pieces } from "./pieces.js";

export class BoardMap {
  grid = new Grid();

  #game;
  #hexes = new Map([...byId("hexes").children].map((hex) => [hex.dataset.hex, hex]));
  #pieces = new Pieces(this.grid);
  #pips = new Map();
  /** The base map has a picture of its own, so that no highlight or move redraws it. */
  #backdrop = svg("svg", { viewBox: byId("map").getAttribute("viewBox") }, byId("ground"));
  #baseMaps = new Map();

  constructor(game) {
    this.#game = game;
    byId("map").before(this.#backdrop);
    byId("map").querySelector(":scope > title")?.remove();
    this.camera = new Camera(byId("map").viewBox.baseVal);
    this.#baseMaps.set(seasonOf(game.view), byId("ground"));
    show(byId("control"));
    game.watchShown((view) => {
      this.#pieces.place(view.units);
      this.#placeControl(view);
      this.#repaintGround(view).catch(explain);
    });
  }

  /** Calls `pick(hex, {unitId, isTouch, ...})` for each click, and `hover(hex)` for the mouse. */
  listen({ pick, hover }) {
    const hexUnder = (event) => this.grid.at(this.camera.pointUnder(event));
    followGestures(this.camera, {
      hover: (event) => hover(event && hexUnder(event)),
      click: (event, isTouch) => {
        // The hex decides, since a counter that is still sliding may be over any other.
        const hex = hexUnder(event);
        const { unit, at } = event.target.closest(".unit")?.dataset ?? {};
        const unitId = at === hex ? unit : undefined;
        if (hex) pick(hex, { unitId, isTouch, alone: event.shiftKey, isRepeat: event.detail > 1 });
      },
    });
  }

  /** A new group to draw in: over the counters, or just `under` one of the picture's groups. */
  layer(id, { under } = {}) {
    const group = svg("g", { id, "pointer-events": "none" });
    if (under) byId(under).before(group);
    else byId("overlay").append(group);
    return group;
  }

  reveal(hexes) {
    this.camera.reveal(this.#centres(hexes));
  }

  frame(hexes) {
    this.camera.frame(this.#centres(hexes));
  }

  /** Gives a class to exactly these hexes. */
  markHexes(className, labels) {
    mark(this.#hexes, className, labels);
  }

  markUnits(className, unitIds) {
    mark(this.#pieces.elements, className, unitIds);
  }

  #centres(hexes) {
    return hexes.filter((hex) => this.grid.has(hex)).map((hex) => this.grid.centre(hex));
  }

  #placeControl({ control }) {
    const held = Object.entries(control).flatMap(([side, hexes]) => hexes.map((x) => [x, side]));
    const owners = new Map(held.filter(([hex]) => this.grid.has(hex)));
    for (const [hex, pip] of this.#pips) {
      if (pip.dataset.side === owners.get(hex)) continue;
      pip.remove();
      this.#pips.delete(hex);
    }
    for (const [hex, side] of owners) {
      if (this.#pips.has(hex)) continue;
      const pip = svg("use", {
        href: `#control-${side}`,
        "data-side": side,
        ...this.grid.centre(hex),
      });
      this.#pips.set(hex, byId("control").appendChild(pip));
    }
  }

  async #repaintGround(view) {
    const season = seasonOf(view);
    if (!this.#baseMaps.has(season)) {
      const picture = await this.#game.api.picture(view.revision);
      this.#baseMaps.set(season, picture.getElementById("ground"));
    }
    const baseMap = this.#baseMaps.get(seasonOf(this.#game.shown));
    if (baseMap && baseMap.parentNode !== this.#backdrop) show(this.#backdrop, baseMap);
  }
}

function seasonOf(view) {
  return [view.weather, ...view.frozen_rivers].join();
}

function mark(elements, className, keys) {
  const marked = new Set(keys);
  for (const [key, element] of elements) element.classList.toggle(className, marked.has(key));
}
