// @ts-check
// What would complete a partial audit, and the host's button that discloses a hand.

import { confirmed } from "../page/confirm.js";
import { button } from "../page/controls.js";
import { listed } from "../page/words.js";

/** @import {Dispute, Hand, View} from "../client/types.js" */
/** @import {Game} from "../page/game.js" */

/**
 * When the cards of a finished hand will open to those who cannot see them yet.
 * @param {View} view
 * @param {number} hand
 */
export const whenRevealed = ({ reveal }, hand) =>
  `when the host discloses hand ${hand}${reveal === "after_game" ? ", or when the game ends" : ""}`;

/**
 * @param {View} view
 * @param {Hand} hand
 * @param {{scripted: boolean}} report One that is partly verified.
 */
export function whatWouldComplete(view, { hand, finished, revealed }, { scripted }) {
  if (!finished) return `Hand ${hand} is in play. More can be checked when it ends.`;
  if (!revealed) return `The rest can be checked ${whenRevealed(view, hand)}.`;
  if (view.real_cards) return "Nothing can complete it: people dealt the cards.";
  if (scripted) return "Nothing can complete it: the host chose the cards, so there is no shuffle.";
  return view.status === "ended"
    ? "Nothing more will be revealed. The notes below say what is missing."
    : "Secrets of the whole game, such as unplayed tokens, can be checked when the game ends.";
}

/**
 * The button, or false if there is nothing for this visitor to disclose.
 * @param {Game} game
 * @param {Hand} hand
 * @param {Dispute[]} disputes
 * @param {() => Promise<void>} done
 */
export function discloseButton(game, { hand, finished, disclosed }, disputes, done) {
  const { reveal, status } = game.view;
  const isPublic = reveal === "after_hand" || (reveal === "after_game" && status === "ended");
  if (!game.refereeing || !finished || disclosed || isPublic) return false;
  const disputed = new Set(disputes.filter((one) => !one.ruling).map((one) => one.hand));
  const others = listed([...disputed].map((other) => `hand ${other}`));
  return button(`Disclose hand ${hand} to everyone`, async () => {
    const agreed = await confirmed(
      `Disclose hand ${hand}`,
      "Every player and spectator will see all of its cards, folded ones too, for good.",
      others && !disputed.has(hand) && `The hand in dispute is another: ${others}.`,
    );
    if (!agreed) return;
    await game.postAsHost("/actions", { type: "disclose", hand });
    await done();
  });
}
