// A player's private notes, which save themselves.
import { explain, Problem } from "../board/api.js";
import { byId, show } from "../board/dom.js";

const QUIET_MS = 800;
const RETRY_MS = 5000;

export function setUpNotes(api) {
  const box = byId("notes");
  const say = (words) => show(byId("notes-state"), words);
  let saved = "";
  let timer;
  let queue = Promise.resolve();

  /** One request at a time, so that an old text never overtakes a new one. */
  function later(task, delay) {
    clearTimeout(timer);
    timer = setTimeout(() => (queue = queue.then(task)), delay);
  }

  /** Another device may have written since. What is being typed here is never replaced. */
  async function load() {
    const before = saved;
    if (box.value !== before) return save();
    try {
      const { text } = await api.json("GET", "/notes");
      if (box.value === before) box.value = saved = text;
      box.disabled = false;
    } catch {
      if (box.disabled) later(load, RETRY_MS);
    }
  }

  async function save() {
    const text = box.value;
    try {
      await api.json("PUT", "/notes", { text });
      saved = text;
      if (box.value === saved) say("Saved. Only you can read these.");
    } catch (error) {
      say(`Not saved. ${explain(error)}`);
      if (!(error instanceof Problem && error.status < 500)) later(save, RETRY_MS);
    }
  }

  box.addEventListener("input", () => {
    say("Saving…");
    later(save, QUIET_MS);
  });
  box.addEventListener("change", () => later(save, 0));
  document.addEventListener("visibilitychange", () => later(load, 0));
  addEventListener("beforeunload", (event) => box.value !== saved && event.preventDefault());
  later(load, 0);
}
