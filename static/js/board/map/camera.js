// Pans and zooms the sheet. A pan only shifts pixels that are already drawn, and so does a zoom
// until it comes to rest, when the sheet is drawn again at its new size.
import { byId } from "../dom.js";
import { distance } from "./grid.js";

const CLOSEST = 2;
const READABLE = matchMedia("(width < 50rem)").matches ? 0.54 : 0.62;
const REST_MS = 150;
/** How far the sheet's edge may be pulled in, to clear the buttons that lie over it. */
const SLACK_PX = 90;
const COMFORT_PX = 65;
/** A tap this near to a point of the sheet was on the same hex. */
const SAME_HEX = 65;

export class Camera {
  /** Whether the player has moved the camera, which is then theirs to keep. */
  isHeld = false;

  #stage = byId("stage");
  #sheet = byId("sheet");
  #size;
  /** Where the sheet's top left corner is on the stage, so that a resize moves nothing. */
  #corner = { x: 0, y: 0 };
  #scale = 1;
  #drawnAt = null;
  #rest;
  /** The point of the sheet that was last tapped or clicked, until anything else is used. */
  #tapped = null;
  #listeners = [];

  constructor({ width, height }) {
    this.#size = { x: width, y: height };
    this.#look({ x: width / 2, y: height / 2 }, this.#furthest);
    this.#followStage();
    const release = () => (this.#tapped = null);
    addEventListener("keydown", release, true);
    addEventListener("pointerdown", ({ target }) => this.#stage.contains(target) || release());
  }

  /** Calls `listener({x, y, width, height})` now and at each move, with the part that is seen. */
  watch(listener) {
    this.#listeners.push(listener);
    listener(this.#seen);
  }

  get scale() {
    return this.#scale;
  }

  get #seen() {
    const extent = pair((axis) => this.#window[axis] / this.#scale);
    const corner = pair((axis) => -this.#corner[axis] / this.#scale);
    return { ...corner, width: extent.x, height: extent.y };
  }

  get #window() {
    return { x: this.#stage.clientWidth, y: this.#stage.clientHeight };
  }

  /** The part of the stage, from its top left, that is clear of the buttons at its edges. */
  get #clear() {
    const stage = this.#stage.getBoundingClientRect();
    const upTo = (selector, axis) => {
      const buttons = byId("viewport").querySelector(selector).getBoundingClientRect();
      return buttons.height ? buttons[axis] - stage[axis] : this.#window[axis];
    };
    return { x: upTo(".zoom", "x"), y: upTo(".tools", "y") };
  }

  get #furthest() {
    const { x, y } = this.#clear;
    return Math.max(0, Math.min(x / this.#size.x, y / this.#size.y)) || READABLE;
  }

  /** The point of the sheet in the middle of the stage. */
  get middle() {
    return pair((axis) => (this.#window[axis] / 2 - this.#corner[axis]) / this.#scale);
  }

  /** The point of the sheet that a pointer is over, even while the sheet glides. */
  pointUnder({ clientX, clientY }) {
    const { left, top, width } = this.#sheet.getBoundingClientRect();
    const scale = width / this.#size.x;
    return { x: (clientX - left) / scale, y: (clientY - top) / scale };
  }

  onStage(point) {
    return pair((axis) => this.#corner[axis] + point[axis] * this.#scale);
  }

  showAll() {
    this.isHeld = true;
    const [scale, clear] = [this.#furthest, this.#clear];
    const aside = pair((axis) => (this.#window[axis] - clear[axis]) / scale);
    const middle = pair((axis) => (this.#size[axis] + aside[axis]) / 2);
    this.#look(middle, scale);
  }

  /** Shows as many of some points as fit at a size at which counters can be read. */
  frame(points) {
    if (!points.length) return;
    const scale = clamp(this.#window.x / this.#size.x, READABLE, 1);
    const reach = pair((axis) => (this.#window[axis] / 2 - COMFORT_PX) / scale);
    const around = (middle) =>
      points.filter(
        ({ x, y }) => Math.abs(x - middle.x) < reach.x && Math.abs(y - middle.y) < reach.y,
      );
    const crowd = points
      .map(around)
      .reduce((most, each) => (each.length > most.length ? each : most));
    this.#look(crowd.length ? middleOf(crowd) : points[0], scale, 0);
  }

  /** The next tap is aimed at the map as it lies now, so from here on it moves only if it must. */
  steady(tapped) {
    this.#tapped = tapped;
  }

  /** Pans as little as will bring the nearest of some points comfortably into view. */
  reveal(points) {
    if (this.#tapped && points.some((point) => distance(point, this.#tapped) < SAME_HEX)) {
      this.#uncoverTapped();
      return;
    }
    if (this.#tapped && points.some((point) => this.#isOnStage(point))) return;
    const clear = points.filter((point) => !this.#isUnderOverview(point));
    if (clear.length) this.#approach(clear);
    else if (points.length) this.#look(points[0], this.#scale);
  }

  #approach(points) {
    const shifts = points.map((point) => {
      const at = this.onStage(point);
      return pair((axis) => {
        const margin = Math.min(COMFORT_PX, this.#window[axis] / 2);
        return clamp(at[axis], margin, this.#window[axis] - margin) - at[axis];
      });
    });
    const lengths = shifts.map((shift) => distance(shift, { x: 0, y: 0 }));
    const least = Math.min(...lengths);
    if (least < COMFORT_PX / 2) return;
    const index = lengths.indexOf(least);
    const middle = this.middle;
    const nudged = pair((axis) => middle[axis] - shifts[index][axis] / this.#scale);
    this.#look(least > 2 * COMFORT_PX ? points[index] : nudged, this.#scale);
  }

  centreOn(point) {
    const at = this.onStage(point);
    this.pan(pair((axis) => this.#window[axis] / 2 - at[axis]));
  }

  pan(shift) {
    [this.isHeld, this.#tapped] = [true, null];
    this.#corner = pair((axis) => this.#corner[axis] + shift[axis]);
    this.#apply();
  }

  /** Zooms, keeping still the spot of the screen that `anchor` gives, or else the middle. */
  zoom(factor, anchor) {
    const box = this.#stage.getBoundingClientRect();
    const still = pair((axis) => (anchor ? anchor[axis] - box[axis] : this.#window[axis] / 2));
    const scale = clamp(this.#scale * factor, Math.min(this.#furthest, this.#scale), CLOSEST);
    const growth = scale / this.#scale;
    this.#scale = scale;
    this.pan(pair((axis) => (this.#corner[axis] - still[axis]) * (growth - 1)));
    clearTimeout(this.#rest);
    this.#rest = setTimeout(() => this.#draw(), REST_MS);
  }

  #isOnStage(point) {
    const at = this.onStage(point);
    return ["x", "y"].every((axis) => at[axis] >= 0 && at[axis] <= this.#window[axis]);
  }

  #isUnderOverview(point) {
    const cover = byId("overview")?.getBoundingClientRect();
    const [at, stage] = [this.onStage(point), this.#stage.getBoundingClientRect()];
    const { x, y } = pair((axis) => stage[axis] + at[axis]);
    return cover && x > cover.left && x < cover.right && y > cover.top && y < cover.bottom;
  }

  /** A panel may have grown over the spot. */
  #uncoverTapped() {
    if (this.#isOnStage(this.#tapped)) return;
    const at = this.onStage(this.#tapped);
    const inside = pair((axis) => clamp(at[axis], COMFORT_PX, this.#window[axis] - COMFORT_PX));
    this.#corner = pair((axis) => this.#corner[axis] + inside[axis] - at[axis]);
    this.#place(true);
  }

  /** What comes and goes around the stage leaves a tapped map where it is on the screen. */
  #followStage() {
    let before = this.#stage.getBoundingClientRect();
    new ResizeObserver(() => {
      const now = this.#stage.getBoundingClientRect();
      if (this.#tapped && now.width === before.width) {
        this.#corner.y += before.y - now.y;
        this.#place();
        this.#uncoverTapped();
      } else {
        this.#apply();
      }
      before = now;
    }).observe(this.#stage);
  }

  #look(point, scale, slack = SLACK_PX / 2) {
    const glides = scale === this.#drawnAt;
    [this.#scale, this.#tapped] = [scale, null];
    this.#corner = pair((axis) => this.#window[axis] / 2 - point[axis] * scale);
    this.#keepOnStage(slack);
    if (glides) this.#apply(true);
    else this.#draw();
  }

  #draw() {
    this.#drawnAt = this.#scale;
    this.#sheet.style.width = `${this.#size.x * this.#scale}px`;
    this.#sheet.style.height = `${this.#size.y * this.#scale}px`;
    this.#apply();
  }

  #apply(glides = false) {
    this.#keepOnStage(SLACK_PX);
    this.#place(glides);
  }

  #place(glides = false) {
    const seen = this.#seen;
    const { x, y } = pair((axis) => Math.round(this.#corner[axis]));
    this.#sheet.classList.toggle("gliding", glides);
    this.#sheet.style.transform = `translate(${x}px, ${y}px) scale(${this.#scale / this.#drawnAt})`;
    for (const listener of this.#listeners) listener(seen);
  }

  #keepOnStage(slack) {
    this.#corner = pair((axis) => {
      const spare = this.#window[axis] - this.#size[axis] * this.#scale;
      return clamp(this.#corner[axis], Math.min(spare, 0) - slack, Math.max(spare, 0) + slack);
    });
  }
}

/** A point, from what each of its axes should be. */
function pair(along) {
  return { x: along("x"), y: along("y") };
}

function middleOf(points) {
  return pair((axis) => {
    const values = points.map((point) => point[axis]);
    return (Math.min(...values) + Math.max(...values)) / 2;
  });
}

function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}
