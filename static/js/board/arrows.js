// Arrows on the map: the attack that is being planned, and the opponent's latest moves.
import { byId, show, svg } from "./dom.js";

const HEAD = 14;
const HEAD_ANGLE = 0.55;

export class Arrows {
  #map;
  #trails = svg("g", { id: "trails" });
  #thrusts = svg("g");

  constructor(map) {
    this.#map = map;
    byId("units").before(this.#trails);
    byId("overlay").append(this.#thrusts);
    this.#trails.setAttribute("pointer-events", "none");
  }

  /** `paths` are lists of hexes. Each arrow stops short, where a counter will not hide it. */
  showTrails(paths) {
    const trails = paths.map((path) => {
      const points = path.map((hex) => this.#map.centre(hex));
      const tip = between(points.at(-2), points.pop(), 0.55);
      return arrow("trail", [...points, tip]);
    });
    show(this.#trails, trails);
  }

  showThrusts(origins, target) {
    const thrusts = origins.map((origin) => {
      const ends = [this.#map.centre(origin), this.#map.centre(target)];
      return arrow("thrust", [between(...ends, 0.38), between(...ends, 0.66)]);
    });
    show(this.#thrusts, thrusts);
  }
}

function between(from, to, share) {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

function arrow(className, points) {
  const [before, tip] = points.slice(-2);
  const back = Math.atan2(before.y - tip.y, before.x - tip.x);
  const barb = (turn) => ({
    x: tip.x + HEAD * Math.cos(back + turn),
    y: tip.y + HEAD * Math.sin(back + turn),
  });
  const line = (through) => through.map(({ x, y }) => `${x},${y}`).join(" ");
  return svg(
    "g",
    { class: className },
    svg("polyline", { class: "route", points: line(points) }),
    svg("polyline", { points: line([barb(HEAD_ANGLE), tip, barb(-HEAD_ANGLE)]) }),
  );
}
