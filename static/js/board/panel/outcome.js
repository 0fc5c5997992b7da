// The latest roll and what came of it, beside the decision, where a phone shows it without the log.
import { byId, html, update } from "../dom.js";

export function followOutcome(game) {
  let shownAt;
  game.watch((events) => {
    const { movedAt, view } = game;
    if (movedAt === shownAt) return;
    shownAt = movedAt;
    const told = events.filter((x) => x.revision === movedAt && (x.roll || x.type === "loss"));
    // A battle's result stays while its retreats and advances are settled.
    if (!told.length && view.focus) return;
    const lines = told.map(({ text }) => html("p", {}, text));
    update(byId("outcome"), lines);
  });
}
