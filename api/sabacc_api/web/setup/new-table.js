// Setting up a new table.

import { post } from "../client/api.js";
import { form, labelled, rows, select } from "../page/controls.js";
import { h } from "../page/dom.js";
import { linkTo } from "../page/link.js";
import { recall, remember, thisTab } from "../page/memory.js";
import { keepToken } from "../page/tokens.js";
import { addFirstEntropy } from "../protection/entropy.js";
import { noteScorebook } from "../scorebook/recent.js";
import { createRulesForm } from "./rules-form.js";

export { sampleCards } from "./rules-form.js";

const RIVALS = [
  ["hard", "A hard bot"],
  ["easy", "An easy bot"],
  ["open", "A friend, by invitation"],
];
const CLOCKS = [
  ["", "No clock"],
  ["15", "15 seconds"],
  ["30", "30 seconds"],
  ["120", "2 minutes"],
  ["86400", "A day"],
];
const REVEALS = [
  ["", "As suits the players"],
  ["after_hand", "After each hand"],
  ["after_game", "After the game"],
  ["referee", "Only to the host"],
];

// Makes the game, and keeps what its host needs. The visitor has seat `own`, or none if that is -1.
// `people` says, by seat, who each one is for.
export async function createGame(settings, own = -1, people = []) {
  const made = await post("games", settings, recall("key"));
  const { game, seat_tokens: tokens, spectator_token: spectatorToken, join_codes: joinCodes } = made;
  const invitees = Object.fromEntries(joinCodes.flatMap((code, n) => (code ? [[code, people[n]]] : [])));
  remember(`hosted:${game.id}`, { seatToken: tokens[own], spectatorToken, joinCodes, invitees });
  if (game.real_cards) noteScorebook(game.id);
  return made;
}

// Makes the game and goes to it. It deals unless another person is still to come.
export async function startTable(settings, own = 0, people = []) {
  const { game, seat_tokens: tokens } = await createGame(settings, own, people);
  const seatToken = tokens[own];
  const others = game.seats.filter(({ seat, bot }) => seat !== own && !bot);
  for (const { seat, player } of others) {
    if (tokens[seat]) thisTab.remember(`new link:${game.id}:${player}`, { token: tokens[seat] });
  }
  if (seatToken) {
    const deal = game.legal_actions.find((play) => play.type === "deal");
    if (!game.real_cards) await addFirstEntropy(game.id, seatToken);
    if (deal && others.length === 0) await post(`games/${game.id}/actions`, deal, recall("key"));
    keepToken(game.id, seatToken);
  }
  location.hash = linkTo({ game: game.id });
}

// A friend's seat can have an account from the start, so that all their hands count.
function rivalFields() {
  const account = h("input", {
    "aria-label": "Friend's account",
    placeholder: "Account (optional)",
    autocapitalize: "none",
    hidden: true,
  });
  const onchange = ({ target }) => (account.hidden = target.value !== "open");
  return [select({ "aria-label": "Opponent", onchange }, RIVALS), account];
}

export function newTableForm(ruleSets) {
  const rivals = rows("an opponent", rivalFields, 1, (index) => [
    `seats.${index + 1}`,
    `Opponent ${index + 1}`,
  ]);
  const rules = createRulesForm(ruleSets, {
    onChoice: (chosen) => rivals.limit(chosen.max_seats - 1),
  });
  const start = ({ name, account, clock, reveal, "metadata.name": tableName }) => {
    remember("name", name);
    remember("account", account.trim());
    const others = rivals
      .read()
      .map(([kind, theirs]) =>
        kind === "open" ? { open: true, account: theirs.trim() || undefined } : { bot: kind },
      );
    const invites = others.some(({ open }) => open);
    const own = { name, account: account.trim() || undefined };
    const settings = {
      ...rules.read(),
      metadata: { name: tableName.trim() || undefined },
      reveal: reveal || (invites ? "after_game" : "after_hand"),
      turn_seconds: Number(clock) || null,
      wait_for_invited: invites || undefined,
      seats: [own, ...others].map((seat) => ({ ...seat, stack: rules.stack() })),
    };
    const accounts = settings.seats.map((seat) => seat.account);
    return startTable(settings, 0, accounts);
  };
  return form(
    "new table",
    start,
    rules.chooser,
    h(
      "div.grid",
      labelled("Name of the table", h("input", { name: "metadata.name", placeholder: "optional" })),
      labelled(
        "Your name",
        h("input", {
          name: "name",
          "data-field": "seats.0.name",
          "data-label": "Your name",
          required: true,
          value: recall("name") ?? "Player",
          autocomplete: "nickname",
        }),
      ),
      h(
        "div.labelled",
        labelled(
          "Your account",
          h("input", {
            name: "account",
            "data-field": "seats.0.account",
            "data-label": "Your account",
            value: recall("account"),
            placeholder: "optional",
            autocapitalize: "none",
          }),
        ),
        h("small", "An id, such as ana, under which the leaderboard adds up a person's hands."),
      ),
      h("fieldset.rivals", h("legend", "Opponents"), rivals.element),
      labelled("Time for a turn", select({ name: "clock" }, CLOCKS)),
      h(
        "div.labelled",
        labelled("Reveal hidden cards", select({ name: "reveal" }, REVEALS)),
        h("small", "Unless you choose: after each hand with bots, and after the game with friends."),
      ),
    ),
    rules.element,
    h("button.primary", "Start the table"),
  );
}
