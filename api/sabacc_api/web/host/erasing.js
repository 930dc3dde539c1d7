// @ts-check
// Erasing a person and deleting a game. Each names its object, and asks first.

import { get, Problem, remove } from "../client/api.js";
import { confirmed } from "../page/confirm.js";
import { button, panel } from "../page/controls.js";
import { h } from "../page/dom.js";
import { linkTo, revisit } from "../page/link.js";
import { recall, remember } from "../page/memory.js";
import { notify } from "../page/notice.js";
import { counted, listed, seatName } from "../page/words.js";
import { deskLink, tableName } from "./lists.js";

/** @import {View} from "../client/types.js" */
/** @import {Desk} from "./lists.js" */

const MOST_SHOWN = 10;

// The server says only once which games still hold something of an erased person.
/** @returns {string[]} */
const stillIn = () => recall("still in") ?? [];

/** @param {string[]} ids */
const strikeOff = (ids) =>
  remember(
    "still in",
    stillIn().filter((id) => !ids.includes(id)),
  );

/**
 * Goes to a page in place of this one, whose object is gone.
 * @param {string} address
 * @param {string} news
 */
function leaveFor(address, news) {
  const isHere = address === location.hash;
  addEventListener("hashchange", () => notify(news), { once: true });
  if (isHere) revisit();
  else location.replace(address);
}

/**
 * @param {Desk} desk
 * @param {{account: string, name: string | null}} person
 */
export function eraseButton({ key }, { account, name }) {
  const who = name ? `${name} (${account})` : account;
  return button(`Erase ${name ?? account}`, async () => {
    const agreed = await confirmed(
      `Erase ${who}`,
      "Their account and names are destroyed for good, and they leave the leaderboard.",
      "Their games stay, and call them by their seat's number.",
    );
    if (!agreed) return;
    const { games, still_in: left } = await remove(`accounts/${encodeURIComponent(account)}`, key);
    remember("still in", [...new Set([...stillIn(), ...left])]);
    const rest = left.length ? `Something of theirs is still in ${left.length}.` : "";
    const news = `${who} is erased from ${counted(games, "game")}. ${rest}`;
    leaveFor(deskLink({ tab: "leaderboard" }), news.trim());
  });
}

/** @param {View} view */
const playersOf = ({ seats }) => listed(seats.filter(({ player }) => player).map(seatName));

/**
 * @param {Desk} desk
 * @param {View} view Of a game that has ended.
 * @param {string} address Where to go afterwards.
 */
export function deleteButton(desk, view, address) {
  const name = tableName(desk, view);
  async function deleteGame() {
    const agreed = await confirmed(
      `Delete ${name}`,
      `It has ${counted(view.hand, "hand")}. At its end it seated ${playersOf(view) || "nobody"}.`,
      "Its record, its results and its part in the leaderboard go for good. Its links stop working.",
    );
    if (!agreed) return;
    await remove(`games/${view.id}`, desk.key);
    strikeOff([view.id]);
    leaveFor(address, `${name} is deleted.`);
  }
  return button("Delete this game", deleteGame, { "data-key": `delete ${view.id}` });
}

/**
 * The games that must go before an erasure is complete, or false if there are none.
 * @param {Desk} desk
 * @returns {Promise<HTMLElement | false>}
 */
export async function unfinishedErasure(desk) {
  const ids = desk.role === "host" ? stillIn() : [];
  if (ids.length === 0) return false;
  const found = await Promise.all(ids.slice(0, MOST_SHOWN).map((id) => gameIfAny(desk, id)));
  const views = found.filter((view) => view !== null);
  if (views.length === 0) return stillIn().length < ids.length && unfinishedErasure(desk);

  /** @param {View} view */
  const item = (view) =>
    h(
      "li",
      h(
        "div.tags",
        h("a.title", { href: linkTo({ game: view.id }) }, h("bdi", tableName(desk, view))),
        h("small", playersOf(view)),
        h(
          "span.aside-link",
          view.status === "ended" ? deleteButton(desk, view, location.hash) : "End it first",
        ),
      ),
    );
  async function keep() {
    const count = counted(stillIn().length, "game");
    if (!(await confirmed(`Keep ${count}`, "This list cannot be made again."))) return;
    strikeOff(ids);
    element.remove();
  }
  const element = panel(
    "To finish erasing",
    h(
      "p",
      `An erased person's name, or the words of their dispute, stay in the record of `,
      `${counted(stillIn().length, "game")}. Only deleting a game removes them.`,
    ),
    h("ul.listing", views.map(item)),
    h("div", button("Keep them, and close this list", keep)),
  );
  return element;
}

/** @type {(desk: Desk, id: string) => Promise<View | null>} */
const gameIfAny = ({ key }, id) =>
  get(`games/${id}`, key).catch((problem) => {
    if (!(problem instanceof Problem) || problem.passing) throw problem;
    if (problem.code === "deleted") strikeOff([id]);
    return null; // it may be a game of another key, which was used in this browser before
  });
