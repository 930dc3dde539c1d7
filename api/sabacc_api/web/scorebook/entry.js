// @ts-check
// The hand that is being entered, and the report that it makes. An entry holds only what has been
// tapped. The rest comes from the view, so a new level or a rebuy shows in it at once.

import { posted } from "../judge/hands.js";

/** @import {Action, Rules, Seat, View} from "../client/types.js" */
/** @import {Held} from "../judge/hands.js" */
/** @typedef {View & {real_cards: NonNullable<View["real_cards"]>}} RealView */
/**
 * @typedef {object} Part One player's.
 * @property {Held[]} cards
 * @property {(string | number)[]} tie_cards An empty string is one that is still wanted.
 * @property {(string | number)[]} tie_dice
 * @property {boolean} [folded]
 * @property {boolean} [away] Not dealt in.
 * @property {number} [stake]
 * @property {number} [spent]
 * @property {number} [embezzled]
 * @property {number} [counted]
 */
/**
 * @typedef {object} Entry
 * @property {number} hand
 * @property {Record<string, Part>} parts By player, since a seat can change hands.
 * @property {Record<string, any>} terms
 * @property {boolean} [touched]
 * @property {boolean} [reopened] It was recorded once, and that report has been withdrawn.
 * @property {boolean} [counting] It is a count of the chips, and not a hand.
 * @property {number} [stake] Of everyone who is still in, where bets are matched.
 * @property {number} [dealer]
 * @property {number} [caller]
 * @property {number} [sabaccPot] As counted.
 */

/** @type {(hand: number, counting?: boolean) => Entry} */
export const blankEntry = (hand, counting) => ({ hand, counting, parts: {}, terms: {} });

/** @type {(entry: Entry, seat: Seat) => Part} */
export function partOf({ parts }, { player }) {
  parts[String(player)] ??= { cards: [], tie_cards: [], tie_dice: [] };
  return parts[String(player)];
}

/** @type {(view: View) => Record<string, any>} */
export const nextOptions = (view) => ({ ...view.options, ...view.pending_options });

/** @type {(rules: Rules) => boolean} Whether those who stay in put in the same. */
export const matchesBets = (rules) => rules.actions.includes("bet");

/** @param {RealView} view Gives those who are due to play, and those who sit out but could. */
export const ableToPlay = ({ seats, real_cards: real }) =>
  seats.filter(
    (one) => real.dealt_in.includes(one.seat) || (one.state === "sitting_out" && one.stack > 0),
  );

/**
 * The entry with its gaps filled in.
 * @param {Rules} rules
 * @param {RealView} view
 * @param {Entry} entry
 */
export function filledIn(rules, view, entry) {
  const { dealt_in: due, dealer: dueDealer, playable, blinds, stakes } = view.real_cards;
  const seats = ableToPlay(view).filter(
    (one) => !(partOf(entry, one).away ?? !due.includes(one.seat)),
  );
  const numbers = seats.map(({ seat }) => seat);
  /** @param {number | null | undefined} seat */
  const plays = (seat) => numbers.includes(seat ?? -1);
  const dealer = [entry.dealer, dueDealer, ...due, ...numbers].find(plays) ?? undefined;
  const asDue = dealer === dueDealer && due.length === numbers.length && due.every(plays);
  const players = seats.map((one) => {
    const part = partOf(entry, one);
    const ante = Math.min(stakes.hand_ante ?? 0, playable[one.seat]);
    const forced = ante + ((asDue && blinds[one.seat]) || 0);
    const most = Math.max(playable[one.seat] - (part.spent ?? 0), ante);
    const matches = matchesBets(rules) && !part.folded;
    const stake = (matches ? undefined : part.stake) ?? Math.min(forced, most);
    return { seat: one, part, most, matches, stake };
  });
  const least = Math.max(0, ...players.map((one) => one.stake));
  const stake = Math.max(entry.stake ?? 0, least);
  for (const one of players) if (one.matches) one.stake = Math.min(stake, one.most);
  return { players, dealer, caller: plays(entry.caller) ? entry.caller : undefined, least, stake };
}

/** @type {(rules: Rules, view: RealView, entry: Entry) => Action} */
export function reportOf(rules, view, entry) {
  if (entry.counting) {
    const stacks = view.seats.map((one) => partOf(entry, one).counted ?? one.stack);
    const pot = entry.sabaccPot ?? view.sabacc_pot;
    return { type: "report_stacks", hand: entry.hand, stacks, sabacc_pot: pot };
  }
  const { players, dealer, caller } = filledIn(rules, view, entry);
  const seats = players.map(({ seat: { seat }, part, stake }) => {
    const { folded, spent, embezzled } = part;
    // Everyone can read a report, so a folded hand's cards stay out of it.
    const shown = !folded && {
      cards: posted(part.cards),
      tie_cards: part.tie_cards.filter(Boolean),
      tie_dice: part.tie_dice.filter(Boolean),
    };
    return { seat, stake, folded, spent, embezzled, ...shown };
  });
  return { type: "report_hand", hand: entry.hand, seats, dealer, caller, ...entry.terms };
}
