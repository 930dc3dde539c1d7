// An invitation: claims its seat with the join code, and goes to the table.

import { newKey, post } from "../client/api.js";
import { form, labelled } from "../page/controls.js";
import { h } from "../page/dom.js";
import { gameId } from "../page/game.js";
import { linkTo } from "../page/link.js";
import { recall, remember } from "../page/memory.js";
import { keepToken } from "../page/tokens.js";

export async function join(link) {
  const [game, code] = [gameId(link), link.join];
  // A code works once. With its key kept, a lost reply can be asked for again, even after a reload.
  const place = `joined:${game}:${code}`;
  const { token, key = newKey() } = recall(place) ?? {};
  const sitDown = (seatToken) => {
    keepToken(game, seatToken);
    location.replace(linkTo({ game }));
  };
  if (token) sitDown(token);

  async function claim({ name }) {
    remember(place, { key });
    remember("name", name);
    const seated = await post(`games/${game}/seats`, { join_code: code, name }, null, key);
    remember(place, { token: seated.seat_token });
    sitDown(seated.seat_token);
  }

  return h(
    "div.panel.narrow",
    h("h1", "You are invited to a table"),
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
