// Finds the rules that have every word of a query, lists them, and marks the words in the book.
import { byId, html, show } from "../board/dom.js";

/** How much of a rule's text is quoted, and how much of that precedes the word found. */
const [QUOTED, LEAD] = [130, 40];
/** Rulebooks and their readers spell either way, and few keyboards have the finer signs. */
const ALIKE = [
  [/ou?r/g, "ou?r"],
  [/en[cs]e/g, "en[cs]e"],
  [/i[sz](?=[eia])/g, "i[sz]"],
  [/['’]/g, "['’]"],
  [/(?<!\p{L})[-–−]/gu, "[-–−]"],
  [/(?<=\p{L})-/gu, "[- ]?"],
  [/y$/, "(?:y|ie)"],
];

/** The results link to `address`. `onSearch` is told whether there is a query. */
export function setUpSearch(book, { address = "", onSearch } = {}) {
  const form = byId("rule-search");
  const field = form.querySelector("input");
  const rules = rulesOf(book);
  const search = () => {
    const query = field.value.trim();
    const words = wordsOf(query);
    const found = words.length ? find(rules, words) : [];
    const any = new RegExp(words.map((word) => word.source).join("|"), "giu");
    show(
      byId("found-rules"),
      found.map((rule) => result(rule, any, address)),
    );
    show(form.querySelector("[role=status]"), query && tally(found.length, query));
    unmark(book);
    for (const part of found.flatMap((rule) => rule.parts)) mark(part, any);
    onSearch?.(Boolean(query));
  };
  field.addEventListener("input", search);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    search();
    byId("found-rules").querySelector("a")?.focus();
  });
  if (field.value) search();
}

/** Each heading that has an anchor, with all that stands under it. */
function rulesOf(book) {
  const groups = [];
  for (const part of book.children) {
    if (part.matches("h2[id], h3[id]")) groups.push([]);
    groups.at(-1)?.push(part);
  }
  return groups.map((parts) => {
    const [title, ...texts] = parts.map(textOf);
    return { anchor: parts[0].id, title, text: texts.join(" "), parts };
  });
}

/** The combat table is found by its name, which the book gives it only in the list of charts. */
function textOf(part) {
  const name = part.id === "combat-table" ? `${part.getAttribute("aria-label")}:` : "";
  return `${name} ${part.textContent}`.replace(/\s+/g, " ").trim();
}

/** A word is found where one begins with it, and a plural finds its singular. */
function wordsOf(query) {
  const words = query.toLowerCase().replace(/^(rule|section) (?=\d)/, "");
  return (words.match(/[^\s"“”,?()]+/g) ?? []).map((word) => {
    const stem = word.replace(/(?<=..)ies$/, "y").replace(/(?<=\p{L}{3})((?<=x|ss)e|(?<!s))s$/u, "");
    const literal = stem.replace(/[$*+./[\\\]^{|}]/g, "\\$&");
    const loose = ALIKE.reduce((text, [spelling, any]) => text.replace(spelling, any), literal);
    const whole = /^[\d.]*\d$/.test(word) ? `${loose}(?!\\d)` : `${loose}\\p{L}*`;
    return new RegExp(`(?<![\\p{L}\\d]|\\d\\.)${whole}`, "giu");
  });
}

/** The rules with the words in their titles come first, and then those that use them most. */
function find(rules, words) {
  const counts = (text) => words.map((word) => text.match(word)?.length ?? 0);
  return rules
    .map((rule) => ({
      ...rule,
      inTitle: counts(rule.title).filter(Boolean).length,
      uses: Math.min(...counts(`${rule.title} ${rule.text}`)),
    }))
    .filter((rule) => rule.uses)
    .sort((a, b) => b.inTitle - a.inTitle || b.uses - a.uses);
}

function tally(count, query) {
  if (!count) return `No rule mentions “${query}”.`;
  return count === 1 ? "1 rule found." : `${count} rules found.`;
}

function result({ anchor, title, text }, words, address) {
  const start = text.lastIndexOf(" ", text.search(words) - LEAD) + 1;
  const end = text.indexOf(" ", start + QUOTED);
  const quote = `${start ? "… " : ""}${end < 0 ? text.slice(start) : `${text.slice(start, end)} …`}`;
  const link = html("a", { href: `${address}#${anchor}` }, html("strong", {}, title), " ", quote);
  mark(link, words);
  return html("li", {}, link);
}

function mark(element, words) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts.filter((node) => !node.parentElement.closest("svg"))) {
    for (const { 0: word, index } of [...text.data.matchAll(words)].reverse()) {
      const found = text.splitText(index);
      found.splitText(word.length);
      found.replaceWith(html("mark", {}, word));
    }
  }
}

function unmark(book) {
  for (const marked of book.querySelectorAll("mark")) marked.replaceWith(marked.textContent);
  book.normalize();
}
