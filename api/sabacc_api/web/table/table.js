// The table: draws any view, of any rule set, live or replayed.

import { h, redraw } from "../page/dom.js";
import { listed, number, seatName, title, words } from "../page/words.js";
import { cardBack, cardOf } from "./card.js";
import { die, targetDice } from "./dice.js";
import { drawResult } from "./rules.js";
import { drawSeat, markPlay } from "./seat.js";
import { handIsLive } from "./traits.js";

export function createTable(rules, { live }) {
  const far = h("ul.seats.far", { "aria-label": "Seats across the table" });
  const near = h("ul.seats.near");
  const [stage, middle, caption, outcome] = [
    h("p.stage"),
    h("div.middle"),
    h("p.telling"),
    h("div"),
  ];
  const element = h(
    "section.table",
    { "aria-label": "The table" },
    stage,
    far,
    middle,
    caption,
    outcome,
    near,
  );
  let before;
  let seats = [];
  let played = { hand: 0, plays: new Map() };

  // `nearSeat` is drawn at the bottom, and the others clockwise from its left.
  function show(view, nearSeat, picker) {
    const result = view.last_hand?.hand === view.hand ? view.last_hand : null;
    seats = view.seats.map((seat) =>
      drawSeat(seat, {
        view,
        rules,
        result,
        live,
        before: !result && before?.seq < view.seq ? before.seats[seat.seat] : undefined,
        picker: seat.seat === view.you && picker,
      }),
    );
    const first = seats[nearSeat] ? nearSeat : 0;
    redraw(far, seats.slice(first + 1), seats.slice(0, first));
    redraw(near, seats[first]);
    redraw(stage, stageOf(view, result, rules));
    redraw(middle, piles(view, rules), pots(view, rules), dice(view), inForce(view, rules));
    if (!result || result.hand !== before?.last_hand?.hand)
      redraw(outcome, result && drawResult(result, rules));
    near.ariaLabel = live && view.you !== null ? "Your seat" : "The near seat";
    element.toggleAttribute("data-undealt", view.hand === 0);
    caption.hidden = Boolean(result);
    element.toggleAttribute("data-in-play", live && view.you !== null && handIsLive(view));
    before = view;
    markPlays();
  }

  // `plays` has the words for each seat's last play in that hand.
  function showPlays(hand, plays) {
    played = { hand, plays };
    markPlays();
  }

  function markPlays() {
    const current = played.hand === before.hand && handIsLive(before);
    for (const [seat, drawn] of seats.entries()) {
      markPlay(drawn, current && seat !== before.you && played.plays.get(seat));
    }
  }

  // What has just happened, in the history's words.
  function tell(text, shift) {
    element.toggleAttribute("data-shift", shift);
    redraw(caption, shift && h("b.shift", "⇄ Shift"), text);
  }

  return { element, show, tell, showPlays };
}

function stageOf(view, result, rules) {
  const round = rules.actions.includes("play_token") ? "Turn" : "Round"; // as Kessel's rules say
  const phase =
    view.status !== "active" ? words(view.status) : result ? "Result" : words(view.phase);
  const next = view.next_level;
  const level =
    next &&
    `Next level at ${next.from_hand ? `hand ${next.from_hand}` : `minute ${next.from_minute}`}`;
  return [view.hand && `Hand ${view.hand}`, view.round && `${round} ${view.round}`, phase, level]
    .filter(Boolean)
    .join(" · ");
}

const spot = (label, ...contents) =>
  h("figure.spot", h("div.cards", contents), h("figcaption", label));

function piles(view, rules) {
  // The pool holds cards only in the middle of a shift.
  const inUse = Object.entries(view.piles).filter(([name, { count }]) => count || name !== "pool");
  return inUse.map(([name, { count, cards }]) => {
    const suit = rules.deck.find((card) => name.startsWith(`${card.suit}_`))?.suit;
    const top =
      count === 0 ? h("span.card.vacant") : cards ? cardOf(rules, cards[0]) : cardBack(suit);
    return spot([words(name), " ", h("b", count)], top);
  });
}

function pots(view, rules) {
  const pot = (label, chips, metal) =>
    spot(label, h("b.pot", { "data-metal": metal }, number(chips)));
  const names = (seats) => listed(seats.map((seat) => seatName(view.seats[seat])));
  const sidePot = ({ chips, seats }, index) =>
    h("li", `${index ? "Side" : "Main"} pot ${number(chips)}: ${names(seats)}`);
  return [
    pot(rules.actions.includes("bet") ? "Hand pot" : "Invested", view.hand_pot),
    "sabacc_ante" in view.options && pot("Sabacc pot", view.sabacc_pot, "gold"),
    view.pots.length > 1 && h("ul.aside", view.pots.map(sidePot)),
  ];
}

function dice(view) {
  if (view.details.suit) return spot("Target", targetDice(view.details));
  return view.dice.length > 0 && spot("Dice", view.dice.map(die));
}

function inForce({ details: { tokens_in_force: tokens = [], prime } }, rules) {
  const tag = (label, name) => h("span.tag.token", { title: rules.meaning(name) }, label);
  const tags = [
    tokens.map((name) => tag(title(name), name)),
    prime && tag(`The prime pair is ${prime}s`),
  ];
  return tokens.length > 0 && h("p.aside.tags", "In force:", tags);
}
