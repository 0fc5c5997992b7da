// What every page does: salt the dice, show times in the reader's zone, ask before grave acts,
// and mark what scrolls.
import { confirmed } from "./confirm.js";
import { markOverflow } from "./overflow.js";
import { randomHex } from "./random.js";
import { localTime } from "./times.js";

for (const field of document.querySelectorAll("input[name=salt]")) {
  field.value = randomHex();
}

for (const time of document.querySelectorAll("time[datetime]")) {
  time.textContent = localTime(time.dateTime, "day" in time.dataset);
}

for (const form of document.querySelectorAll("form[data-confirm]")) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (await confirmed(event.submitter.textContent.trim(), form.dataset.confirm)) form.submit();
  });
}

document.querySelector("input[data-select]")?.select();
markOverflow();
