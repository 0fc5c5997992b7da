// What each way of choosing units makes of the selection.
import { Selection } from "./selection.js";

/** Adds some ids to a list, or if it has them all, takes them out. */
export function toggled(ids, some) {
  const hasAll = some.every((id) => ids.includes(id));
  return hasAll ? ids.filter((id) => !some.includes(id)) : [...new Set([...ids, ...some])];
}

/** The first click on a hex takes the whole stack. Further ones go down it a unit at a time. */
export function chosenIn(legal, { unitIds }, hex, { unitId, alone }) {
  const ready = legal.readyIn(hex);
  const clicked = ready.includes(unitId) ? unitId : ready[0];
  if (!alone && !unitIds.some((id) => ready.includes(id))) {
    return Selection.ofStack(legal, ready, clicked);
  }
  const single = alone || unitIds.length > 1 ? clicked : ready[ready.indexOf(unitIds[0]) + 1];
  return Selection.of(legal, single ? [single] : []);
}

/** One unit alone. After that, another of its `stack` is added or removed. */
export async function singledOut(legal, { unitIds, isWhole, ways }, unitId, stack) {
  const isBeside = (id) => id === unitId || stack.some((unit) => unit.id === id);
  const adjusts = !isWhole && unitIds.some(isBeside);
  const group = adjusts && (await Selection.of(legal, toggled(unitIds, [unitId])));
  // A train takes one unit, so a second is meant in its place, though both could be disbanded.
  const canAct = group && (ways.length ? group.ways : group.offers).length > 0;
  const stands = canAct || (group && unitIds.includes(unitId));
  return stands ? group : Selection.of(legal, [unitId]);
}

/** The next unit after `lastId` that can act, and that is off the map or leads a stack. */
export function nextToAct(legal, units, lastId) {
  const leads = ({ id, hex }) => (hex ? legal.readyIn(hex)[0] === id : legal.ready.includes(id));
  const from = units.findIndex((unit) => unit.id === lastId) + 1;
  return [...units.slice(from), ...units.slice(0, from)].find(leads);
}
