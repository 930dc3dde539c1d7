// @ts-check
// Copying a hand's story, to paste in a chat.

import { send, throwUnreachable } from "../client/api.js";
import { button } from "../page/controls.js";
import { showDialog } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { notify } from "../page/notice.js";

/**
 * @param {import("../page/game.js").Game} game
 * @param {number} hand
 * @param {() => string} eyes Whose cards the replay shows. The text names the same ones.
 */
export const copyTextButton = (game, hand, eyes) =>
  button("Copy as text", async () => {
    const path = `games/${game.id}/hands/${hand}${eyes() && `?as=${eyes()}`}`;
    const request = { token: game.token, headers: { Accept: "text/plain" } };
    const reply = /** @type {Response} */ (await send(path, request));
    const text = String(await reply.text().catch(throwUnreachable));
    try {
      // Browsers offer the clipboard only over HTTPS or on localhost.
      await navigator.clipboard.writeText(text);
      notify(`Hand ${hand} is copied, with the cards that this replay shows.`);
    } catch {
      const field = h("textarea", { readonly: true, rows: 14, "aria-label": `Hand ${hand}` }, text);
      const advice = h("p.quiet", "It is selected: copy it with your keyboard or menu.");
      showDialog(`Hand ${hand} as text`, h("div.stack", advice, field));
      field.focus();
      field.select();
    }
  });
