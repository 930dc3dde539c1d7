// @ts-check
// The fields of one hand: who dealt, who folded, what each put in, and the cards that were shown.

import {
  chipsField,
  foldedField,
  roleFields,
  tieField,
  tieValue,
  toggle,
} from "../judge/controls.js";
import { button } from "../page/controls.js";
import { h, redraw } from "../page/dom.js";
import { listed, number, seatName } from "../page/words.js";
import { createFields } from "../setup/fields.js";
import { cardFace } from "../table/card.js";
import { allows } from "../table/traits.js";
import { pickCards } from "./card-dialog.js";
import { ableToPlay, filledIn, matchesBets, nextOptions, partOf } from "./entry.js";

/** @import {Rules, Seat} from "../client/types.js" */
/** @import {TieField} from "../judge/controls.js" */
/** @import {Entry, RealView} from "./entry.js" */
/** @typedef {ReturnType<typeof filledIn>["players"][number]} Player */

/** @type {TieField[]} */
const TIE_FIELDS = ["tie_cards", "tie_dice"];
const LARGER_STEPS = [2, 5, 10, 20]; // in smallest bets
const MOST_EMBEZZLED = 20;

/** @type {(event: Event) => number} */
export const chipsIn = ({ target }) => Number(/** @type {HTMLInputElement} */ (target).value);

/** @type {(view: RealView) => number} What one tap adds. */
export const smallestBet = (view) =>
  view.real_cards.stakes.small_blind ?? nextOptions(view).min_bet ?? 1;

/**
 * @param {Rules} rules
 * @param {RealView} view
 * @param {Entry} entry It is changed in place.
 * @param {(afresh?: boolean) => void} onChange With `afresh`, the form is to be made anew.
 */
