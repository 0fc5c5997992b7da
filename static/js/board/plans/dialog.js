// A dialog whose controls ask the server, and which shows a refusal in its place.
import { explain } from "../api.js";
import { html, show } from "../dom.js";

export class Dialog {
  #body = html("div");
  #trouble = html("p", { class: "problem", role: "alert" });
  #buttons = html("p", { class: "buttons" });
  #element;
  #isBusy = false;

  constructor(title) {
    this.#element = html(
      "dialog",
      { class: "question card planning", "aria-labelledby": "question" },
      html("h2", { id: "question", class: "card-title" }, title),
      this.#trouble,
      this.#body,
      this.#buttons,
    );
    this.closed = new Promise((done) => this.#element.addEventListener("close", done));
    this.closed.then(() => this.#element.remove());
    document.body.append(this.#element);
    this.fill(null);
    this.#element.showModal();
  }

  /** The focus goes to the control that asks for it, or else to Close. */
  fill(content, ...buttons) {
    const close = html("button", { click: () => this.close() }, "Close");
    show(this.#body, content);
    show(this.#buttons, close, buttons);
    (this.#element.querySelector("[autofocus]") ?? close).focus();
  }

  complain(text) {
    show(this.#trouble, text);
  }

  async attempt(act) {
    if (this.#isBusy) return;
    this.#isBusy = true;
    try {
      await act();
    } catch (error) {
      this.complain(explain(error));
    } finally {
      this.#isBusy = false;
    }
  }

  close() {
    this.#element.close();
  }
}
