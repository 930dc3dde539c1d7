// A live table. Every change comes as a view, from the stream or in the reply to a play.

import { follow } from "../client/stream.js";
import { button, panel } from "../page/controls.js";
import { h, redraw } from "../page/dom.js";
import { gameHeading, gameTabs, openGame } from "../page/game.js";
import { listed, seatName } from "../page/words.js";
import { createClock } from "../table/clock.js";
import { drawCommands, drawLinks, drawRestart, hasStopped } from "../table/hosting.js";
import { createLog } from "../table/log.js";
import { createOdds } from "../table/odds.js";
import { createPicker, drawPlays } from "../table/plays.js";
import { drawRules } from "../table/rules.js";
import { createTable } from "../table/table.js";
import { trouble } from "./trouble.js";

export async function play(link, signal) {
  const game = await openGame(link);
  const table = createTable(game.rules, { live: true });
  const log = createLog(game, table.tell);
  const odds = createOdds(game);
  const clock = createClock(() => view.deadline, signal);
  const heading = gameHeading(game, game.rules.name);
  const [status, connection] = [h("p.status", { role: "status" }), h("p.lost", { role: "status" })];
  const [plays, commands, links] = [
    h("div", { role: "group", "aria-label": "Your plays" }),
    h("div.row"),
    h("div.stack"),
  ];
  const tableSide = panel("This table", links, commands);
  let view, newest, picker;

  function update(newView) {
    if (newest && newView.seq <= newest.seq) return; // a reply and the stream bring the same view
    newest = newView;
    if (!view || !holdsResult(view, newest)) return draw();
    status.textContent = "The next hand is dealt.";
    redraw(plays, h("div.plays", button("Go to the next hand", draw)));
  }

  function draw() {
    view = newest;
    picker = createPicker(view, drawTable);
    drawTable();
    drawSide();
    redraw(
      heading.querySelector("nav"),
      gameTabs(game, "Table", view.last_hand?.hand ?? (view.hand || null)),
    );
    status.textContent = statusOf(view);
    clock.tick();
    log.show(view);
    odds.show(view);
  }

  function drawTable() {
    table.show(view, view.you, picker);
    redraw(plays, drawPlays(view, game.rules, picker, send), drawRestart(game, view));
  }

  function drawSide() {
    redraw(commands, drawCommands(game, view, drawSide));
    redraw(links, drawLinks(game, view));
    tableSide.hidden = !commands.hasChildNodes() && !links.hasChildNodes();
  }

  async function send(action) {
    update((await game.post("/actions", action)).game);
  }

  const screen = h(
    "div",
    heading,
    connection,
    h(
      "div.columns",
      h(
        "div.stack",
        table.element,
        h("div.panel.turn", h("div.row", status, clock.element), plays),
      ),
      h("div.stack", odds.element, log.element, tableSide, drawRules(game.rules)),
    ),
  );
  update(game.view);
  follow(game.id, game.token, {
    after: view.seq,
    signal,
    onView(newView) {
      if (connection.textContent) log.show(view);
      connection.textContent = "";
      update(newView);
    },
    onLost: () => (connection.textContent = "The connection is lost. Reconnecting…"),
  }).catch((problem) => redraw(screen, trouble(problem)));
  return screen;
}

// When another seat deals, a player with no clock to mind reads the result at their own pace.
function holdsResult(shown, newest) {
  const played =
    shown.last_hand?.hand === shown.hand && shown.last_hand.dealt_in.includes(shown.you);
  return played && newest.hand > shown.hand && shown.turn !== shown.you && !newest.turn_seconds;
}

function statusOf(view) {
  const name = (seat) => seatName(view.seats[seat]);
  if (view.winners.length) return `The game is over, won by ${listed(view.winners.map(name))}.`;
  if (view.status === "ended") return "The game is over.";
  if (view.status === "paused") return "The host has paused the game.";
  if (view.seats[view.you]?.state === "sitting_out")
    return "You are sitting out. Come back to be dealt in.";
  if (view.turn === null) return "Waiting for enough players with chips to deal a hand.";
  if (hasStopped(view)) return "Only bots are left to play, so no more hands are dealt.";
  if (view.turn === view.you) return "Your turn.";
  return `Waiting for ${name(view.turn)}.`;
}
