// Follows the units through some events.

/**
 * Gives the ids of the units that `arrived` on the map, and of those that were only `placed`
 * elsewhere, as in a set-up. `before` is the view that the events met.
 * `visit(event, placeOf, isPlacing)` sees each event before it has moved anything.
 */
export function follow(events, before, visit = () => {}) {
  const places = new Map(before.units.map((unit) => [unit.id, unit.hex]));
  const [arrived, placed] = [new Set(), new Set()];
  const placeOf = (id) => places.get(id);
  for (const event of events) {
    const { type, path, hex, units = [] } = event;
    const enters = type === "arrival" && Boolean(hex);
    const fresh = enters ? units.filter((id) => !placeOf(id)) : [];
    const isPlacing = enters && !fresh.length;
    visit(event, placeOf, isPlacing);
    for (const id of fresh) arrived.add(id);
    for (const id of units) {
      if (isPlacing) placed.add(id);
      // A unit that is named with an arrival, but was on the map, has given its place to it.
      if (path || isPlacing || fresh.includes(id)) places.set(id, hex);
      else if (enters || type === "loss") places.set(id, null);
    }
  }
  return { arrived, placed };
}
