// In a window too small for the whole decision, a new question is scrolled into sight.
import { byId } from "../dom.js";

export function followQuestions(desk) {
  let asked;
  desk.watch(() => {
    if (desk.isBusy) return;
    const answers = byId("work").querySelector(".buttons:has(> :not(.link))");
    if (answers?.textContent === asked) return;
    asked = answers?.textContent;
    if (answers) answers.scrollIntoView({ block: "nearest" });
    else if (!desk.refusal) byId("decision").scrollTo({ top: 0 });
  });
}
