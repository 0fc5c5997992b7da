// The panel's tabs. On a phone they share one sheet with the decision, whose tab is "Play".
import { byId } from "../dom.js";

/** As in phone.css. */
const NARROW = matchMedia("(width < 50rem), (height < 30rem)");

export class Tabs {
  /** The id of the panel that is open. */
  current = null;

  #tabs = [...document.querySelectorAll("[role=tab]")];
  #listeners = [];

  constructor() {
    for (const tab of this.#tabs) {
      tab.addEventListener("click", () => this.open(tab.getAttribute("aria-controls")));
      tab.addEventListener("keydown", (event) => this.#onKey(tab, event));
    }
    const reset = () => {
      if (!NARROW.matches) this.open("log");
      this.open("decision");
    };
    NARROW.addEventListener("change", reset);
    reset();
    byId("fold").addEventListener("click", () => this.#fold(byId("fold").ariaExpanded === "true"));
    // Whatever comes of a button there must be seen.
    const attend = ({ target }) => target.closest("button:not(#fold)") && this.open("decision");
    byId("decision").addEventListener("click", attend, true);
  }

  /** Calls `listener(id)` whenever a tab is opened. */
  watch(listener) {
    this.#listeners.push(listener);
  }

  /** On a wide screen the decision is always in view, so opening it only gives it more room. */
  open(id) {
    document.querySelector(".board").classList.toggle("consulting", id !== "decision");
    if (id === "decision" && !NARROW.matches) return;
    this.current = id;
    this.#fold(false);
    document.querySelector(".board").dataset.tab = id;
    for (const tab of this.#tabs) {
      const panel = tab.getAttribute("aria-controls");
      tab.setAttribute("aria-selected", panel === id);
      tab.tabIndex = panel === id ? 0 : -1;
      if (panel !== "decision") byId(panel).hidden = panel !== id;
    }
    for (const listener of this.#listeners) listener(id);
  }

  #fold(isFolded) {
    byId("fold").setAttribute("aria-expanded", !isFolded);
    byId("decision").classList.toggle("folded", isFolded);
  }

  #onKey(tab, { key }) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!step) return;
    const shown = this.#tabs.filter((other) => other.offsetParent);
    const next = shown.at((shown.indexOf(tab) + step) % shown.length);
    next.focus();
    next.click();
  }
}
