// The start: a quick game, a new table, and the app key's tables.

import { get } from "../client/api.js";
import { getRuleSets } from "../client/rulesets.js";
import { deskLink } from "../host/lists.js";
import { drawTables } from "../host/tables.js";
import { keyForm } from "../page/app-key.js";
import { confirmed } from "../page/confirm.js";
import { button, panel } from "../page/controls.js";
import { h } from "../page/dom.js";
import { linkTo, revisit } from "../page/link.js";
import { forgetAll, recall } from "../page/memory.js";
import { visits } from "../page/tokens.js";
import { when } from "../page/words.js";
import { newTableForm, sampleCards, startTable } from "../setup/new-table.js";
import { NEW_TOURNAMENT } from "../tournament/list.js";

export async function lobby() {
  const key = recall("key");
  const [ruleSets, tables] = await Promise.all([
    getRuleSets(),
    key &&
      get("games?limit=5", key).catch((problem) =>
        problem.passing ? Promise.reject(problem) : problem,
      ),
  ]);
  const quickGame = () =>
    startTable({
      reveal: "after_hand",
      seats: [{ name: recall("name") ?? "Player" }, { bot: "easy" }, { bot: "hard" }],
    });
  const hero = (...ways) =>
    h(
      "div.hero",
      h(
        "div.stack",
        h("h1", "Take a seat"),
        h(
          "p",
          `Play any of ${ruleSets.length} kinds of Sabacc. Then replay any hand, and audit it.`,
        ),
        ways,
      ),
      h("div.fan", { "aria-hidden": "true" }, sampleCards(ruleSets[0], 5)),
    );
  if (!tables?.games) return h("div.stack", visitedTables(), hero(keyForm(tables)));
  return h(
    "div.stack",
    hero(
      h("div", button("Play the computer", quickGame, { class: "primary large" })),
      h("p", h("a", { href: linkTo({ view: "scorebook" }) }, "Keep score with real cards")),
      h("p", h("a", { href: NEW_TOURNAMENT }, "Set up a tournament")),
    ),
    panel("Set up a table", newTableForm(ruleSets)),
    panel(
      "Your latest tables",
      drawTables({ ruleSets }, tables.games),
      h("p", h("a", { href: deskLink({}) }, "All your tables, disputes and the leaderboard")),
      forgetButton(),
    ),
    visitedTables(tables.games),
  );
}

// The way back to a table, for someone who came by an invitation or a link.
function visitedTables(listed) {
  const others = visits().filter(({ game }) => !listed?.some(({ id }) => id === game));
  const entry = ({ game, tournament, title, as, at }) => {
    const href = linkTo(tournament ? { tournament: game } : { game });
    return h("li", h("a", { href }, h("b", title), ` ${as}, ${when(at)}`));
  };
  return (
    others.length > 0 &&
    panel("Back to your table", h("ul.hand-list", others.map(entry)), !listed && forgetButton())
  );
}

function forgetButton() {
  const forget = async () => {
    const warning = "The server cannot show them again. A seat then needs a new link.";
    const more = "Your receipts go too, and so does any key that signs your plays.";
    if (!(await confirmed("Forget my key and tokens", warning, more))) return;
    forgetAll();
    revisit();
  };
  return h("div", button("Forget my key and tokens in this browser", forget));
}
