// What can be done at a table besides playing: sitting out, and the host's commands and links.

import { button, form, labelled, select } from "../page/controls.js";
import { h } from "../page/dom.js";
import { linkTo } from "../page/link.js";
import { recall, remember } from "../page/memory.js";
import { notify } from "../page/notice.js";
import { seatName } from "../page/words.js";

const THIS_COMPUTER = ["127.0.0.1", "localhost", "[::1]"];

// `refresh` draws these again.
export function drawCommands(game, view, refresh) {
  if (view.status === "ended") return [];
  const seat = view.seats[view.you];
  const own = (label, type) => button(label, () => game.post("/actions", { type }));
  const command = (type) => game.postAsHost("/actions", { type });
  const invite = async () => {
    const opened = await game.postAsHost("/seats", { open: true });
    const hosted = recall(`hosted:${view.id}`);
    remember(`hosted:${view.id}`, {
      ...hosted,
      joinCodes: { ...hosted?.joinCodes, [opened.seat]: opened.join_code },
    });
    refresh();
  };
  return [
    seat && (seat.sitting_out ? own("Come back", "sit_in") : own("Sit out", "sit_out")),
    game.hosting && [
      button("Invite a friend", invite),
      button("Add a bot", () => game.postAsHost("/seats", { bot: "hard" })),
      view.status === "paused"
        ? button("Resume", () => command("resume"))
        : button("Pause", () => command("pause")),
      !view.ending &&
        button("End the game", () => confirm("End this game for good?") && command("end_game")),
    ],
  ];
}

// A bot's deal has a deadline, unless the server has stopped dealing.
export const hasStopped = (view) =>
  view.phase === "between_hands" && Boolean(view.seats[view.turn]?.bot) && !view.deadline;

// The host's ways to get a table going when no next hand will come by itself.
export function drawRestart(game, view) {
  const short = view.phase === "between_hands" && view.turn === null && view.hand > 0;
  if (!game.hosting || view.status !== "active" || !(short || hasStopped(view))) return [];
  const poorestFirst = view.seats
    .filter((seat) => seat.state === "waiting" && (short || !seat.bot))
    .sort((a, b) => a.stack - b.stack)
    .map((seat) => [seat.seat, seatName(seat)]);
  const command = (action) => game.postAsHost("/actions", action);
  const add = ({ seat, chips }) =>
    command({ type: "add_chips", seat: Number(seat), chips: Number(chips) });
  const amount = h("input", { name: "chips", type: "number", min: 1, value: 1000, required: true });
  return [
    poorestFirst.length > 0 &&
      form(
        add,
        h(
          "div.row",
          labelled("Player", select({ name: "seat" }, poorestFirst)),
          labelled("Chips", amount),
          h("button.primary", "Add chips"),
        ),
      ),
    !short &&
      game.role !== "host" && // whose `legal_actions` have the deal already
      h(
        "div.plays",
        button("Deal to the bots", () => command({ type: "deal" })),
      ),
  ];
}

// The server gives join codes and the spectators' token once, so only their browser has them.
export function drawLinks(game, view) {
  const { joinCodes = {}, spectatorToken } = (game.hosting && recall(`hosted:${view.id}`)) || {};
  const open = view.seats.filter(({ seat, kind }) => kind === "open" && joinCodes[seat]);
  return [
    open.map(({ seat }) =>
      copyable(`Invitation to seat ${seat}`, { game: view.id, join: joinCodes[seat] }),
    ),
    open.length > 0 &&
      THIS_COMPUTER.includes(location.hostname) &&
      h(
        "p.quiet",
        "These links work on this computer only. For friends on your network, serve with ",
        h("code", "--host 0.0.0.0"),
        " and put this computer's address in them.",
      ),
    spectatorToken && copyable("Link for spectators", { game: view.id, token: spectatorToken }),
  ];
}

function copyable(label, parts) {
  const value = new URL(linkTo(parts), location.href).href;
  const field = h("input", {
    readonly: true,
    value,
    "data-key": label,
    onfocus: () => field.select(),
  });
  const copy = async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(value); // browsers offer it only over HTTPS or on localhost
      notify("The link is copied.");
    } catch {
      notify("The link is selected: copy it with your keyboard or menu.");
    }
  };
  return h(
    "div.row",
    labelled(label, field),
    button("Copy", copy, { "aria-label": `Copy: ${label}`, "data-key": `Copy ${label}` }),
  );
}
