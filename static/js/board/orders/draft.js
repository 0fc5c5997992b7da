// An order that waits for confirmation: what it would do, what it risks, and its chances.
import { html, svg } from "../dom.js";
import { factorList, withRuleLinks } from "../words.js";
import { chooseColumn, toggleTarget } from "./attacks.js";

const FINAL = "This cannot be undone, and your earlier orders become final too.";

/** `parties` says who acts and where. In an attack, it is where the attackers are picked. */
export function draftLines({ caption, preview, reason }, parties) {
  const { summary, warnings = [], chances = [], factors = [], undoable } = preview ?? {};
  const warning = (text) => html("p", { class: "notice warning" }, withRuleLinks(text));
  return [
    reason && html("p", { class: "eyebrow" }, "The computer suggests"),
    html("h3", { id: "summary" }, summary ?? caption),
    reason && html("p", { id: "reason", "data-scroll": "reason", tabindex: 0 }, reason),
    parties,
    warnings.map(warning),
    chances.length > 0 && chanceTable(chances),
    factors.length > 0 && factorList(factors),
    preview && !undoable && !chances.length && warning(FINAL),
  ];
}

/** Where the game allows them: the further hexes of an attack, and a worse column than its due. */
export function attackTerms(desk) {
  const { order, preview } = desk.draft;
  const { columns = [], column } = preview ?? {};
  const hexes = [...new Set([...(desk.legal.joins[order.hex] ?? []), ...(order.also ?? [])])];
  const toggles = hexes.map((hex) => {
    const pressed = String(Boolean(order.also?.includes(hex)));
    const attributes = { "data-also": hex, "aria-pressed": pressed };
    const click = () => desk.reviseAttack(toggleTarget(hex));
    return html("button", { ...attributes, click }, `Also ${hex}`);
  });
  const options = columns.map((x) => html("option", { selected: x === column }, x));
  const change = (event) => desk.reviseAttack(chooseColumn(event.target.value));
  const chooser = options[1] && html("label", {}, "Column ", html("select", { change }, options));
  return (chooser || toggles[0]) && html("div", { class: "terms" }, toggles, chooser);
}

export function draftButtons(desk) {
  const { caption, preview, reason } = desk.draft;
  // A suggestion's caption names its units, and is too long for a button.
  const words = (!reason && caption) || "Confirm";
  const confirm = {
    id: "confirm",
    class: "primary",
    disabled: !preview,
    click: () => desk.confirm(),
  };
  const phase = { click: () => desk.askForOutline({ kind: "advice" }) };
  return [
    html("button", { ...confirm, "aria-describedby": "work" }, words),
    html("button", { click: () => desk.cancel() }, "Cancel"),
    reason && !preview?.chances?.length && html("button", phase, "Whole phase"),
    preview?.chances?.length > 0 &&
      !preview.undoable &&
      html("span", { class: "hint" }, "A roll cannot be undone."),
  ];
}

function chanceTable(chances) {
  const rows = chances.map(({ rolls, probability, result, text }) => {
    const bar = svg("rect", { width: `${probability * 100}%`, height: "100%" });
    // A result that is printed in words needs no second telling.
    const words = text.match(/[a-z]+/gi) ?? [];
    const isTold = result.split(" ").every((word) => word.length > 1 && words.includes(word));
    return html(
      "tr",
      {},
      html(
        "td",
        {},
        `${Math.round(probability * 100)}%`,
        svg("svg", { "aria-hidden": "true" }, bar),
      ),
      html("td", {}, !isTold && [html("strong", {}, result), " "], text),
      html("td", {}, spans(rolls)),
    );
  });
  const header = ["Chance", "Result", "Roll"].map((title) => html("th", {}, title));
  return html("table", { class: "chances" }, html("tr", {}, header), rows);
}

/** "1–3" for a run of rolls, and "1, 4" for any others. */
function spans(rolls) {
  const isRun = rolls.length > 2 && rolls.at(-1) - rolls[0] === rolls.length - 1;
  return isRun ? `${rolls[0]}–${rolls.at(-1)}` : rolls.join(", ");
}
