// The ways into a plan. What only a plan or a dialog needs is fetched when it is needed.
import { explain } from "../api.js";
import { byId } from "../dom.js";

export async function setUpPlans({ game, desk }) {
  if (!byId("new-plan")) return;
  const [make, list] = [byId("new-plan"), byId("open-plans")];
  const count = async () => {
    const { plans } = await game.api.json("GET", "/plans");
    list.textContent = `Plans (${plans.length})`;
    list.hidden = !plans.length;
  };
  const showList = async (trouble) => {
    await (await import("./list.js")).showPlans(game, trouble);
    await count();
  };
  make.addEventListener("click", async () => {
    make.disabled = true;
    try {
      const plan = await game.api.json("POST", "/plans", { revision: game.shown.revision });
      location.assign(`/games/${plan.id}`);
    } catch (error) {
      make.disabled = false;
      await showList(explain(error));
    }
  });
  list.addEventListener("click", () => showList());
  // Back may bring this very page out of the browser's cache, with one plan more.
  addEventListener("pageshow", ({ persisted }) => {
    make.disabled = false;
    if (persisted) count();
  });
  if (game.view.plan) (await import("./bar.js")).setUpBar(game, desk);
  await count();
}
