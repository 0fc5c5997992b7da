// Small pieces of the panel that several of its parts show.
import { html, svg } from "./dom.js";

export function capitalized(word) {
  return word[0].toUpperCase() + word.slice(1);
}

export function ruleLink(rule) {
  const href = `${document.querySelector(".board").dataset.rulebook}#rule-${rule}`;
  return rule && html("a", { class: "rule", href, target: "rules" }, `rule ${rule}`);
}

/** A sentence from the server, with each "rule 4.2" in it as a link. */
export function withRuleLinks(text) {
  return text.split(/rule (\d+\.\d+)/).map((part, index) => (index % 2 ? ruleLink(part) : part));
}

export function factorList(factors) {
  const lines = factors.map(({ text, rule }) => html("p", {}, text, " ", ruleLink(rule)));
  return html("div", { class: "factors" }, lines);
}

export function counterFace(unit) {
  const attributes = { class: "counter", viewBox: "-34 -34 68 68", "aria-hidden": "true" };
  return svg("svg", attributes, svg("use", { href: `#counter-${unit.id}` }));
}

export function typeOf(unit) {
  return `${unit.kind.replaceAll("-", " ")} ${unit.size}`;
}

export function unitLine(unit, detail) {
  return [
    counterFace(unit),
    html("span", {}, html("strong", {}, unit.name), html("span", { class: "hint" }, detail)),
  ];
}
