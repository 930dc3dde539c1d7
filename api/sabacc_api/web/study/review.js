// @ts-check
// A seat's decisions as the server reviews them: the odds, the price, and the hard bot's choice.

import { allItems } from "../client/api.js";
import { h } from "../page/dom.js";
import { drawFigures } from "../page/figures.js";
import { counted, number, signed } from "../page/words.js";
import { cardOf } from "../table/card.js";
import { drawOdds, percent } from "../table/odds.js";
import { playWords } from "../table/plays.js";

/** @import {Action, Rules, View} from "../client/types.js" */

/**
 * @typedef {object} Decision
 * @property {number} seq
 * @property {Action | null} played
 * @property {boolean} timed_out
 * @property {any} odds
 * @property {{to_call: number, pot: number, break_even: number} | null} price
 * @property {Action} suggested
 * @property {string} text
 * @property {number | null} win_chance
 * @property {{play: Action, win_chance: number, gain: number, margin: number}[]} choices
 * @property {{better: Action, chips: number} | null} mistake
 */

/** @typedef {{summary: string, assumptions: string, decisions: Decision[]}} Review */

/** @param {number} chance An estimate, which a decimal place would flatter. */
export const wholePercent = (chance) => `${Math.round(100 * chance)}%`;

/** @param {{chips: number}} mistake */
export const costOf = ({ chips }) => `about ${counted(Math.max(1, Math.round(chips)), "chip")}`;

/**
 * @param {(path: string) => Promise<any>} get
 * @param {number} hand
 * @param {number} seat
 * @returns {Promise<Review>}
 */
export async function loadReview(get, hand, seat) {
  /** @param {number} after */
  const page = (after) => get(`/hands/${hand}/review?as=${seat}&after=${after}`);
  return { ...(await page(0)), decisions: await allItems("decisions", page) };
}

/**
 * Whether the hard bot would have made the play that was made.
 * @param {Decision} decision
 * @param {View} view
 * @param {Rules} rules
 */
export const hardAgrees = ({ played, suggested }, view, rules) =>
  played !== null && playWords(played, view, rules) === playWords(suggested, view, rules);

/**
 * @param {Decision} decision
 * @param {View} view What the seat saw as it decided.
 * @param {number} seat
 * @param {Rules} rules
 */
export function drawDecision(decision, view, seat, rules) {
  const { played, suggested, price, mistake, win_chance: chance } = decision;
  const own = view.seats[seat];
  const held = [...own.cards, ...own.field].map((code) => cardOf(rules, code));
  const absence = decision.timed_out ? "Nothing: time ran out" : "Nothing: the player was away";
  /** @type {(term: unknown, ...said: unknown[]) => HTMLElement} */
  const fact = (term, ...said) => h("div", h("dt", term), h("dd", said));
  return [
    h(
      "dl.decision",
      held.length > 0 && fact("Held", h("div.cards", held)),
      fact("Played", played ? playWords(played, view, rules) : absence),
      fact(
        "The hard bot's choice",
        playWords(suggested, view, rules),
        hardAgrees(decision, view, rules) && [" ", h("span.tag", "The same")],
      ),
      chance !== null && fact("Chance of winning", wholePercent(chance)),
    ),
    mistake &&
      h(
        "p.warning",
        h("b", "A mistake. "),
        `“${playWords(mistake.better, view, rules)}” was worth ${costOf(mistake)} more.`,
      ),
    price &&
      h(
        "p.quiet",
        `A call of ${number(price.to_call)} could win ${number(price.pot)}, so it pays if it ` +
          `wins more than ${percent(price.break_even)} of the time.`,
      ),
  ];
}

/**
 * @param {Decision} decision
 * @param {View} view
 * @param {Rules} rules
 */
export function drawChoices({ choices }, view, rules) {
  const rows = choices.map(({ play, win_chance: chance, gain, margin }) => [
    playWords(play, view, rules),
    wholePercent(chance),
    [signed(gain), margin > 0 && h("small", ` ±${number(margin)}`)],
  ]);
  return (
    rows.length > 1 &&
    h(
      "details",
      { "data-key": "choices" },
      h("summary", "What each play was worth"),
      drawFigures(["Play", "Wins", "Chips"], rows, { "aria-label": "What each play was worth" }),
    )
  );
}

/**
 * @param {Decision} decision
 * @param {View} view
 * @param {Rules} rules
 */
export const drawOddsThen = ({ odds }, view, rules) =>
  odds && [
    h("h3", "The odds then"),
    h(
      "div.odds",
      { tabindex: 0, role: "group", "aria-label": "The odds then" },
      drawOdds(odds, view, rules),
    ),
  ];
