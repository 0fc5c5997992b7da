// The member's plans for this game: to open, and to discard.
import { confirmed } from "../../confirm.js";
import { localTime } from "../../times.js";
import { GameApi } from "../api.js";
import { html } from "../dom.js";
import { Dialog } from "./dialog.js";

/** Resolves once the list is closed. `trouble` is why no new plan could be made. */
export async function showPlans(game, trouble) {
  const dialog = new Dialog("Your plans for this game");
  const refresh = async () => {
    const { plans, limit } = await game.api.json("GET", "/plans");
    dialog.fill([
      html("ul", { class: "plans" }, plans.map(line)),
      html("p", { class: "hint" }, `Only you can see them. You have ${plans.length} of ${limit}.`),
    ]);
  };
  const line = ({ id, plan, date, phase_title: step, updated_at: changed }) => {
    const here = id === game.view.id && "page";
    const remove = () =>
      dialog.attempt(async () => {
        if (!(await discard(game, id, plan.name))) return;
        dialog.complain(null);
        await refresh();
      });
    return html(
      "li",
      {},
      html("a", { href: `/games/${id}`, "aria-current": here, dir: "auto" }, plan.name),
      html("span", { class: "hint" }, `${date}, ${step ?? "ended"}`, html("br"), `Changed ${localTime(changed)}`),
      html("button", { class: "small", "aria-label": `Discard ${plan.name}`, click: remove }, "Discard"),
    );
  };
  dialog.complain(trouble);
  await dialog.attempt(refresh);
  await dialog.closed;
}

/** Asks first. Discarding the plan that is on the board leads back to its game. */
export async function discard(game, id, name) {
  if (!(await confirmed("Discard the plan", `“${name}” is deleted for good.`))) return false;
  await new GameApi(id).json("DELETE", "/plan");
  if (id !== game.view.id) return true;
  location.replace(`/games/${game.view.plan.game}`);
  return false;
}
