// What a stack adds up to.
import { svg } from "../dom.js";

/** Totals of more letters are squeezed to the width of their plate. */
const PLATE = { letters: 7, width: 60 };

/** The sums of the counters' attack and defence, and the least of their movement. */
function totals(stack) {
  const sum = (factor) => stack.reduce((total, unit) => total + unit[factor], 0);
  return [sum("attack"), sum("defense"), Math.min(...stack.map((unit) => unit.movement))];
}

/** As a counter would print them. */
export function stackFactors(stack) {
  const [attack, defence, movement] = totals(stack);
  return [attack, ...(defence === attack ? [] : [defence]), movement].join("-");
}

/** The number of units and their totals, with its middle at `place`. */
export function totalsPlate(stack, place) {
  const sums = stackFactors(stack);
  const squeeze = { textLength: PLATE.width, lengthAdjust: "spacingAndGlyphs" };
  return svg(
    "g",
    { class: "totals", transform: `translate(${place})` },
    svg("use", { href: "#stack-plate" }),
    svg("text", { class: "height", x: -32, y: 5 }, String(stack.length)),
    svg("text", { class: "sums", x: 8, y: 6, ...(sums.length > PLATE.letters && squeeze) }, sums),
  );
}

/** In words, or null where there is no stack. */
export function stackTotals(stack) {
  if (stack.length < 2) return null;
  const [attack, defence, movement] = totals(stack);
  return `${stack.length} units: attack ${attack}, defence ${defence}, slowest ${movement}`;
}
