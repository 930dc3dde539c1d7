// The viewer's plays, made from `legal_actions` alone. Each is posted as it came.

import { button, form } from "../page/controls.js";
import { h } from "../page/dom.js";
import { saveDraft } from "../page/drafts.js";
import { listed, number, seatName, title, words } from "../page/words.js";

const cardsIn = (play) => play.cards ?? [play.card ?? play.discard].filter(Boolean);
// Rule sheets call Spike's `gain` a draw or, with a discard, a trade. Each has its own price.
const kindOf = (play) => (play.type !== "gain" ? play.type : play.discard ? "trade" : "draw");
const sameCards = (some, others) => String(some.toSorted()) === String(others.toSorted());

// A play that names cards is listed once for each choice of them. So the player picks cards
// in hand, and each such kind of play has one button, for the choice that matches.
export function createPicker(view, onChange) {
  const largest = Math.max(0, ...view.legal_actions.map((play) => cardsIn(play).length));
  if (largest === 0) return null;
  const { cards, field } = view.seats[view.you];
  const held = [...cards, ...field]; // a face-up card in Spike can be given up too
  const playable = new Set(view.legal_actions.flatMap(cardsIn));
  const picked = new Set();
  const toggle = (index) => {
    if (!picked.delete(index)) {
      if (largest === 1) picked.clear();
      picked.add(index);
    }
    onChange();
  };
  return {
    hint: largest === 1 ? "pick a card in hand" : "pick cards in hand",
    places: () => [...picked],
    cards: () => [...picked].map((index) => held[index]),
    wrap: (card, index) =>
      h(
        "button.pick",
        {
          type: "button",
          "data-key": `card ${index}`,
          "data-repeats": true,
          disabled: !playable.has(held[index]),
          "aria-pressed": String(picked.has(index)),
          onclick: () => toggle(index),
        },
        card,
      ),
  };
}

export function drawPlays(view, rules, picker, send) {
  const playButton = (play) => {
    const label = playWords(play, view, rules);
    const meaning = play.token && rules.meaning(play.token);
    const element = button(label, () => send(play), {
      class: meaning ? "token-play" : null,
      "data-play": play.type,
      "data-kind": kindOf(play),
      "data-key": null, // so that a second Enter does not fall on the next turn's button
    });
    if (meaning) element.append(h("small", meaning));
    return withPrice(element, play);
  };
  const kinds = [...Map.groupBy(view.legal_actions, kindOf)];
  // Nobody should fold by habit when staying in is free.
  if (kinds.some(([type]) => type === "check")) {
    kinds.sort(([one], [other]) => (one === "fold") - (other === "fold"));
  }
  const controls = kinds.flatMap(([type, plays]) => {
    if ("to" in plays[0]) return wager(plays[0], view, send);
    if (!plays.some((play) => cardsIn(play).length)) return plays.map(playButton);
    const match = plays.find((play) => sameCards(cardsIn(play), picker.cards()));
    const control = match
      ? playButton(match)
      : withPrice(h("button", { disabled: true }, words(type)), plays[0]);
    if (!match || picker.cards().length === 0)
      control.append(h("small", `${match ? "or first " : ""}${picker.hint}`));
    return control;
  });
  const tokens = controls.filter((control) => control.matches(".token-play"));
  return [
    h(
      "div.plays",
      controls.filter((control) => !tokens.includes(control)),
    ),
    tokens.length > 0 && h("div.token-plays", tokens),
  ];
}

// A play's `label`, which a seat's live view has, ends with any price: "Fold (pay 10)".
const PRICE = / \((pay [\d,]+)\)$/;

function withPrice(control, play) {
  const price = play.label?.match(PRICE)?.[1];
  if (!price) return control;
  control.setAttribute("aria-description", price);
  control.append(h("small.price", { "aria-hidden": "true" }, price));
  return control;
}

export function playWords(play, view, rules) {
  if (["take", "keep"].includes(play.type) && play.label) return play.label.replace(PRICE, "");
  const cards = listed(cardsIn(play).map((code) => rules.card(code).name));
  const target = Number.isInteger(play.target) ? ` on ${seatName(view.seats[play.target])}` : "";
  if (play.token) return `${words(play.type.replace("_token", ""))} ${title(play.token)}${target}`;
  if (play.pile)
    return `${words(play.type)}: ${play.pile.replace("_draw", " pile").replace("_", " ")}`;
  if (play.type === "call" && view.betting) return `Call ${number(view.betting.to_call)}`;
  if (play.to) return `${wagerWords(play)} ${number(play.to)}`;
  if (play.type === "call_hand") return "Call the hand";
  if (play.cards)
    return `${words(play.type)}${play.type === "improve" ? " with" : ""} ${cards || "no cards"}`;
  return `${words(kindOf(play))} ${play.value ?? cards}`.trim();
}

const wagerWords = (play) => (play.type === "bet" ? "Bet" : "Raise to");

export const wagerDrafts = (view) => `wager ${view.id} ${view.hand}`;

// The usual sizes, each as [name, to]. The pot is counted as if the seat had called.
function sizes({ betting, hand_pot: pot, seats, you }, inStep) {
  const { bet, stack } = seats[you];
  const ofPot = (share) =>
    inStep(bet + betting.to_call + Math.floor(share * (pot + betting.to_call)));
  return [
    ["Half pot", ofPot(1 / 2)],
    ["Pot", ofPot(1)],
    [betting.max_to === bet + stack ? "All in" : "The limit", betting.max_to],
  ];
}

// A bet or raise is listed at its smallest, and `betting` says how far it may go.
function wager(play, view, send) {
  const { min_to: min, max_to: max, step = 1 } = view.betting;
  // An all-in need not be a multiple of the step, so the browser's own `step` will not do.
  const inStep = (to) => (to >= max ? to : to - (to % step));
  const label = wagerWords(play);
  const range = { min, max, value: play.to };
  const amount = h("input", {
    ...range,
    type: "number",
    name: "to",
    required: true,
    "aria-label": `${label} how many chips`,
    "data-label": label,
  });
  const slider = h("input", {
    ...range,
    type: "range",
    "aria-label": `${label}, from ${min} to ${max}`,
  });
  for (const type of ["input", "change"]) {
    amount.addEventListener(type, () => (slider.value = amount.value));
  }
  slider.addEventListener("input", () => {
    amount.value = inStep(slider.valueAsNumber);
    saveDraft(amount);
  });
  const sizeButton = ([name, to]) => {
    const choose = () => {
      amount.value = slider.value = to;
      saveDraft(amount);
    };
    return button(name, choose, { disabled: to < min || to > max, "data-repeats": true });
  };
  const element = form(
    wagerDrafts(view),
    ({ to }) => send({ ...play, to: Number(to) }),
    h("button", { "data-play": play.type, "data-kind": play.type }, label),
    amount,
    min < max && [slider, h("div.sizes", sizes(view, inStep).map(sizeButton))],
  );
  element.classList.add("wager");
  return element;
}
