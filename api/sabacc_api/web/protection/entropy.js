// @ts-check
// Adds entropy for each deal, so that the server cannot try seeds until it likes the deck.

import { Problem, post } from "../client/api.js";
import { entropyFor, keepReceipt } from "./receipts.js";
import { randomHex } from "./seat-key.js";

/** @import {Game} from "../page/game.js" */

const stir = () => ({ type: "entropy", value: randomHex(16) });

/**
 * For a new table, which is dealt before its screen opens.
 * @param {string} game
 * @param {string} token A seat's.
 */
export async function addFirstEntropy(game, token) {
  const action = stir();
  keepReceipt(game, await post(`games/${game}/actions`, action, token), action.value);
}

/**
 * @param {Game} game
 * @param {() => void} onAdded
 */
export function createEntropy(game, onAdded) {
  let tried = 0; // the latest deal for which it has been sent
  let withdrawn = false;
  const nextDeal = () => game.view.hand + 1;
  const isAdded = () => !withdrawn && entropyFor(game.id, nextDeal()).length > 0;

  function isWanted() {
    if (game.view.real_cards) return false;
    const { seats, you, status, ending, scripted } = game.view;
    return you !== null && !seats[you].leaving && status !== "ended" && !ending && !scripted;
  }

  /** Called with every new view. */
  async function add() {
    if (!isWanted() || isAdded() || tried === nextDeal()) return;
    tried = nextDeal();
    try {
      await game.post("/actions", stir());
    } catch (problem) {
      // Nobody asked for this request, so its failure is no message. The panel shows the lack.
      if (!(problem instanceof Problem)) throw problem;
      if (problem.passing || problem.code === "unsigned") tried = 0;
      return;
    }
    withdrawn = false;
    onAdded();
  }

  /** A new seed withdraws the entropy that was added to the old one. */
  function onSeedReplaced() {
    [withdrawn, tried] = [true, 0];
  }

  return { add, isWanted, isAdded, onSeedReplaced };
}
