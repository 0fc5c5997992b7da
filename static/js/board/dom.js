// Builds elements. Strings always become text, so no name or message can become markup.

const SVG = "http://www.w3.org/2000/svg";

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return show(element, children);
}

/** An attribute whose value is a function is an event listener. */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS(SVG, tag), attributes, children);
}

/** Replaces an element's content. Lists are flattened, and empty entries left out. */
export function show(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

/** Like `show`, but leaves alone what would not change, and keeps the focus and the scrolling. */
export function update(element, ...children) {
  const fresh = show(element.cloneNode(), children);
  if (fresh.isEqualNode(element)) return element;
  const focused = element.contains(document.activeElement) && document.activeElement;
  const scrolled = [...element.querySelectorAll("[data-scroll]")].map((part) => ({
    name: part.dataset.scroll,
    left: part.scrollLeft,
    top: part.scrollTop,
  }));
  element.replaceChildren(...fresh.childNodes);
  for (const { name, ...place } of scrolled) {
    element.querySelector(`[data-scroll="${name}"]`)?.scrollTo(place);
  }
  if (focused && !focused.isConnected) {
    const twins = [...element.querySelectorAll(focused.tagName)];
    const twin = twins.find((other) => other.textContent === focused.textContent);
    (twin ?? byId("stage")).focus({ preventScroll: true });
  }
  return element;
}

export function byId(id) {
  return document.getElementById(id);
}
