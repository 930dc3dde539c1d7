// @ts-check
// Who is at the table now, with what the host can do for each.

import { button, form, labelled, select } from "../page/controls.js";
import { copyable } from "../page/copyable.js";
import { h, redrawOnChange } from "../page/dom.js";
import { thisTab } from "../page/memory.js";
import { seatName } from "../page/words.js";
import { allows } from "./traits.js";

/** @import {Seat} from "../client/types.js" */
/** @import {Game} from "../page/game.js" */
/** @import {Commands} from "./commands.js" */

const USUAL_CHIPS = 1000;

/**
 * @param {Game} game
 * @param {Commands} commands
 */
export function createPlayers(game, commands) {
  const element = h("ul.players", { "aria-label": "Players" });

  /** @param {Seat} seat */
  const newLinkOf = ({ player }) => thisTab.recall(`new link:${game.id}:${player}`);

  function show() {
    const seats = game.view.seats.filter(({ kind }) => kind !== "empty");
    const facts = seats.map((one) => [one.player, seatName(one), tagsOf(one), newLinkOf(one)]);
    redrawOnChange(element, [facts, game.view.status, game.view.ruled_out], () =>
      seats.map(drawPlayer),
    );
  }

  /** @param {Seat} seat */
  function drawPlayer(seat) {
    const title = [h("bdi", seatName(seat)), tagsOf(seat).map((tag) => [" ", h("span.tag", tag)])];
    const tools = game.hosting ? toolsFor(seat) : [];
    if (tools.length === 0) return h("li", title);
    const link = newLinkOf(seat);
    return h(
      "li",
      h(
        "details",
        { "data-key": `player ${seat.seat}` },
        h("summary", title),
        h(
          "div.stack",
          tools,
          link && copyable(`New link for ${seatName(seat)}`, { game: game.id, ...link }),
        ),
      ),
    );
  }

  /** @param {Seat} seat */
  function toolsFor(seat) {
    const present = game.view.status !== "ended" && !seat.leaving;
    // An entrant's link is to the tournament, and a table cannot replace it.
    const hasSeatLink = seat.player && !seat.bot && !game.view.tournament;
    /** @type {(label: string, act: (seat: Seat) => unknown) => HTMLElement} */
    const tool = (label, act) =>
      button(label, () => act(seat), { "data-key": `${label} ${seat.seat}` });
    const buttons = [
      hasSeatLink && tool("Replace the link", commands.replaceLink),
      present && tool(seat.kind === "open" ? "Withdraw" : "Remove", commands.remove),
    ].filter(Boolean);
    return [
      present && allows(game.view, "add_chips") && chipsForm(game, commands, [seat], seat.seat),
      buttons.length > 0 && h("div.row", buttons),
    ].filter(Boolean);
  }

  return { element, show };
}

/** @param {Seat} seat */
const tagsOf = (seat) =>
  [
    seat.kind === "open" && "Invited",
    seat.sitting_out && "Sitting out",
    seat.leaving && "Leaving",
  ].filter(Boolean);

/**
 * Adds chips for one of the `seats`.
 * @param {Game} game
 * @param {Commands} commands
 * @param {Seat[]} seats
 * @param {string | number} place Tells this form from others on the screen.
 */
export function chipsForm(game, commands, seats, place) {
  const choices = seats.map((seat) => [seat.seat, seatName(seat)]);
  const key = `chips ${game.id} ${place}`;
  /** @param {{seat?: string, chips: string}} fields */
  const add = ({ seat, chips }) =>
    commands.addChips(game.view.seats[Number(seat ?? seats[0].seat)], Number(chips));
  const amount = { name: "chips", type: "number", min: 1, value: USUAL_CHIPS, required: true };
  return form(
    key,
    add,
    h(
      "div.row",
      seats.length > 1 && labelled("Player", select({ name: "seat" }, choices)),
      labelled("Chips", h("input", { ...amount, "data-key": key })),
      h("button", "Add chips"),
    ),
  );
}
