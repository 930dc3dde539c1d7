// @ts-check
// One sentence on what the table is waiting for.

import { listed, number, seatName } from "../page/words.js";
import { awaitsInvited, hasStopped, lacksChips } from "./traits.js";

/** @import {View} from "../client/types.js" */

/**
 * What is true of the whole table, or of the viewer's seat, whoever's turn it is.
 * @param {View} view
 */
export function standingStatus({ winners, status, seats, you, tournament }) {
  const seat = you === null ? null : seats[you];
  const names = winners.map((winner) => seatName(seats[winner]));
  if (tournament && status === "ended") return "This table has finished.";
  if (names.length) return `The game is over, won by ${listed(names)}.`;
  if (status === "ended") return "The game is over.";
  if (status === "paused") return "The host has paused the game.";
  if (seat?.leaving) return "You leave when this hand ends. The server plays for you.";
  if (seat?.state === "sitting_out") return "You are sitting out. Come back to be dealt in.";
  return null;
}

/** @param {View} view */
export function statusOf(view) {
  const standing = standingStatus(view);
  if (standing) return standing;
  if (view.real_cards?.end_due) return "The game's end is due. Waiting for the host to end it.";
  if (view.real_cards) return `Waiting for the report of hand ${view.real_cards.next_hand}.`;
  if (lacksChips(view)) return whyNoDeal(view);
  if (view.turn === null) {
    const absent = view.seats.filter((seat) => seat.awaiting_claim).map(seatName);
    return `Waiting for ${absent.length ? `${listed(absent)} to use their new link` : "more players"}.`;
  }
  if (hasStopped(view) && !awaitsInvited(view)) {
    return "Only bots are left to play, so no more hands are dealt.";
  }
  if (view.turn === view.you) return ["Your turn.", task(view, view.turn)].join(" ").trim();
  if (hasStopped(view)) return "Waiting for the invited players.";
  return `Waiting for ${seatName(view.seats[view.turn])}.`;
}

/** @param {View} view */
function whyNoDeal({ options: { sabacc_ante: ante } }) {
  const need = ante ? `more chips than the sabacc ante of ${number(ante)}` : "chips";
  return `No hand can be dealt until two players have ${need}.`;
}

/**
 * What a turn asks for, where its buttons alone do not say.
 * @param {View} view
 * @param {number} you
 */
export function task(view, you) {
  const { legal_actions: plays, phase, options, seats } = view;
  switch (plays[0]?.type) {
    case "deal":
      return awaitsInvited(view) ? "Deal when the invited players are here." : "";
    case "pick_token": {
      const all = options.tokens_per_player;
      return `Pick shift token ${seats[you].details.tokens.length + 1} of ${all}.`;
    }
    case "pick_die":
      return phase === "valuing_imposter"
        ? "Pick the die that gives your imposter its value."
        : "Pick the die that names the prime pair.";
    case "keep":
      return "Keep the new card, or discard.";
    case "discard":
      return "Pick the card to discard.";
    default:
      return "";
  }
}
