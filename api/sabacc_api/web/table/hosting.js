// The panel "This table": its players, its links, and the buttons for everything but plays.
// It always shows the newest view, even while the table trails it.

import { button, labelled, panel, select } from "../page/controls.js";
import { copyable } from "../page/copyable.js";
import { h, redrawOnChange } from "../page/dom.js";
import { recall, remember } from "../page/memory.js";
import { isPaced } from "./pacing.js";
import { chipsForm, createPlayers } from "./players.js";
import { awaitsInvited, hasStopped, isClosed, lacksChips } from "./traits.js";

const THIS_COMPUTER = ["127.0.0.1", "localhost", "[::1]"];
const PACES = [
  ["one by one", "One by one"],
  ["at once", "At once"],
];

export function createTableSide(game, commands) {
  const players = createPlayers(game, commands);
  const [links, buttons] = [h("div.stack"), h("div.row")];
  const onchange = (event) => remember("pace", event.target.value);
  const pace = labelled("Bots' moves", select({ onchange }, PACES, PACES[isPaced() ? 0 : 1][0]));

  function show() {
    const [offered, kept] = [offeredCommands(game, commands), keptLinks(game)];
    players.show();
    redrawOnChange(links, kept, () => drawLinks(game, kept, commands));
    redrawOnChange(buttons, offered, () => offered.map(([label, act]) => button(label, act)));
    pace.hidden = !game.view.seats.some(({ bot }) => bot);
  }

  return { element: panel("This table", players.element, buttons, links, pace), show };
}

// Each is [label, action]. A command that the server would refuse is left out.
function offeredCommands({ view, rules, hosting }, commands) {
  if (view.status === "ended") return [];
  const seat = view.seats[view.you];
  const seated = seat && !seat.leaving;
  const open = !isClosed(rules, view);
  const taken = view.seats.filter(({ kind }) => kind !== "empty");
  const hasRoom = open && taken.length < rules.max_seats;
  const inHand = view.hand > (view.last_hand?.hand ?? 0);
  return [
    seated && open && !seat.sitting_out && ["Sit out", commands.sitOut],
    seated && ["Leave", () => commands.leave(seat)],
    hosting && hasRoom && ["Invite a friend", commands.invite],
    hosting && hasRoom && ["Add a bot", commands.addBot],
    hosting && (view.status === "paused" ? ["Resume", commands.resume] : ["Pause", commands.pause]),
    hosting && inHand && ["Void the hand", commands.voidHand],
    hosting && !view.ending && ["End the game", commands.endGame],
  ].filter(Boolean);
}

// The ways to get going again, which stand beside the words that say that play has stopped.
export function showRestart(container, game, commands) {
  const { view, rules, hosting, role } = game;
  const seat = view.seats[view.you];
  const away = seat?.sitting_out && !seat.leaving && view.status !== "ended";
  const comesBack = away && !isClosed(rules, view);
  const resumes = hosting && view.status === "paused";
  const [short, stopped] = [lacksChips(view), hasStopped(view)].map(
    (stuck) => stuck && hosting && view.status === "active",
  );
  const early = awaitsInvited(view);
  const needy = view.seats
    .filter((one) => one.state === "waiting" && (short || (stopped && !one.bot && !early)))
    .filter(() => !isClosed(rules, view))
    .sort((a, b) => a.stack - b.stack);
  const deals = stopped && role !== "host"; // whose `legal_actions` have the deal already
  const deal = async () => (await commands.mayDeal()) && commands.deal();
  const facts = [comesBack, resumes, deals, early, needy.map(({ player }) => player)];
  redrawOnChange(container, facts, () => [
    needy.length > 0 && chipsForm(game, commands, needy, "restart"),
    (comesBack || resumes || deals) &&
      h(
        "div.plays",
        comesBack && button("Come back", commands.comeBack),
        resumes && button("Resume the game", commands.resume),
        deals && button(early ? "Deal now" : "Deal to the bots", deal),
      ),
  ]);
}

// The server gives join codes and the spectators' token once, so only their browser has them.
function keptLinks({ view, hosting, token }) {
  const { joinCodes = {}, spectatorToken } = (hosting && recall(`hosted:${view.id}`)) || {};
  const open = view.seats.filter(({ seat, kind }) => kind === "open" && joinCodes[seat]);
  return {
    invitations: open.map(({ seat }) => [seat, joinCodes[seat]]),
    spectatorToken,
    ownToken: view.you === null ? null : token,
  };
}

function drawLinks({ id: game, hosting }, { invitations, spectatorToken, ownToken }, commands) {
  return [
    invitations.map(([seat, join]) => copyable(`Invitation to seat ${seat}`, { game, join })),
    invitations.length > 0 &&
      THIS_COMPUTER.includes(location.hostname) &&
      h(
        "p.quiet",
        "These links work on this computer only. For friends on your network, serve with ",
        h("code", "--host 0.0.0.0"),
        " and put this computer's address in them.",
      ),
    spectatorToken && copyable("Link for spectators", { game, token: spectatorToken }),
    hosting && h("div", button("Replace the spectators' link", commands.replaceSpectatorLink)),
    ownToken &&
      h(
        "details",
        { "data-key": "own link" },
        h("summary", "Play on another device"),
        h("p.quiet", "Keep this link to yourself: whoever has it can play as you."),
        copyable("Link to your seat", { game, token: ownToken }),
      ),
  ];
}
