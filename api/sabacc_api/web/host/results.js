// @ts-check
// One table's results, where the host names it and gives its players accounts.

import { get, post } from "../client/api.js";
import { download } from "../desk/browser-check.js";
import { button, form, labelled } from "../page/controls.js";
import { h } from "../page/dom.js";
import { gameId } from "../page/game.js";
import { linkTo } from "../page/link.js";
import { notify } from "../page/notice.js";
import { number } from "../page/words.js";
import { playAgain } from "../setup/play-again.js";
import { deleteButton } from "./erasing.js";
import { csvButton, deskLink, figures, netWithDebts, tableName } from "./lists.js";

/** @import {Action, View} from "../client/types.js" */
/**
 * @typedef {{player: string, name: string, account: string | null, place: number, hands: number,
 *   chips_in: number, chips_out: number, net: number, owed: number}} Player
 */

/** @param {import("./lists.js").Desk} desk */
export async function tableResults(desk) {
  const id = gameId({ game: desk.link.table });
  const path = `games/${id}`;
  /** @type {[View, {players: Player[]}]} */
  const [view, { players }] = await Promise.all([
    get(path, desk.key),
    get(`${path}/results`, desk.key),
  ]);
  const title = h("bdi", tableName(desk, view));
  /** @param {Action} action */
  const act = (action) => post(`${path}/actions`, action, desk.key);

  /** @param {{name: string}} fields */
  async function rename({ name }) {
    const { metadata } = await get(path, desk.key); // the action replaces every label
    const { game } = await act({
      type: "set_metadata",
      metadata: { ...metadata, name: name.trim() || undefined },
    });
    title.textContent = tableName(desk, game);
    notify("The table's name is saved.");
  }

  /** @param {Player} one */
  function accountForm({ player, name, account }) {
    /** @param {{account: string}} fields */
    async function save(fields) {
      const given = fields.account.trim() || null;
      await act({ type: "set_account", player, account: given });
      notify(given ? `${name} has the account ${given}.` : `${name} has no account.`);
    }
    const field = h("input", {
      name: "account",
      value: account,
      autocapitalize: "none",
      "data-key": player,
    });
    return fieldForm(`account ${id} ${player}`, `Account of ${name}`, field, save);
  }

  /** @param {Player} one */
  const seatOf = ({ player }) => view.seats.find((seat) => seat.player === player);
  const rows = players.map((one) => [
    [h("span.quiet", `${one.place}. `), drawName(one), !seatOf(one) && h("small", " (left)")],
    ...[one.hands, one.chips_in, one.chips_out].map(number),
    netWithDebts(one),
  ]);
  const name = h("input", { name: "name", value: view.metadata.name, maxlength: 500 });
  const results = [
    h(
      "div.tags",
      h("h3", title),
      h("a.aside-link", { href: linkTo({ game: id }) }, "Go to the table"),
    ),
    figures("Results", ["Player", "Hands", "In", "Out", "Net"], rows),
    h("div", csvButton(desk, `results-${id}`, `${path}/results`)),
  ];
  if (desk.role !== "host") return results;
  return [
    results,
    h("h2", "Accounts"),
    h(
      "p.quiet",
      "An account is your own id for a person, such as ana or chat:17. Use the same one at every " +
        "table, and the leaderboard adds up their hands, past ones too. Only you and your staff can read it.",
    ),
    h("div.grid", players.map(accountForm)),
    h("h2", "This table"),
    h("div.grid", fieldForm(`name ${id}`, "Table's name (public)", name, rename)),
    h(
      "div.row",
      !view.tournament && button("Play again", () => playAgain(id)),
      button("Download its record", () => download({ id, view, token: desk.key })),
      view.status === "ended" && deleteButton(desk, view, deskLink({})),
    ),
    view.status !== "ended" && h("p.quiet", "A game can be deleted once it has ended."),
  ];
}

/** @param {Player} player */
const drawName = ({ name, account }) =>
  account ? h("a", { href: deskLink({ account }) }, h("bdi", name)) : h("bdi", name);

/** @type {(key: string, label: string, field: Element, save: (fields: any) => unknown) => Element} */
const fieldForm = (key, label, field, save) =>
  form(
    key,
    save,
    h("div.row", labelled(label, field), h("button", { "aria-label": `Save: ${label}` }, "Save")),
  );
