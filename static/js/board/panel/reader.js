// The rules, the charts, the map's key and the controls, which open beside the board.
import { byId, html, show } from "../dom.js";

const ADDRESS = document.querySelector(".board").dataset.rulebook;

export class Reader {
  #pages = [...byId("reader").querySelectorAll("[data-page]")];
  #isLoaded = false;
  #opener = null;

  constructor() {
    document.addEventListener("click", (event) => {
      const link = event.target.closest(`a[href^="${ADDRESS}"], #book a[href^="#"]`);
      const page = event.target.closest("[data-read]")?.dataset.read;
      if (event.ctrlKey || event.metaKey || !(link || page)) return;
      event.preventDefault();
      this.open(page ?? "book", link?.hash.slice(1));
    });
    byId("close-reader").addEventListener("click", () => this.close());
  }

  get isOpen() {
    return !byId("reader").hidden;
  }

  /** Opens a page; the rulebook at an `anchor` such as "rule-4.2", or a section's title. */
  async open(id, anchor) {
    if (!this.isOpen) this.#opener = document.activeElement;
    byId("reader").hidden = false;
    for (const page of this.#pages) page.hidden = page.id !== id;
    for (const button of byId("reader").querySelectorAll("[data-read]")) {
      button.setAttribute("aria-pressed", button.dataset.read === id);
    }
    byId(id).focus({ preventScroll: true });
    if (["book", "charts"].includes(id) && !this.#isLoaded) await this.#load();
    byId("book").querySelector(".cited")?.classList.remove("cited");
    const cited = anchor && (byId(anchor) ?? sectionTitled(anchor));
    if (!cited) return;
    cited.classList.add("cited");
    byId("book").scrollTop +=
      cited.getBoundingClientRect().top - byId("book").getBoundingClientRect().top - 12;
  }

  close() {
    byId("reader").hidden = true;
    (this.#opener?.isConnected ? this.#opener : byId("stage")).focus({ preventScroll: true });
  }

  async #load() {
    try {
      const response = await fetch(ADDRESS);
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      const text = page.getElementById("book");
      show(byId("charts"), charts(text));
      show(byId("book"), contents(text), [...text.children]);
      this.#isLoaded = true;
    } catch {
      const apology = () => html("p", { class: "problem" }, "The rules did not load. Try again.");
      for (const id of ["book", "charts"]) show(byId(id), apology());
    }
  }
}

function sectionTitled(title) {
  const headings = [...byId("book").querySelectorAll("h2")];
  return headings.find(({ textContent }) => textContent.toLowerCase().endsWith(title));
}

function contents(text) {
  const headings = [...text.querySelectorAll("h2[id]")];
  const links = headings.map(({ id, textContent }) => html("a", { href: `#${id}` }, textContent));
  return html("nav", { "aria-label": "Contents" }, links);
}

/** Each of the rulebook's tables, under a link to the rule that it stands in. */
function charts(text) {
  let heading = null;
  return [...text.querySelectorAll("h2[id], h3[id], .scroll")].map((part) => {
    if (!part.matches(".scroll")) {
      heading = html("h3", {}, html("a", { href: `${ADDRESS}#${part.id}` }, part.textContent));
      return null;
    }
    const chart = [heading, part.cloneNode(true)];
    heading = null;
    return chart;
  });
}
