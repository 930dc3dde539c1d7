// One seat of a view: its name, chips, cards and field.

import { h } from "../page/dom.js";
import { drawNet } from "../page/figures.js";
import { handWords, number, seatName, title } from "../page/words.js";
import { cardOf } from "./card.js";
import { clubTitle, lastedAtTable } from "./traits.js";

const STATES = {
  all_in: "All in",
  folded: "Folded",
  sitting_out: "Sitting out",
  out: "Out",
  open: "Invited",
  empty: "Empty",
};

const stateOf = (seat, view) => (lastedAtTable(view, seat) ? "waiting" : seat.state);

// `before` is the same seat as last drawn. `result` is the hand's, once it is over.
// With `picker`, its cards can be picked for a play.
export function drawSeat(seat, { view, rules, live, before, result, picker }) {
  const shown = result?.shown.find((hand) => hand.seat === seat.seat);
  const worth = shown
    ? { ...shown, ...shown.details }
    : { name: seat.hand_name, total: seat.total, title: clubTitle(view, seat.hand_name) };
  const won = result?.winners.includes(seat.seat) ?? false;
  const acting = view.turn === seat.seat && !result;
  const net = result?.dealt_in.includes(seat.seat) ? result.net[seat.seat] : 0;
  const held = before && [...before.cards, ...before.field];
  const dealt = held?.length === 0; // so every card is new, which needs no saying
  const cards = (shown?.cards ?? seat.cards).map((code) => marked(rules, code, held));
  const field = seat.field.map((code) => marked(rules, code, held));
  const pickableFaceUp = (card, index) =>
    picker && dealsFaceUp(rules) ? picker.wrap(card, cards.length + index) : card;
  return h(
    "li.seat",
    {
      "aria-label": seatName(seat),
      "data-state": stateOf(seat, view),
      "data-acting": acting,
      "data-won": won,
    },
    h(
      "div.plate",
      view.dealer === seat.seat &&
        h("span.dealer", { role: "img", "aria-label": "Dealer", title: "Dealer" }, "D"),
      h("bdi.name", { title: seatName(seat) }, seatName(seat)),
      h("span.chips", h("span.unseen", "Stack "), number(seat.stack)),
      net !== 0 && drawNet(net),
    ),
    h(
      "div.holding",
      { "data-many": cards.length + field.length > 3, "data-dealt": dealt },
      h("div.cards", picker ? cards.map(picker.wrap) : cards),
      field.length > 0 && drawField(field.map(pickableFaceUp), rules),
    ),
    h(
      "p.tags",
      won && h("b.tag.won", "★ Winner"),
      view.winners.includes(seat.seat) && h("b.tag.won", `★ Won the ${view.tournament ? "table" : "game"}`),
      view.places
        .filter((placing) => placing.seat === seat.seat && placing.place > 1 && !view.tournament)
        .map((placing) => h("span.tag", `Place ${placing.place}`)),
      acting && live && h("b.tag.acting", "▸ To act"),
      h("span.tag.last-play", { hidden: true }),
      worth.name && h("b.tag.worth", handWords(worth)),
      facts(seat, view).map((fact) => h("span.tag.fact", fact)),
      tokens(seat.details, rules),
    ),
  );
}

// Shows a drawn seat's last play. Another tag that says the same, such as "Bet 20", gives way.
export function markPlay(drawn, play) {
  const mark = drawn.querySelector(".last-play");
  mark.textContent = play || "";
  mark.hidden = !play;
  const same = [play, play && play.replace("Raised to", "Bet")];
  for (const fact of drawn.querySelectorAll(".fact")) fact.hidden = same.includes(fact.textContent);
}

// In Corellian Spike, a seat's `field` holds its face-up cards.
const dealsFaceUp = (rules) => "double_spike" in rules.options;

function drawField(cards, rules) {
  const name = rules.actions.includes("select")
    ? "Selection"
    : dealsFaceUp(rules)
      ? "Face up"
      : [h("span.long", "Interference "), "field"];
  const caption = h("small", { "aria-hidden": "true" }, name);
  return h(
    "div.field",
    { role: "group", "aria-label": caption.textContent },
    h("div.cards", cards),
    caption,
  );
}

// Marks a card that the seat did not hold before, and crosses off one that it did.
function marked(rules, code, held) {
  const index = held?.findIndex((old) => old === code || old === null || code === null);
  if (index >= 0) held.splice(index, 1);
  return h("span.place", { "data-new": index === -1 }, cardOf(rules, code));
}

function facts(seat, view) {
  const { announced, standing, immune, embargoed, imposters = [] } = seat.details;
  return [
    STATES[stateOf(seat, view)],
    seat.leaving && "Leaving",
    seat.reclaimed && "Reclaimed",
    seat.incoming > 0 && `+${number(seat.incoming)} after this hand`,
    seat.owes_blind && "Owes a big blind",
    seat.bet > 0 && `Bet ${number(seat.bet)}`,
    seat.stake > seat.bet && `In for ${number(seat.stake)}`,
    view.details.caller === seat.seat && "Called the hand",
    Number.isInteger(announced) && `Announced ${number(announced)}`,
    standing && "Standing",
    immune && "Immune",
    embargoed && "Embargoed",
    ...imposters.map((value) => value && `Imposter is ${value}`),
  ].filter(Boolean);
}

function tokens({ tokens: held = [], played_tokens: played = [] }, rules) {
  const hidden = held.filter((name) => name === null).length;
  const token = (name, label) => h("span.tag.token", { title: rules.meaning(name) }, label);
  return [
    hidden > 0 && token(null, hidden === 1 ? "1 token" : `${hidden} tokens`),
    held.filter(Boolean).map((name) => token(name, title(name))),
    played.map((name) => token(name, [h("span.unseen", "Played "), h("s", title(name))])),
  ];
}
