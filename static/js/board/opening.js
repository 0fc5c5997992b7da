// What the server wrote into the page: the view as it was loaded, and all that never changes.
import { byId } from "./dom.js";

export const opening = JSON.parse(byId("opening").textContent);