export function createHandForm(rules, view, entry, onChange) {
  const [options, step] = [nextOptions(view), smallestBet(view)];
  const bets = matchesBets(rules) && options.betting !== false;
  const fields = h("div.stack");
  const terms = createTerms(rules, entry, onChange);
  const filled = () => filledIn(rules, view, entry);
  const stillIn = () => filled().players.filter(({ part }) => !part.folded);

  /** @param {() => unknown} edit One that changes which fields there are. */
  function change(edit) {
    edit();
    draw();
    onChange();
  }

  /** A tie belongs to the cards that made it. */
  function forgetTies() {
    for (const part of Object.values(entry.parts)) [part.tie_cards, part.tie_dice] = [[], []];
  }

  // An amount changes others, but nothing is redrawn under the finger or the keyboard.
  function showStakes() {
    const { players, stake, least } = filled();
    const shared = fields.querySelector("[name=stake]");
    if (shared) shared.min = least;
    if (shared && shared !== document.activeElement) shared.value = stake;
    for (const { seat, stake: own, most, matches } of players) {
      const tag = fields.querySelector(`[data-stake="${seat.seat}"]`);
      tag.hidden = !matches || own === 0;
      tag.textContent = `${own === most ? "All in" : "Stake"} ${number(own)}`;
    }
  }

  /** @type {(holder: any, name: string) => (event: Event) => void} */
  const setChips = (holder, name) => (event) => {
    holder[name] = chipsIn(event);
    showStakes();
    onChange();
  };

  /** @param {Seat} seat */
  async function pick(seat) {
    const players = stillIn();
    const hands = players.map((one) => ({ name: seatName(one.seat), cards: one.part.cards }));
    const first = players.findIndex((one) => one.seat === seat);
    const picked = pickCards(rules, hands, first, () => change(forgetTies));
    onChange();
    await picked;
    onChange(true); // news from the table may have replaced this form meanwhile
  }

  /** @param {Player} player */
  function drawCards({ seat, part: { cards } }) {
    const attributes = { type: "button", "data-key": `cards ${seat.seat}` };
    return h(
      "button.shown-cards",
      { ...attributes, onclick: () => pick(seat) },
      h(cards.length ? "span.unseen" : "span", "Cards"),
      cards.map(({ card, value }) => [cardFace(card), value && h("b", `= ${value}`)]),
    );
  }

  /** @param {Player} player */
  function drawAmounts({ seat: { seat }, part, stake, matches }) {
    /** @type {(label: string, name: string, value?: number, by?: number, min?: number) => any} */
    const field = (label, name, value, by = 1, min = 0) =>
      chipsField(label, { name: `${seat}.${name}`, value, min, oninput: setChips(part, name) }, [
        by,
      ]);
    const priced = options.plays || options.gain_cost || options.swap_cost;
    return [
      !matches && (bets || !matchesBets(rules)) && field("Stake", "stake", stake, step),
      priced ? field("Paid for cards", "spent", part.spent) : null,
      options.tokens_per_player > 0 &&
        h(
          "details",
          { "data-key": `tokens ${seat}`, open: Boolean(part.spent || part.embezzled) },
          h("summary", "Taxes and embezzlement"),
          h(
            "div.row",
            field("Taxed", "spent", part.spent),
            field("Embezzled", "embezzled", part.embezzled, 1, -MOST_EMBEZZLED),
          ),
        ),
    ];
  }

  /** @param {Player} player */
  const drawTies = ({ seat, part }) =>
    TIE_FIELDS.map((field) =>
      part[field].map((chosen, place) => {
        const onchange = (/** @type {any} */ { target }) => {
          part[field][place] = tieValue(field, target.value);
          onChange();
        };
        const name = `${seat.seat}.${field}.${place}`;
        return tieField(rules, field, seatName(seat), { name, onchange }, chosen);
      }),
    );

  /** @type {(seat: Seat, player: Player | undefined) => HTMLElement} */
  function drawSeat(seat, player) {
    const part = partOf(entry, seat);
    /** @type {(name: "folded" | "away", checked?: boolean) => object} */
    const flag = (name, checked) => ({
      name: `${seat.seat}.${name}`,
      checked,
      onchange: () =>
        change(() => {
          part[name] = !checked;
          forgetTies();
        }),
    });
    const allIn = () =>
      change(() => {
        const { players, stake } = filled();
        entry.stake = Math.max(stake, players.find((one) => one.seat === seat)?.most ?? 0);
      });
    const mayBeAway = !player || (allows(view, "sit_out") && ableToPlay(view).length > 2);
    return h(
      "div.entrant",
      { role: "group", "aria-label": seatName(seat), "data-idle": !player || part.folded },
      h(
        "p.tags",
        h("b", h("bdi", seatName(seat))),
        h("span.quiet", number(seat.stack)),
        seat.seat === filled().dealer && h("span.tag", "Deals"),
        h("span.tag", { "data-stake": seat.seat, hidden: true }),
        mayBeAway && toggle("Sits out", flag("away", !player)),
      ),
      player && [
        h(
          "div.row",
          !part.folded && drawCards(player),
          bets && !part.folded && button("All in", allIn, { "data-key": `all in ${seat.seat}` }),
          part.folded && drawAmounts(player),
          foldedField(rules, flag("folded", part.folded)),
        ),
        !part.folded && h("div.row", drawAmounts(player), drawTies(player)),
      ],
    );
  }

  function draw() {
    const { players, stake, ...roles } = filled();
    const names = players.map(({ seat }) => [seat.seat, seatName(seat)]);
    const setRole = (/** @type {any} */ { target: { name, value } }) =>
      change(() => Object.assign(entry, { [name]: value ? Number(value) : undefined }));
    const able = ableToPlay(view);
    const out = view.seats.filter((one) => one.player && !able.includes(one)).map(seatName);
    const shared = { name: "stake", value: stake, oninput: setChips(entry, "stake") };
    const steps = [1, ...LARGER_STEPS].map((times) => times * step);
    /** @param {Seat} seat */
    const playerIn = (seat) => players.find((one) => one.seat === seat);
    redraw(
      fields,
      bets && chipsField("Stake of each player still in", { ...shared, onblur: showStakes }, steps),
      h(
        "div.scorebook-players",
        able.map((seat) => drawSeat(seat, playerIn(seat))),
      ),
      h("div.row", { onchange: setRole }, roleFields(rules, options, names, roles)),
      out.length > 0 && h("p.quiet", `Out of chips: ${listed(out)}.`),
    );
    showStakes();
  }

  draw();
  return {
    element: h("div.stack", fields, terms.element),
    /** What must be entered before the server can say who is paid. */
    lacking() {
      const players = stillIn();
      const bare = players
        .filter(({ part }) => !part.cards.length)
        .map(({ seat }) => seatName(seat));
      if (filled().players.length < 2) return "A hand needs two players.";
      if (players.length > 1 && bare.length) return `Pick the cards of ${listed(bare)}.`;
      return terms.lacking();
    },
    /** @param {string} path That of a refusal, which may ask for one more tie-break. */
    refused(path) {
      const [, index, name] = path.split(".");
      const field = TIE_FIELDS.find((one) => one === name);
      const given = field && filled().players[Number(index)].part[field];
      if (!given || given.includes("")) return;
      given.push("");
      draw();
      fields.querySelector("select:invalid").scrollIntoView({ block: "center" });
    },
  };
}

/**
 * What else decides a hand, such as the target or the shift tokens in force.
 * @type {(rules: Rules, entry: Entry, onChange: () => void) =>
 *   {element: HTMLElement, lacking: () => string | null}}
 */
function createTerms(rules, entry, onChange) {
  const { element, read } = createFields(rules.terms);
  for (const field of element.querySelectorAll("[name]")) {
    const given = entry.terms[field.name];
    if (field.type === "checkbox") field.checked = given?.includes(field.value);
    else field.value = given ?? "";
  }
  element.onchange = () => {
    entry.terms = read();
    onChange();
  };
  function lacking() {
    const names = [...element.querySelectorAll(":invalid")].map((field) => `the ${field.name}`);
    return names.length ? `Choose ${listed(names)}.` : null;
  }
  return { element, lacking };
}
