// What passes between the players apart from orders: resigning, and the dice's commitments.
import { explain } from "../board/api.js";
import { byId, html, show } from "../board/dom.js";

export function setUpTable(game) {
  game.watch(() => show(byId("dice"), game.view.dice.map(epochLines)));
  setUpResigning(game);
}

function setUpResigning(game) {
  const button = byId("resign");
  if (!button) return;
  game.watch(() => {
    button.textContent = game.view.status === "open" ? "Call the game off" : "Resign";
    button.hidden = game.view.status === "finished";
  });
  button.addEventListener("click", async () => {
    if (!confirm(`${button.textContent}? This ends the game, and cannot be undone.`)) return;
    try {
      game.absorb(await game.api.json("POST", "/resign"));
    } catch (error) {
      show(byId("table-notice"), html("p", { class: "problem", role: "alert" }, explain(error)));
    }
  });
}

function epochLines({ first_roll: first, commitment, secret }) {
  return [
    html("dt", {}, `Commitment, from roll ${first}`),
    html("dd", {}, commitment),
    secret && [html("dt", {}, "Secret"), html("dd", {}, secret)],
  ];
}
