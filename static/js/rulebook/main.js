// The rulebook's own page.
import { byId } from "../board/dom.js";
import { setUpSearch } from "./search.js";

setUpSearch(byId("book"));
