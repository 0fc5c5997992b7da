import { html } from "../board/dom.js";

/** `act` is given the caption, with which it can head its question. */
export function button(caption, act, attributes = {}) {
  return html("button", { ...attributes, click: () => act(caption) }, caption);
}
