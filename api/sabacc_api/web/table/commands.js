// @ts-check
// What can be done at a table besides playing, by a player and by the host. Whatever cannot be
// undone names its object, and asks first.

import { get, Problem } from "../client/api.js";
import { confirmed } from "../page/confirm.js";
import { revisit } from "../page/link.js";
import { recall, remember, thisTab } from "../page/memory.js";
import { notify } from "../page/notice.js";
import { keepToken } from "../page/tokens.js";
import { listed, number, seatName, WHO_SEES } from "../page/words.js";
import { askForAccount } from "../setup/invitation.js";
import { changeStakes } from "./stakes.js";

/** @import {Action, Seat, View} from "../client/types.js" */
/** @import {Game} from "../page/game.js" */

/**
 * @param {Game} game
 * @param {() => void} onNewLink Called once this browser has a link that no view holds.
 */
export function createCommands(game, onNewLink) {
  /** @param {Action} action */
  const asPlayer = (action) => game.post("/actions", action);
  /** @param {Action} action */
  const asHost = (action) => game.postAsHost("/actions", action);

  /** @param {object} seat It gets the stack that the table's first seat began with. */
  async function addSeat(seat) {
    const [created] = (await game.get("/events?limit=1")).events;
    return game.postAsHost("/seats", { ...seat, stack: created.data.table.seats[0]?.stack });
  }

  /** @param {object} changes */
  function keepHosted(changes) {
    remember(`hosted:${game.id}`, { ...recall(`hosted:${game.id}`), ...changes });
    onNewLink();
  }

  /**
   * The game goes on while a question is open, and an answer must not fall on another object.
   * @param {(view: View) => unknown} objectIn
   * @param {Parameters<typeof confirmed>} question
   */
  async function confirmedFor(objectIn, ...question) {
    const asked = objectIn(game.view);
    if (!(await confirmed(...question))) return false;
    if (objectIn(game.view) === asked) return true;
    throw new Problem({ code: "stale", detail: "" });
  }

  /** @param {Seat} seat */
  const occupant =
    ({ seat }) =>
    (/** @type {View} */ view) =>
      view.seats[seat].player;

  /**
   * Names a seat so that the server refuses the action if the seat has changed hands.
   * @param {Seat} seat
   */
  const whoever = ({ seat, player }) => (player ? { player } : { seat, seen_seq: game.view.seq });

  /** @param {string} [account] */
  async function invite(account) {
    if (game.view.reveal === "after_hand") {
      const advice = "To keep them hidden, set up a new table with your friend invited.";
      if (!(await confirmed("Invite a friend", WHO_SEES.after_hand, advice))) return;
    }
    const { seat, join_code: code } = await addSeat({ open: true, account });
    const { joinCodes, invitees } = recall(`hosted:${game.id}`) ?? {};
    keepHosted({
      joinCodes: { ...joinCodes, [seat]: code },
      invitees: { ...invitees, [code]: account },
    });
  }

  return {
    sitOut: () => asPlayer({ type: "sit_out" }),
    comeBack: () => asPlayer({ type: "sit_in" }),
    pause: () => asHost({ type: "pause" }),
    resume: () => asHost({ type: "resume" }),
    deal: () => asHost({ type: "deal" }),
    addSeat,
    addBot: () => addSeat({ bot: "hard" }),
    changeStakes: () => changeStakes(game),

    async fetchLinks() {
      const found = await get(
        `games/${game.id}/tokens`,
        game.role === "host" ? game.token : recall("key"),
      );
      keepHosted({ joinCodes: found.join_codes, spectatorToken: found.spectator_token });
    },

    invite,
    inviteByAccount: () => askForAccount(invite),

    /** Gives whether to deal, where that would shut an invited player out. */
    async mayDeal() {
      const open = game.view.seats.filter(({ kind }) => kind === "open").map(seatName);
      if (open.length === 0 || !game.view.ruled_out_by_deal?.includes("open_seat")) return true;
      return confirmed(`Deal without ${listed(open)}`, "Nobody can join after the first deal.");
    },

    /** @param {Seat} seat */
    async leave(seat) {
      const warning = game.view.tournament
        ? "You are then out of the tournament, and your chips leave play."
        : "Your chips leave with you. To play again, you need a new invitation.";
      if (await confirmed(`Leave the table as ${seatName(seat)}`, warning)) {
        await asPlayer({ type: "leave" });
      }
    },

    /** @param {Seat} seat */
    async remove(seat) {
      const [action, warning] =
        seat.kind === "open"
          ? [`Withdraw the invitation to seat ${seat.seat}`, "Its link stops working."]
          : [`Remove ${seatName(seat)}`, "They leave with their chips, once no hand is in play."];
      if (await confirmedFor(occupant(seat), action, warning)) {
        await asHost({ type: "remove_player", ...whoever(seat) });
      }
    },

    /**
     * @param {Seat} seat
     * @param {number} chips
     */
    async addChips(seat, chips) {
      const action = `Add ${number(chips)} chips for ${seatName(seat)}`;
      if (!(await confirmedFor(occupant(seat), action, "They cannot be taken back."))) return false;
      const { events } = await asHost({ type: "add_chips", ...whoever(seat), chips });
      if (events[0].type === "chips_requested") {
        notify(`${seatName(seat)} gets ${number(chips)} chips when this hand ends.`);
      }
      return true;
    },

    async voidHand() {
      const warning = "Nobody wins it, and everyone gets back what they paid in it.";
      if (await confirmedFor((view) => view.hand, `Void hand ${game.view.hand}`, warning)) {
        await asHost({ type: "void_hand" });
      }
    },

    async endGame() {
      const warning = "A hand in play is finished first. No more can be dealt.";
      if (await confirmed(`End this game of ${game.rules.name}`, warning)) {
        await asHost({ type: "end_game" });
      }
    },

    /** @param {Seat} seat */
    async replaceLink(seat) {
      const agreed = await confirmedFor(
        occupant(seat),
        `Replace the link of ${seatName(seat)}`,
        "The old one stops working at once, in every browser.",
        seat.kind === "claimed" &&
          "The new one works between hands. Until it is used, the server plays for them.",
      );
      if (!agreed) return;
      const isOwn = seat.seat === game.view.you;
      const { token, join_code: join } = await game.postAsHost("/tokens", { player: seat.player });
      if (isOwn && token) {
        keepToken(game.id, token);
        keepHosted({ seatToken: token });
        return revisit();
      }
      thisTab.remember(`new link:${game.id}:${seat.player}`, token ? { token } : { join });
      onNewLink();
    },

    async replaceSpectatorLink() {
      const warning = "Everyone who is watching by the old one is cut off.";
      if (!(await confirmed("Replace the link for spectators", warning))) return;
      const { token } = await game.postAsHost("/tokens", { spectator: true });
      keepHosted({ spectatorToken: token });
    },
  };
}

/** @typedef {ReturnType<typeof createCommands>} Commands */
