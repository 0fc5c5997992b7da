// What every page does: salt the dice, and show times in the reader's zone.
import { randomHex } from "./random.js";

for (const field of document.querySelectorAll("input[name=salt]")) {
  field.value = randomHex();
}

for (const time of document.querySelectorAll("time[datetime]")) {
  const style = { dateStyle: "medium", timeStyle: "short" };
  time.textContent = new Date(time.dateTime).toLocaleString(undefined, style);
}

document.querySelector("input[name=opponent]")?.addEventListener("input", () => {
  document.querySelector("input[name=against][value=member]").checked = true;
});
