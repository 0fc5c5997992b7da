// Wires the log, the summary and the replay to the game's events.
import { Chronicle } from "./chronicle.js";
import { Log } from "./log.js";
import { Recap } from "./recap.js";
import { Replay } from "./replay.js";

/** Gives the replay. */
export function setUpHistory(game, map, towns) {
  const chronicle = new Chronicle(game);
  const past = new Replay(game, map, chronicle);
  new Recap(game, map, chronicle, towns, (first, last) => past.play(first, last));
  new Log(game, chronicle, {
    replay: (revision) => past.show(revision),
    point: ({ hex, path = [] }) => {
      map.markHexes("shown", [hex, ...path]);
      map.reveal([hex]);
    },
  });
  return past;
}
