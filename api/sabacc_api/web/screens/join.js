// An invitation: claims its seat with the join code, and goes to the table.

import { newKey, post } from "../client/api.js";
import { form, labelled } from "../page/controls.js";
import { h } from "../page/dom.js";
import { gameId } from "../page/game.js";
import { linkTo } from "../page/link.js";
import { recall, remember } from "../page/memory.js";
import { keepToken } from "../page/tokens.js";
import { counted, listed, number, WHO_SEES } from "../page/words.js";

export async function join(link) {
  const [game, code] = [gameId(link), link.join];
  // A code works once. With its key kept, a lost reply can be asked for again, even after a reload.
  const place = `joined:${game}:${code}`;
  const { token, key: keptKey } = recall(place) ?? {};
  const key = keptKey ?? newKey();
  const sitDown = (seatToken) => {
    keepToken(game, seatToken);
    location.replace(linkTo({ game }));
  };
  if (token) {
    sitDown(token);
    return h("div", h("h1", "Back to your table"));
  }
  const invitation = await post(`games/${game}/invitation`, { join_code: code }).catch((problem) => {
    // It may be this browser that used the code, without hearing the reply.
    if (!keptKey || problem.code !== "conflict") throw problem;
  });

  async function claim({ name }) {
    remember(place, { key });
    remember("name", name);
    const seated = await post(`games/${game}/seats`, { join_code: code, name }, null, key);
    remember(place, { token: seated.seat_token });
    sitDown(seated.seat_token);
  }

  return h(
    "div.panel.narrow.stack",
    invitation ? describe(invitation, link.from) : h("h1", "Finish taking your seat"),
    form(
      "joining",
      claim,
      labelled(
        "Your name",
        h("input", {
          name: "name",
          required: true,
          value: recall("name"),
          autocomplete: "nickname",
        }),
      ),
      h("button.primary", "Take the seat"),
    ),
  );
}

// `from` is the seat of the host who made the link, if they play.
function describe({ title, name, stack, players, reveal, turn_seconds: seconds }, from) {
  const host = players.find(({ seat }) => String(seat) === from);
  const names = players.map((player) => player.display_name);
  return [
    h("h1", host ? [h("bdi", host.display_name), " invites you"] : "You are invited", ` to ${title}`),
    name && h("p", "The table is ", h("b", name), "."),
    h(
      "ul.notes",
      names.length > 0 && h("li", `At the table: ${listed(names)}.`),
      h("li", `Your seat has ${counted(stack, "chip")}.`),
      seconds && h("li", `Each turn has ${number(seconds)} seconds.`),
      h("li", WHO_SEES[reveal]),
    ),
  ];
}
