// The rules, the charts, the map's key and the controls, which open beside the board.
import { BackStep } from "../address.js";
import { byId, html, show } from "../dom.js";

const ADDRESS = document.querySelector(".board").dataset.rulebook;
const FROM_THE_BOOK = ["book", "charts", "found"];
const FIELD = byId("rule-search").querySelector("input");

export class Reader {
  #pages = [...byId("reader").querySelectorAll("[data-page]")];
  #step = new BackStep("reader", (id) => (id ? this.open(id) : this.#hide()));
  #page = "book";
  #loading = null;
  #opener = null;
  /** The places in the reader from which links were followed: `{page, top, link}`. */
  #trail = [];

  constructor() {
    document.addEventListener("click", (event) => this.#onClick(event));
    byId("close-reader").addEventListener("click", () => this.close());
    byId("reader-return").addEventListener("click", () => this.#return());
    byId("rule-search").addEventListener("submit", (event) => event.preventDefault());
    FIELD.addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && !FIELD.value) this.close();
    });
    if (this.#step.held) this.open(this.#step.held);
  }

  get isOpen() {
    return !byId("reader").hidden;
  }

  /** Opens a page; the rulebook at an `anchor` such as "rule-4.2", or a section's title. */
  async open(id, anchor) {
    if (!this.isOpen) this.#opener = document.activeElement;
    byId("reader").hidden = false;
    this.#step.take(id === "found" ? "book" : id);
    this.#turnTo(id);
    byId(id).focus({ preventScroll: true });
    if (FROM_THE_BOOK.includes(id)) await (this.#loading ??= this.#load());
    byId("book").querySelector(".cited")?.classList.remove("cited");
    const cited = anchor && (byId(anchor) ?? sectionTitled(anchor));
    if (cited) this.#cite(cited);
  }

  close() {
    this.#hide();
    this.#step.release();
  }

  #hide() {
    if (!this.isOpen) return;
    byId("reader").hidden = true;
    this.#setTrail([]);
    const isThere = this.#opener?.isConnected && this.#opener !== document.body;
    (isThere ? this.#opener : byId("stage")).focus({ preventScroll: true });
  }

  #onClick(event) {
    const link = event.target.closest(`a[href^="${ADDRESS}"]`);
    const page = event.target.closest("[data-read]")?.dataset.read;
    if (event.ctrlKey || event.metaKey || !(link || page)) return;
    event.preventDefault();
    const place = { page: this.#page, top: byId(this.#page).scrollTop, link };
    this.#setTrail(byId("reader").contains(link) ? [...this.#trail, place] : []);
    this.open(page ?? "book", link?.hash.slice(1));
  }

  #turnTo(id) {
    this.#page = id;
    for (const page of this.#pages) page.hidden = page.id !== id;
    for (const button of byId("reader").querySelectorAll("[data-read]")) {
      button.setAttribute("aria-pressed", button.dataset.read === id);
    }
    byId("reader-tools").hidden = !FROM_THE_BOOK.includes(id);
  }

  /** Takes the eye to a place in the book, and the keyboard and a screen reader with it. */
  #cite(cited) {
    const book = byId("book");
    const isTable = cited.matches(".scroll");
    const top = (element) => element.getBoundingClientRect().top;
    book.scrollTop += top(cited) - top(book) - (isTable ? 80 : 12);
    if (!isTable) {
      cited.classList.add("cited");
      cited.tabIndex = -1;
    }
    if (document.activeElement === book) cited.focus({ preventScroll: true });
  }

  #return() {
    const { page, top, link } = this.#trail.at(-1);
    this.#setTrail(this.#trail.slice(0, -1));
    this.open(page);
    byId(page).scrollTop = top;
    link.focus({ preventScroll: true });
  }

  #setTrail(trail) {
    this.#trail = trail;
    const caption = { found: "Results", charts: "Charts" }[trail.at(-1)?.page] ?? "Return";
    show(byId("reader-return"), `← ${caption}`).hidden = !trail.length;
  }

  #onSearch(hasQuery) {
    this.#setTrail([]);
    if (hasQuery || this.#page === "found") this.#turnTo(hasQuery ? "found" : "book");
    byId("found").scrollTop = 0;
  }

  async #load() {
    try {
      const source = await (await fetch(ADDRESS)).text();
      // A browser may never ask again for a module that it failed to get, so that comes second.
      const { fillReader } = await import("./book.js");
      fillReader(source, ADDRESS, (hasQuery) => this.#onSearch(hasQuery));
    } catch {
      this.#loading = null;
      const apology = () => html("p", { class: "problem" }, "The rules did not load. Try again.");
      for (const id of ["book", "charts"]) show(byId(id), apology());
    }
  }
}

function sectionTitled(title) {
  const headings = [...byId("book").querySelectorAll("h2")];
  return headings.find(({ textContent }) => textContent.toLowerCase().endsWith(title));
}
