// Tells the revisions that leave the position as it was, such as a draw offer, from the others.
import { groupBy } from "./lists.js";

/** The types of event that such a revision logs. A type that is missing here only costs a redraw. */
const ASIDES = ["admin", "dice", "holiday", "outage", "plan", "proposal", "rematch", "seat"];

/**
 * The latest revision up to `revision` that `events` do not show to be an aside. An order may log
 * nothing, so a revision without events counts as a move.
 */
export function lastMove(revision, events) {
  const logs = groupBy(events, (event) => event.revision);
  let last = revision;
  while (logs.get(last)?.every(({ type }) => ASIDES.includes(type))) last--;
  return last;
}
