// Fills the reader from the rulebook's own page: the text, its charts and the search.
import { setUpSearch } from "../../rulebook/search.js";
import { byId, html, show } from "../dom.js";

export function fillReader(source, address, onSearch) {
  const page = new DOMParser().parseFromString(source, "text/html");
  const [text, contents] = [page.getElementById("book"), page.querySelector("nav.contents")];
  const charts = [...page.querySelectorAll("#chart-list a")];
  for (const link of page.querySelectorAll('a[href^="#"]')) {
    link.setAttribute("href", address + link.getAttribute("href"));
  }
  show(
    byId("charts"),
    charts.map((link) => chart(link, text)),
  );
  show(byId("book"), contents, [...text.children]);
  setUpSearch(byId("book"), { address, onSearch });
}

/** The tables that a link stands for, under that link to their place in the rules. */
function chart(link, text) {
  const anchor = link.getAttribute("href").split("#")[1];
  const tables = [...text.querySelectorAll(`[data-chart="${anchor}"]`)];
  const copies = tables.map((table) => table.cloneNode(true));
  for (const copy of copies) copy.removeAttribute("id");
  return [html("h3", {}, link), copies];
}
