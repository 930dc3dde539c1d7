// The game that a link names, and the heading and tabs that its screens share.

import { Problem, get, getAll, post } from "../client/api.js";
import { getRuleSet } from "../client/rulesets.js";
import { protectedPost } from "../protection/posting.js";
import { h } from "./dom.js";
import { linkTo } from "./link.js";
import { recall } from "./memory.js";
import { deskToken, isStaff } from "./staff.js";
import { noteVisit, tokensFor, withFirstGood } from "./tokens.js";
import { seatName } from "./words.js";

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} token
 * @property {import("../client/types.js").View} view The newest that the screen has heard of.
 * @property {import("../client/types.js").Rules} rules
 * @property {"host" | "referee" | "viewer" | "seat" | "spectator"} role
 * @property {boolean} hosting
 * @property {boolean} refereeing The visitor may rule, disclose, pause and void, as a host may.
 * @property {boolean} shared The token is a share, which reads one hand and nothing else.
 * @property {(path: string) => Promise<any>} get
 * @property {(name: string) => Promise<any[]>} getAll
 * @property {(path: string, body: object) => Promise<any>} post
 * @property {(path: string, body: object) => Promise<any>} postAsHost
 * @property {(parts: object) => string} link
 */

// It goes into the path of requests, so it must be nothing but an id.
export function gameId({ game }) {
  if (/^[\w-]+$/.test(game)) return game;
  throw new Problem({ code: "not_found", detail: "The link's game is not a game's id." });
}

// A former player's token reads the game only up to their leaving.
export const hasLeft = ({ role, view }) => role === "seat" && view.you === null;

export const mayDispute = ({ role }) => role === "host" || role === "seat";

async function openWith(id, tokens) {
  const [view, token] = await withFirstGood(tokens, (one) => get(`games/${id}`, one));
  return { view, token, ...(await get("whoami", token)) };
}

/** @returns {Promise<Game>} */
export async function openGame(link) {
  const id = gameId(link);
  const hosted = recall(`hosted:${id}`);
  // Whoever comes from the host's desk comes as staff or as the host, though they have a seat.
  const fromDesk = link.desk && deskToken();
  const tokens = link.token ? [link.token] : [...(fromDesk ? [fromDesk.token] : []), ...tokensFor(id)];
  let { view, token, role, hand: sharedHand } = await openWith(id, tokens);
  if (hasLeft({ role, view }) && recall("key")) {
    // A host who has left their own seat goes on running the table.
    ({ view, token, role } = await openWith(id, [recall("key"), token]));
  }
  const rules = await getRuleSet(view.ruleset, view.options);
  // Whoever made the table here plays with a seat's token, and hosts with the app key.
  const hostKey = role === "host" ? token : hosted?.seatToken === token && recall("key");
  if (role !== "host" && !isStaff(role) && !sharedHand) {
    const unseated = role === "seat" ? "You have left" : "Watching";
    const as = view.you === null ? unseated : `As ${seatName(view.seats[view.you])}`;
    noteVisit({ game: id, title: rules.name, as });
  }
  const game = {
    id,
    token,
    view,
    rules,
    role,
    hosting: Boolean(hostKey),
    refereeing: Boolean(hostKey) || role === "referee",
    shared: Boolean(sharedHand),
    get: (path) => get(`games/${id}${path}`, token),
    getAll: (name) => getAll(`games/${id}/${name}`, name, token),
    post: (path, body) => post(`games/${id}${path}`, body, token),
    postAsHost: (path, body) => post(`games/${id}${path}`, body, hostKey || token),
    link: (parts) => linkTo({ game: id, token: link.token, desk: link.desk, ...parts }),
  };
  if (role === "seat") game.post = protectedPost(game);
  return game;
}

export function handNumber({ view }, text) {
  if (/^\d+$/.test(text) && text >= 1 && text <= view.hand) return Number(text);
  throw new Problem({
    code: "not_found",
    detail: `This game has no such hand. It has dealt ${view.hand} so far.`,
  });
}

// `current` is "Table", "Replay" or "Audit desk". The last two lead to `hand`, but from the
// table the desk chooses its own.
export function gameTabs(game, current, hand) {
  const tabs = {
    Table: { desk: null },
    ...(hand && {
      Replay: { hand },
      "Audit desk": { hand: current === "Table" ? null : hand, view: "audit" },
    }),
  };
  return Object.entries(tabs).map(([label, parts]) =>
    h(
      "a",
      { href: game.link(parts), "data-key": label, "aria-current": label === current && "page" },
      label,
    ),
  );
}

export const gameHeading = (game, title, tabs) =>
  h(
    "div.heading",
    h("h1", title),
    game.view.scripted && h("span.tag", "Scripted: the host chose the cards"),
    game.shared && h("span.tag", "A shared hand, to watch only"),
    tabs !== null && h("nav.tabs", { "aria-label": "This game" }, tabs),
  );
