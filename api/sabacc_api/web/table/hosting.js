// The panel "This table": its players, its links, and the buttons for everything but plays.
// It always shows the newest view, even while the table trails it.

import { deskLink } from "../host/lists.js";
import { button, labelled, panel, select } from "../page/controls.js";
import { copyable, localOnlyNote } from "../page/copyable.js";
import { h, redrawOnChange } from "../page/dom.js";
import { recall, remember } from "../page/memory.js";
import { entrantToken } from "../page/tokens.js";
import { isPaced } from "./pacing.js";
import { chipsForm, createPlayers } from "./players.js";
import { drawPreferences } from "./preferences.js";
import { allows, awaitsInvited, handIsLive, hasStopped, lacksChips } from "./traits.js";

const PACES = [
  ["one by one", "One by one"],
  ["at once", "At once"],
];

export function createTableSide(game, commands, redraw) {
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

  const desk =
    game.hosting &&
    recall("key") &&
    h("p", h("a", { href: deskLink({ table: game.id }) }, "Results and accounts"));
  const preferences = game.view.you !== null && !game.view.real_cards && drawPreferences(redraw);
  const parts = [players.element, buttons, desk, links, pace, preferences];
  return { element: panel("This table", parts), show };
}

// Each is [label, action]. A command that the server would refuse is left out.
function offeredCommands({ view, rules, hosting, refereeing }, commands) {
  if (view.status === "ended") return [];
  const seat = view.seats[view.you];
  const seated = seat && !seat.leaving;
  const playing = seated && seat.state !== "out";
  const maySitOut = playing && !seat.sitting_out && allows(view, "sit_out");
  const taken = view.seats.filter(({ kind }) => kind !== "empty");
  const hasRoom = allows(view, "open_seat") && taken.length < rules.max_seats;
  return [
    maySitOut && ["Sit out", commands.sitOut],
    seated && ["Leave", () => commands.leave(seat)],
    hosting && hasRoom && ["Invite a friend", commands.invite],
    hosting && hasRoom && ["Invite by account", commands.inviteByAccount],
    hosting && hasRoom && !view.real_cards && ["Add a bot", commands.addBot],
    refereeing && (view.status === "paused" ? ["Resume", commands.resume] : ["Pause", commands.pause]),
    hosting && allows(view, "change_options") && ["Change the stakes", commands.changeStakes],
    refereeing && handIsLive(view) && ["Void the hand", commands.voidHand],
    hosting && !view.ending && ["End the game", commands.endGame],
  ].filter(Boolean);
}

// The ways to get going again, which stand beside the words that say that play has stopped.
export function showRestart(container, game, commands) {
  const { view, hosting, role } = game;
  const seat = view.seats[view.you];
  const away = seat?.sitting_out && !seat.leaving && view.status !== "ended";
  const comesBack = away && seat.state !== "out";
  const resumes = game.refereeing && view.status === "paused";
  const [short, stopped] = [lacksChips(view), hasStopped(view)].map(
    (stuck) => stuck && hosting && view.status === "active",
  );
  const early = awaitsInvited(view);
  const needy = view.seats
    .filter((one) => one.state === "waiting" && (short || (stopped && !one.bot && !early)))
    .filter(() => allows(view, "add_chips"))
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

// No view holds join codes or the spectators' token, so the host's browser keeps them.
function keptLinks({ view, hosting, token }) {
  const hosted = (hosting && recall(`hosted:${view.id}`)) || {};
  const { joinCodes = {}, invitees = {}, spectatorToken } = hosted;
  const open = view.seats.filter(({ kind }) => kind === "open");
  return {
    incomplete: hosting && !(spectatorToken && open.every(({ seat }) => joinCodes[seat])),
    invitations: open.map(({ seat }) => [seat, joinCodes[seat]]).filter(([, code]) => code),
    invitees,
    spectatorToken,
    ownToken: view.you === null ? null : token,
  };
}

function drawLinks({ id: game, hosting, view }, kept, commands) {
  const { incomplete, invitations, invitees, spectatorToken, ownToken } = kept;
  const whose = (join) => (invitees[join] ? `, for ${invitees[join]}` : "");
  return [
    invitations.map(([seat, join]) =>
      copyable(`Invitation to seat ${seat}${whose(join)}`, { game, join, from: view.you }),
    ),
    invitations.length > 0 && localOnlyNote(),
    spectatorToken && copyable("Link for spectators", { game, token: spectatorToken }),
    hosting &&
      h(
        "div.row",
        incomplete && button("Show the links", commands.fetchLinks),
        button("Replace the spectators' link", commands.replaceSpectatorLink),
      ),
    ownToken &&
      h(
        "details",
        { "data-key": "own link" },
        h("summary", "Play on another device"),
        drawOwnLink(view, ownToken),
      ),
  ];
}

// In a tournament, only the entrant's token takes a device on to the next table.
function drawOwnLink({ id: game, tournament }, seatToken) {
  const token = tournament ? entrantToken(tournament) : seatToken;
  if (!token) return h("p.quiet", "Ask the organiser for your link to the tournament.");
  return [
    h("p.quiet", "Keep this link to yourself: whoever has it can play as you."),
    tournament
      ? copyable("Your own link", { tournament, token })
      : copyable("Link to your seat", { game, token }),
  ];
}
