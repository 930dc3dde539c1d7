// @ts-check
// An invitation whose seat has an account from the start, so that all its hands count.

import { form, labelled } from "../page/controls.js";
import { showDialog } from "../page/dialog.js";
import { h } from "../page/dom.js";

/** @param {(account: string) => Promise<unknown>} invite */
export function askForAccount(invite) {
  async function send() {
    await invite(input.value.trim());
    dialog.close();
  }
  const typing = { required: true, pattern: ".*\\S.*", autocapitalize: "none", autofocus: true };
  const input = h("input", { name: "account", ...typing });
  const dialog = showDialog(
    "Invite by account",
    form(
      "",
      send,
      labelled("Account", input),
      h("p.quiet", "Your own id for them, such as ana. The leaderboard adds up their hands by it."),
      h("button.primary", "Make the invitation"),
    ),
  );
}
