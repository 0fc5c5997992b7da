// The question before an act that cannot be undone.
import { html } from "./board/dom.js";

/** Resolves to whether the reader went ahead. Escape, like Cancel, is a no. */
export function confirmed(act, consequence) {
  const dialog = html(
    "dialog",
    { class: "question card", "aria-labelledby": "question", "aria-describedby": "consequence" },
    html("h2", { id: "question", class: "card-title" }, `${act}?`),
    html("p", { id: "consequence" }, consequence),
    html(
      "form",
      { method: "dialog", class: "buttons" },
      html("button", { autofocus: true }, "Cancel"),
      html("button", { class: "primary", value: "yes" }, act),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((answer) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      answer(dialog.returnValue === "yes");
    });
  });
}
