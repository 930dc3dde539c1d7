// A live table. Every change comes as a view, from the stream or in the reply to a play.

import { follow } from "../client/stream.js";
import { DISPUTE_NEWS } from "../desk/dispute-facts.js";
import { h, redraw, redrawOnChange } from "../page/dom.js";
import { gameHeading, gameTabs, hasLeft, openGame } from "../page/game.js";
import { createProtection } from "../protection/panel.js";
import { createScorebook } from "../scorebook/scorebook.js";
import { createCommands } from "../table/commands.js";
import { createTableSide } from "../table/hosting.js";
import { createLog } from "../table/log.js";
import { createOdds } from "../table/odds.js";
import { createPacer } from "../table/pacing.js";
import { createRecap } from "../table/recap.js";
import { drawRules } from "../table/rules.js";
import { createRulings } from "../table/rulings.js";
import { createAim } from "../table/sheet.js";
import { createShortcuts } from "../table/shortcuts.js";
import { createSummary } from "../table/summary.js";
import { createTable } from "../table/table.js";
import { createTurn } from "../table/turn.js";
import { createBanner } from "../tournament/banner.js";
import { trouble } from "./trouble.js";

export async function play(link, signal) {
  const game = await openGame(link);
  const [aim] = await Promise.all([createAim(game), labelPlays(game)]);
  const table = createTable(game.rules, { live: true });
  const pacer = createPacer(game, draw, signal);
  const commands = createCommands(game, pacer.redraw);
  const turn = createTurn(game, { ...pacer, commands, play: send, signal });
  const log = createLog(game, table);
  const [odds, recap, rulings] = [createOdds(game), createRecap(game), createRulings(game)];
  const side = createTableSide(game, commands, pacer.redraw);
  const summary = createSummary(game);
  const scorebook = game.view.real_cards && createScorebook(game, commands, pacer.update);
  const playArea = h("div.stack", summary.element, scorebook?.element ?? [table.element, turn.elements]);
  const markShortcuts = createShortcuts(playArea, signal);
  const protection = await createProtection(game);
  const heading = gameHeading(game, [game.view.metadata.name, aim.title].filter(Boolean).join(" · "));
  const connection = h("p.lost", { role: "status" });
  const banner = createBanner(game, signal);
  let shown, drawn;

  function draw(view, state) {
    const picker = turn.show(view, state);
    const onTable = state === "held" ? withNewcomers(view, game.view) : view;
    const facts = JSON.stringify([onTable, picker?.places()]);
    if (facts !== drawn) table.show(onTable, view.you, picker);
    drawn = facts;
    scorebook?.show();
    markShortcuts();
    banner?.show(view, state);
    side.show();
    protection.show();
    aim.show(game.view);
    if (view === shown) return;
    shown = view;
    const hand = view.last_hand?.hand ?? (view.hand || null);
    redrawOnChange(heading.querySelector("nav"), hand, () => gameTabs(game, "Table", hand));
    log.show(view);
    recap.show(view);
    summary.show(view);
    if (state === "live") odds.show(view);
  }

  async function send(action) {
    if (action.type === "deal") {
      if (!(await commands.mayDeal())) return;
      pacer.moveOn();
    }
    pacer.update((await game.post("/actions?include=text", action)).game);
  }

  const screen = h(
    "div",
    heading,
    banner?.element,
    aim.element,
    connection,
    protection.alarms,
    h(
      "div.columns",
      playArea,
      h(
        "div.stack",
        [rulings, ...(scorebook ? [] : [recap, odds]), log, side, protection].map((part) => part.element),
        drawRules(game.rules),
      ),
    ),
  );

  function showLeft() {
    connection.textContent =
      "You have left this table, which is shown as it was then. You can still replay, audit and " +
      "dispute its hands up to there.";
  }

  pacer.redraw();
  if (hasLeft(game)) {
    showLeft();
    return screen;
  }
  follow(game.id, game.token, {
    after: game.view.seq,
    labels: game.view.you !== null,
    turnSeconds: game.view.turn_seconds,
    signal,
    onEvent(event) {
      protection.hear(event);
      turn.hear(event);
      if (DISPUTE_NEWS.includes(event.type)) rulings.refresh();
    },
    onView(view) {
      if (connection.textContent) log.show(shown);
      connection.textContent = "";
      pacer.update(view);
      if (!hasLeft({ role: game.role, view })) return;
      // Opened afresh, the table is read with the app key.
      if (game.hosting) dispatchEvent(new HashChangeEvent("hashchange"));
      else showLeft();
    },
    onLost: () => (connection.textContent = "The connection is lost. Reconnecting…"),
  }).catch((problem) => {
    if (problem.code === "forbidden" && game.role === "seat") showLeft();
    else redraw(screen, trouble(problem, signal));
  });
  return screen;
}

// A play's price is in its label, which a view has only on request.
async function labelPlays(game) {
  if (game.view.legal_actions.length) game.view = await game.get("?include=text");
}

// A held result, with the seats that have been filled since.
function withNewcomers(held, newest) {
  const seats = newest.seats.map((seat, index) =>
    held.seats[index] && held.seats[index].kind !== "empty" && held.seats[index].kind !== "open"
      ? held.seats[index]
      : { ...seat, cards: [], field: [], bet: 0, stake: 0 },
  );
  return { ...held, seats, status: newest.status };
}
