// Who wins? Pick cards for a few hands, and POST /v1/verdicts judges them. It needs no token.

import { post } from "../client/api.js";
import { getRuleSet, listRuleSets } from "../client/rulesets.js";
import { button, labelled, panel, select } from "../page/controls.js";
import { h, redraw } from "../page/dom.js";
import { linkTo } from "../page/link.js";
import { handWords } from "../page/words.js";
import { cardFace } from "../table/card.js";
import { createFields, createOptions } from "../setup/options.js";
import { drawResult } from "../table/rules.js";

const LETTERS = "ABCDEFGH";

export async function whoWins(link) {
  const ruleSets = await listRuleSets();
  const rules = await getRuleSet(link.ruleset ?? ruleSets[0].id);
  const [terms, options] = [createFields(rules.terms), createOptions()];
  const [handList, answer] = [h("div.stack"), h("div", { role: "status" })];
  const hands = [[], []];
  let filling = 0;
  let asked = 0;

  const cardButton = (card, label, onclick) =>
    h("button.pick", { type: "button", onclick }, h("span.unseen", label), cardFace(card));
  const isUsedUp = (card) => hands.flat().filter((held) => held === card).length >= card.copies;
  const deck = new Map(rules.deck.map((card) => [card, cardButton(card, "Add", () => add(card))]));

  function add(card) {
    if (isUsedUp(card)) return;
    hands[filling].push(card);
    hands[filling].sort((a, b) => rules.deck.indexOf(a) - rules.deck.indexOf(b));
    draw();
  }

  function drawHand(cards, index, verdict) {
    const judged = verdict?.hands[index];
    const tied = verdict?.tie_break?.hands.includes(index);
    const won = verdict?.winners.includes(index) && !tied;
    const radio = h("input", {
      type: "radio",
      name: "filling",
      checked: index === filling,
      "data-key": index,
      onchange: () => (filling = index),
    });
    const held = cards.map((card, place) =>
      cardButton(card, "Take back", () => takeBack(cards, place)),
    );
    return h(
      "div.entrant",
      { role: "group", "aria-label": `Hand ${LETTERS[index]}`, "data-won": won },
      h(
        "p.tags",
        h("label", radio, ` Hand ${LETTERS[index]}`),
        won && h("b.tag.won", "★ Winner"),
        tied && h("b.tag", "Tied"),
        judged && h("b.tag.worth", handWords(judged)),
      ),
      h("div.cards", held, cards.length === 0 && h("span.card.vacant")),
    );
  }

  // Any change takes the verdict away.
  function draw(verdict) {
    asked++;
    redraw(
      handList,
      h(
        "div.entrants",
        hands.map((cards, index) => drawHand(cards, index, verdict)),
      ),
      h(
        "div.row",
        button("Who wins?", judge, { class: "primary" }),
        hands.length < rules.max_seats && button("Add a hand", addHand),
        button("Clear", clear),
      ),
    );
    redraw(
      answer,
      verdict && drawResult({ ...verdict, explanation: lettered(verdict.explanation) }, rules),
    );
    for (const [card, element] of deck) element.ariaDisabled = String(isUsedUp(card));
  }

  function takeBack(cards, place) {
    cards.splice(place, 1);
    draw();
  }

  function addHand() {
    filling = hands.push([]) - 1;
    draw();
  }

  function clear() {
    hands.splice(0, Infinity, [], []);
    filling = 0;
    draw();
  }

  async function judge() {
    const filled = hands.filter((cards) => cards.length);
    if (filled.length === 0)
      return redraw(answer, h("p.warning", "Pick some cards from the deck first."));
    hands.splice(0, Infinity, ...filled);
    filling = Math.min(filling, hands.length - 1);
    draw();
    const question = asked;
    try {
      const codes = hands.map((cards) => cards.map((card) => card.code));
      const verdict = await post("verdicts", {
        ruleset: rules.id,
        options: options.read(),
        hands: codes,
        ...terms.read(),
      });
      if (question === asked) draw(verdict);
    } catch (problem) {
      if (question === asked) redraw(answer, h("p.warning", problem.message));
    }
  }

  options.show(rules);
  draw();
  const chooser = select(
    { onchange: () => (location.hash = linkTo({ view: "verdict", ruleset: chooser.value })) },
    ruleSets.map(({ id, name }) => [id, name]),
    rules.id,
  );
  const suits = [...Map.groupBy(rules.deck, (card) => card.suit).values()];
  return h(
    "div",
    h("div.heading", h("h1", "Who wins?"), labelled("Rule set", chooser)),
    h(
      "div.columns.judging",
      panel(
        "Hands",
        h("p.quiet", "Choose a hand, then pick its cards from the deck."),
        handList,
        answer,
      ),
      panel(
        "Deck",
        h("div.stack", { onchange: () => draw() }, terms.element, options.element),
        suits.map((cards) =>
          h(
            "div.cards.deck",
            cards.map((card) => deck.get(card)),
          ),
        ),
      ),
    ),
  );
}

// The API numbers hands from 0.
const lettered = (text) =>
  text.replace(/\b(hand) (\d)\b/gi, (_, word, index) => `${word} ${LETTERS[index]}`);
