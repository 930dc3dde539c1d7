// @ts-check
// What the lists of the host's desk share. A list's filters and page are in its link.

import { get, send, throwUnreachable } from "../client/api.js";
import { button, form, labelled, select } from "../page/controls.js";
import { h } from "../page/dom.js";
import { drawFigures, drawNet } from "../page/figures.js";
import { saveFile } from "../page/files.js";
import { linkTo, revisit } from "../page/link.js";
import { number } from "../page/words.js";

/**
 * @typedef {object} Desk
 * @property {string} key The app key, or a member of staff's token.
 * @property {"host" | "referee" | "viewer"} role
 * @property {Record<string, string | undefined>} link
 * @property {{id: string, name: string}[]} ruleSets
 */

const PAGE_SIZE = 20;

/** @param {Record<string, unknown>} parts */
const filled = (parts) => Object.fromEntries(Object.entries(parts).filter(([, value]) => value));

/** @param {Record<string, unknown>} parts */
export const deskLink = (parts) => linkTo({ view: "host", ...filled(parts) });

/** @type {(path: string, query: Record<string, unknown>) => string} */
export const withQuery = (path, query) => `${path}?${linkTo(filled(query)).slice(1)}`;

/** @type {(desk: Desk, path: string, query?: Record<string, unknown>) => Promise<any>} */
export const getPage = ({ key, link }, path, query) =>
  get(withQuery(path, { ...query, after: link.after, limit: PAGE_SIZE }), key);

/**
 * @param {Desk} desk
 * @param {string | null} next The API's cursor.
 */
export function pageLinks({ link }, next) {
  return h(
    "nav.row",
    { "aria-label": "Pages" },
    link.after && h("a.button", { href: deskLink({ ...link, after: null }) }, "First page"),
    next && h("a.button", { href: deskLink({ ...link, after: next }) }, "Next page"),
  );
}

/**
 * @param {Desk} desk
 * @param {...HTMLElement} fields Each one's name is its part of the link.
 */
export function filterForm({ link }, ...fields) {
  /** @param {Record<string, string>} chosen */
  const search = (chosen) => {
    const address = deskLink({ tab: link.tab, sort: link.sort, ...chosen });
    if (address === location.hash) revisit();
    else location.hash = address;
  };
  const element = form("", search, h("div.filters", fields, h("button.primary", "Search")));
  element.role = "search";
  return element;
}

/** @type {(desk: Desk, label: string, name: string, more?: object) => HTMLElement} */
export const filterField = ({ link }, label, name, more) =>
  labelled(label, h("input", { name, value: link[name], ...more }));

/** @type {(desk: Desk, label: string, name: string, choices: string[][]) => HTMLElement} */
export const filterMenu = ({ link }, label, name, choices) =>
  labelled(label, select({ name }, choices, link[name]));

/** @param {Desk} desk */
export const ruleSetFilter = (desk) =>
  filterMenu(desk, "Rule set", "ruleset", [
    ["", "Any"],
    ...desk.ruleSets.map(({ id, name }) => [id, name]),
  ]);

/**
 * "season=spring" is that label of a game's metadata. Text with no "=" is a table's name.
 * @param {string} text
 */
export function labelQuery(text) {
  const [, label = "name", value] = text.match(/^(?:([^=]+)=)?(.*)$/s) ?? [];
  return { [`metadata.${label.trim()}`]: value.trim() };
}

/** @type {(desk: Pick<Desk, "ruleSets">, game: {ruleset: string}) => string} */
export const ruleSetName = ({ ruleSets }, { ruleset }) =>
  ruleSets.find(({ id }) => id === ruleset)?.name ?? ruleset;

/**
 * @param {Pick<Desk, "ruleSets">} desk
 * @param {{ruleset: string, metadata: Record<string, string>}} game
 */
export const tableName = (desk, game) => game.metadata.name || ruleSetName(desk, game);

/**
 * The games that some rows are about, by id.
 * @param {Desk} desk
 * @param {{game: string}[]} rows
 * @returns {Promise<Record<string, import("../client/types.js").View>>}
 */
export async function gamesOf({ key }, rows) {
  const ids = [...new Set(rows.map(({ game }) => game))];
  const views = await Promise.all(ids.map((id) => get(`games/${id}`, key)));
  return Object.fromEntries(views.map((view) => [view.id, view]));
}

/**
 * @param {string} name
 * @param {unknown[]} heads
 * @param {unknown[][]} rows The first cell of each is its heading.
 */
export const figures = (name, heads, rows) =>
  drawFigures(heads, rows, { "aria-label": name, class: "figures" });

/**
 * A net result, and under it the part that rulings left owed.
 * @param {{net: number, owed: number}} result
 */
export const netWithDebts = ({ net, owed }) => [
  drawNet(net),
  owed !== 0 && h("div", h("small", `${owed > 0 ? "is owed" : "owes"} ${number(Math.abs(owed))}`)),
];

/**
 * Saves every page of the API's CSV as one file.
 * @param {Pick<Desk, "key">} desk
 * @param {string} name
 * @param {string} path
 */
export function csvButton({ key }, name, path) {
  async function download() {
    const pages = [];
    for (let next = path; next; ) {
      const request = { token: key, headers: { Accept: "text/csv" } };
      const reply = /** @type {Response} */ (await send(next, request));
      const text = String(await reply.text().catch(throwUnreachable));
      // Reading a reply as text drops its byte order mark, which a spreadsheet needs.
      pages.push(pages.length ? text.slice(text.indexOf("\n") + 1) : `\ufeff${text}`);
      const query = reply.headers.get("Link")?.match(/^<(\?[^>]*)>/)?.[1];
      next = query ? path.split("?")[0] + query : "";
    }
    saveFile(new Blob(pages, { type: "text/csv" }), `${name}.csv`);
  }
  return button("Download as CSV", download);
}
