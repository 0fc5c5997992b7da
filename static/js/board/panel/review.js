// The link to the review, which appears as the game ends.
import { byId } from "../dom.js";

export function offerReview(game) {
  game.watch(() => {
    const { result, seats } = game.view;
    const wasPlayed = result && Object.values(seats).every((seat) => seat.joined);
    byId("review-link")?.toggleAttribute("hidden", !wasPlayed);
  });
}
