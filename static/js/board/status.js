// The parts of the panel that only show the view: calendar, seats, prompt and reserves.
import { byId, html, show } from "./dom.js";
import { capitalized, ruleLink, typeOf, unitLine } from "./words.js";

const TITLE = document.title;

export function showStatus(game) {
  const { view } = game;
  document.title = game.isMyTurn ? `● Your turn · ${TITLE}` : TITLE;
  show(byId("calendar"), `Turn ${view.turn} of ${view.last_turn} · ${view.date} · ${view.weather_title}`);
  show(byId("seats"), Object.entries(view.seats).map(seatLine));
  show(byId("phase"), heading(view));
  const notes = view.active && view.notes.map((note) => html("span", { class: "hint" }, note));
  show(byId("prompt"), html("span", {}, prompt(game)), notes);
  byId("decision").classList.toggle("yours", game.isMyTurn);
  for (const part of document.querySelectorAll(".while-open")) part.hidden = view.status !== "open";
  show(byId("reserves"), reserves(view));
  show(byId("tallies"), Object.entries(view.tallies).map(tally));
  byId("tallies-tab").hidden = !byId("tallies").hasChildNodes();
}

function seatLine([side, { name, joined }]) {
  return html(
    "span",
    {},
    html("span", { class: `side ${side}` }, capitalized(side)),
    " ",
    html("bdi", {}, name ?? "free seat"),
    name && !joined && " (invited)",
  );
}

function heading({ result, active, phase_title: title, phase_rule: rule }) {
  if (result) return result.winner ? `${capitalized(result.winner)} victory` : "Neither side wins";
  if (!active) return "Not yet begun";
  return [`${capitalized(active)}: ${title} `, ruleLink(rule)];
}

function prompt({ view, isMyTurn }) {
  if (isMyTurn || !view.active) return view.prompt;
  const waiting = `Waiting for ${view.seats[view.active].name}.`;
  if (!view.you.length) return `${waiting} You are watching.`;
  return `${waiting} Their moves appear here as they are made.`;
}

function reserves({ units }) {
  const absent = units.filter((unit) => !unit.hex);
  const having = (status) => absent.filter((unit) => unit.status === status);
  const due = having("waiting").toSorted((one, other) => one.due - other.due);
  return [
    group("Available", having("active"), (unit) => (unit.marks.length ? "has flown" : "ready")),
    group("To come", due, (unit) => `from turn ${unit.due}`),
    group("Eliminated", having("eliminated"), typeOf),
  ];
}

function group(title, units, detail) {
  const lines = units.map((unit) => html("li", { class: "pick" }, unitLine(unit, detail(unit))));
  return units.length > 0 && [html("h3", {}, title), html("ul", {}, lines)];
}

function tally([title, { header, rows }]) {
  const line = (tag, cells) => html("tr", {}, cells.map((cell) => html(tag, {}, cell)));
  const lines = rows.map((row) => line("td", row));
  return [html("h3", {}, title), html("table", {}, line("th", header), lines)];
}
