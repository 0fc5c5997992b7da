// Tells drags, pinches and the wheel, which move the camera, from clicks and hovering.
import { byId } from "../dom.js";
import { between, distance } from "./grid.js";

const DRAG_THRESHOLD_PX = { mouse: 6, pen: 10, touch: 12 };

/** `hover` gets the mouse's event as it moves, and null when it leaves or moves the camera. */
export function followGestures(camera, { click, hover }) {
  const stage = byId("stage");
  const pointers = new Map();
  let isDrag = false;
  let isTouch = false;

  stage.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    if (event.isPrimary) pointers.clear();
    isDrag = pointers.size > 0;
    isTouch = event.pointerType !== "mouse";
    pointers.set(event.pointerId, { x: event.x, y: event.y });
  });

  window.addEventListener("pointermove", (event) => {
    const from = pointers.get(event.pointerId);
    if (!from) return;
    const to = { x: event.x, y: event.y };
    isDrag ||= distance(from, to) > (DRAG_THRESHOLD_PX[event.pointerType] ?? 0);
    if (!isDrag) return;
    const other = [...pointers.values()].find((pointer) => pointer !== from);
    const share = other ? 0.5 : 1;
    pointers.set(event.pointerId, to);
    hover(null);
    camera.pan({ x: (to.x - from.x) * share, y: (to.y - from.y) * share });
    if (other)
      camera.zoom(distance(to, other) / (distance(from, other) || 1), between(to, other, 0.5));
  });

  for (const type of ["pointerup", "pointercancel"]) {
    window.addEventListener(type, (event) => pointers.delete(event.pointerId));
  }

  stage.addEventListener("click", (event) => isDrag || click(event, isTouch));
  stage.addEventListener("pointerleave", () => hover(null));
  stage.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse" && !pointers.size) hover(event);
  });

  const onWheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
    hover(null);
    // A pinch on a trackpad comes as a wheel with the control key, in much smaller steps.
    camera.zoom(Math.exp(-event.deltaY * pixels * (event.ctrlKey ? 0.01 : 0.0015)), event);
  };
  stage.addEventListener("wheel", onWheel, { passive: false });
}
