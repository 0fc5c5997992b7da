// Picking a plan's dice: the result of the order in hand, or the next few rolls, whatever they decide.
import { GameApi } from "../api.js";
import { html, show } from "../dom.js";
import { Dialog } from "./dialog.js";

const FACES = [1, 2, 3, 4, 5, 6];
const MOST_AHEAD = 8;

/** Gives each order as many of the picked faces as it rolls, and keeps the others for the next. */
class PickingApi extends GameApi {
  #picked = [];

  constructor(planId, onChange) {
    super(planId);
    this.onChange = onChange;
  }

  get picked() {
    return this.#picked;
  }

  set picked(faces) {
    this.#picked = faces;
    this.onChange(faces);
  }

  async give(path, body, rolls = this.#picked) {
    if (path !== "/orders" || !rolls.length) return super.give(path, body);
    try {
      const delta = await super.give(path, { ...body, rolls });
      this.picked = this.#picked.slice(rolls.length);
      return delta;
    } catch (error) {
      const rolled = error.document?.rolled;
      if (rolled === undefined) throw error;
      return this.give(path, body, rolls.slice(0, rolled));
    }
  }
}

export function setUpDice(game, desk, button) {
  const api = new PickingApi(game.view.id, (faces) => {
    button.textContent = faces.length ? `Dice: ${faces.join(" ")}` : "Dice";
  });
  game.api = api;
  button.addEventListener("click", () => pickAhead(api));
  const pick = (face) => {
    api.picked = [face, ...api.picked];
    desk.confirm();
  };
  desk.draftControls.push(
    ({ preview }) => preview.chances?.length > 0 && faceButtons("Or pick the roll", pick),
  );
}

function faceButtons(title, pick) {
  const buttons = FACES.map((face) => html("button", { click: () => pick(face) }, `${face}`));
  return html("div", { class: "faces", role: "group", "aria-label": title }, html("span", {}, title), buttons);
}

function pickAhead(api) {
  const dialog = new Dialog("The next rolls");
  const told = html("p", { role: "status" });
  const set = (faces) => {
    dialog.complain(faces.length > MOST_AHEAD && `You can pick ${MOST_AHEAD} rolls ahead.`);
    api.picked = faces.slice(0, MOST_AHEAD);
    show(told, faces.length ? `Next: ${api.picked.join(", ")}. Then the dice roll.` : "None is picked, so the dice roll.");
  };
  set(api.picked);
  dialog.fill(
    [
      html("p", { class: "hint" }, "Each die that the rules call for, in battle or for the weather, shows the next of these."),
      faceButtons("Add", (face) => set([...api.picked, face])),
      told,
    ],
    html("button", { click: () => set([]) }, "Clear"),
  );
}
