// The tab of standing orders, whose form is fetched when it is first opened.
import { byId, html, show } from "../dom.js";

export class StandingOrders {
  #game;
  #map;
  #layer;
  #form = null;
  #isOpen = false;
  #followed;

  constructor(game, map) {
    [this.#game, this.#map] = [game, map];
    this.#layer = map.layer("standing-marks");
  }

  follow(unit) {
    this.#followed = unit;
    this.#form?.follow(unit);
  }

  /** Takes a click on the map, if a question is waiting for a hex. */
  takeHex(hex) {
    return this.#form?.takeHex(hex) ?? false;
  }

  close() {
    this.#isOpen = false;
    this.#form?.close();
  }

  async open() {
    this.#isOpen = true;
    const code = await import("./standingform.js").catch(() => null);
    if (!code) {
      const problem = "The form could not be fetched. Reload the page to try again.";
      show(byId("standing"), html("p", { class: "problem", role: "alert" }, problem));
      return;
    }
    this.#form ??= new code.StandingForm(this.#game, this.#map.grid, this.#layer);
    this.#form.follow(this.#followed);
    if (this.#isOpen) this.#form.open();
  }
}
