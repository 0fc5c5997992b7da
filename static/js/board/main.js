// Wires the board page together.
import { setUpTable } from "../table/main.js";
import { GameApi } from "./api.js";
import { Arrows } from "./arrows.js";
import { distance } from "./camera.js";
import { Desk } from "./desk.js";
import { DeskView } from "./deskview.js";
import { byId, show } from "./dom.js";
import { Game } from "./game.js";
import { Log } from "./log.js";
import { BoardMap } from "./map.js";
import { StandingOrders } from "./standing.js";
import { showStatus } from "./status.js";

const ZOOM_STEP = 1.3;

const { view, badges, guest } = JSON.parse(byId("opening").textContent);
const game = new Game(new GameApi(view.id), view);
const map = new BoardMap(game);
const arrows = new Arrows(map);
const deskView = new DeskView(game, map, arrows, badges);
const desk = new Desk(game, (current) => deskView.render(current));

game.watch(() => showStatus(game));
map.onPick((hex, unitId) => desk.clickHex(hex, unitId));
document.addEventListener("keydown", ({ key }) => key === "Escape" && desk.cancel());
for (const area of [byId("map"), byId("decision")]) {
  // The page changes under the pointer, so a double click's second half would give another order.
  area.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), true);
}
byId("invitation")?.addEventListener("focus", ({ target }) => target.select());
setUpCamera();
setUpTabs();
setUpTable(game);

// A guest holds an invitation to a private game, which the API opens to them only once they join.
if (!guest) {
  new Log(game, map, arrows);
  game.poll(report);
}

function report(trouble) {
  show(byId("connection"), trouble).hidden = !trouble;
}

function setUpCamera() {
  const side = view.you.length === 1 ? view.you[0] : view.active;
  const units = view.units.filter((unit) => unit.hex && (!side || unit.side === side));
  const points = units.map((unit) => map.centre(unit.hex));
  const mean = (axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  const middle = { x: mean("x"), y: mean("y") };
  // A front can curve around its own middle, so open on the unit that is nearest to it.
  points.sort((one, other) => distance(one, middle) - distance(other, middle));
  if (points.length) map.camera.openOn(points[0]);
  game.watch(() => {
    if (game.isMyTurn && game.view.focus) map.reveal([game.view.focus]);
  });
  byId("zoom-in").addEventListener("click", () => map.camera.zoom(ZOOM_STEP));
  byId("zoom-out").addEventListener("click", () => map.camera.zoom(1 / ZOOM_STEP));
  byId("zoom-all").addEventListener("click", () => map.camera.showAll());
}

function setUpTabs() {
  const standingOrders = new StandingOrders(game);
  const tabs = document.querySelectorAll("[role=tab]");
  for (const tab of tabs) {
    tab.addEventListener("click", () => {
      for (const other of tabs) {
        other.setAttribute("aria-selected", other === tab);
        byId(other.getAttribute("aria-controls")).hidden = other !== tab;
      }
      if (tab.id === "standing-tab") standingOrders.open();
    });
  }
}
