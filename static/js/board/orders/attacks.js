// The changes that a player can make to a drafted attack. Each gives a function of the order.
// Other odds may have other columns, so any change of units or hexes forgets the chosen one.
import { toggled } from "./choosing.js";

/** Adds some units, or if it has them all, takes them out. */
export function toggleAttackers(unitIds) {
  return (order) => ({ ...order, units: toggled(order.units, unitIds), column: undefined });
}

/** Adds a hex, with those attackers that can reach it, or takes it out. */
export function toggleTarget(hex) {
  return ({ units, also = [], ...order }, legal) => {
    const able = units.filter((id) => also.includes(hex) || legal.targets[hex]?.includes(id));
    const changes = { units: able.length ? able : units, also: toggled(also, [hex]) };
    return { ...order, ...changes, column: undefined };
  };
}

export function chooseColumn(column) {
  return (order) => ({ ...order, column });
}
