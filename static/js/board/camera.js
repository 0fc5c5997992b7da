// Pans and zooms the map by its viewBox: drag, wheel and pinch.

const DRAG_THRESHOLD_PX = 6;
const CLOSEST = 2.5;
const READABLE = 0.62;

export class Camera {
  #svg;
  #sheet;
  #centre;
  #scale;
  #pointers = new Map();
  #travelled = 0;

  constructor(svg) {
    const { width, height } = svg.viewBox.baseVal;
    this.#svg = svg;
    this.#sheet = { width, height };
    this.showAll();
    new ResizeObserver(() => this.#apply()).observe(svg);
    svg.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
    svg.addEventListener("pointerdown", (event) => this.#onDown(event));
    window.addEventListener("pointermove", (event) => this.#onMove(event));
    for (const type of ["pointerup", "pointercancel"]) {
      window.addEventListener(type, (event) => this.#pointers.delete(event.pointerId));
    }
  }

  /** Whether the click that is being handled is really the end of a drag. */
  get wasDragged() {
    return this.#travelled > DRAG_THRESHOLD_PX;
  }

  get #box() {
    return this.#svg.getBoundingClientRect();
  }

  get #furthest() {
    return Math.min(this.#box.width / this.#sheet.width, this.#box.height / this.#sheet.height);
  }

  showAll() {
    this.#centre = { x: this.#sheet.width / 2, y: this.#sheet.height / 2 };
    this.#scale = this.#furthest;
    this.#apply();
  }

  /** Fills the window with the map around a point, at a size at which counters can be read. */
  openOn(point) {
    this.#centre = point;
    this.#scale = Math.max(READABLE, Math.min(1, this.#box.width / this.#sheet.width));
    this.#apply();
  }

  /** Pans to the nearest of some points, unless one is comfortably in view already. */
  reveal(points) {
    const { width, height } = this.#box;
    const away = (point, axis) => Math.abs(point[axis] - this.#centre[axis]) * this.#scale;
    const isInView = (point) => away(point, "x") < width * 0.45 && away(point, "y") < height * 0.45;
    if (!points.length || points.some(isInView)) return;
    const gap = (point) => distance(point, this.#centre);
    this.#centre = points.toSorted((one, other) => gap(one) - gap(other))[0];
    this.#apply();
  }

  /** Zooms, keeping still the spot of the screen that `anchor` gives, or else the middle. */
  zoom(factor, anchor) {
    const { left, top, width, height } = this.#box;
    const x = anchor ? anchor.x - left - width / 2 : 0;
    const y = anchor ? anchor.y - top - height / 2 : 0;
    const scale = clamp(this.#scale * factor, this.#furthest, CLOSEST);
    const shift = 1 / this.#scale - 1 / scale;
    this.#centre = { x: this.#centre.x + x * shift, y: this.#centre.y + y * shift };
    this.#scale = scale;
    this.#apply();
  }

  #onWheel(event) {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
    this.zoom(Math.exp(-event.deltaY * pixels * 0.0015), event);
  }

  #onDown(event) {
    if (event.button !== 0) return;
    if (this.#pointers.size === 0) this.#travelled = 0;
    this.#pointers.set(event.pointerId, { x: event.x, y: event.y });
  }

  #onMove(event) {
    const from = this.#pointers.get(event.pointerId);
    if (!from) return;
    const to = { x: event.x, y: event.y };
    const other = [...this.#pointers.values()].find((pointer) => pointer !== from);
    this.#pointers.set(event.pointerId, to);
    this.#travelled += distance(from, to);
    if (!this.wasDragged) return;
    if (other) {
      this.zoom(distance(to, other) / (distance(from, other) || 1), other);
    } else {
      const { x, y } = this.#centre;
      this.#centre = { x: x - (to.x - from.x) / this.#scale, y: y - (to.y - from.y) / this.#scale };
      this.#apply();
    }
  }

  #apply() {
    const [width, height] = [this.#box.width / this.#scale, this.#box.height / this.#scale];
    const x = keptOnSheet(this.#centre.x, width, this.#sheet.width);
    const y = keptOnSheet(this.#centre.y, height, this.#sheet.height);
    this.#centre = { x, y };
    this.#svg.setAttribute("viewBox", `${x - width / 2} ${y - height / 2} ${width} ${height}`);
  }
}

function keptOnSheet(centre, span, whole) {
  return span >= whole ? whole / 2 : clamp(centre, span / 2, whole - span / 2);
}

function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

export function distance(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y);
}
