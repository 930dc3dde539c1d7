// @ts-check
// Tokens that can play are kept in the browser and never in the address bar, from where they would
// be shared with the next link copied. A spectator's token stays in its link, and so does a share.

import { get, Problem } from "../client/api.js";
import { adoptKey } from "./app-key.js";
import { amendLink, linkTo } from "./link.js";
import { names, recall, remember, thisTab } from "./memory.js";
import { deskToken, isStaff, keepStaff } from "./staff.js";

/** @typedef {Record<string, string | undefined>} Link */

/**
 * Moves a link's app key or token into the browser, and gives what is left of the link.
 * @param {Link} link
 * @param {AbortSignal} signal
 * @returns {Promise<Link>}
 */
export async function takeTokens({ key, token, ...link }, signal) {
  // They wait in the tab until the server has answered, so that "Try again" still has them.
  const place = `offered:${linkTo(link)}`;
  if (key || token) {
    thisTab.remember(place, { key, token });
    amendLink(linkTo(link), signal);
  }
  const offered = thisTab.recall(place) ?? {};
  try {
    if (offered.key) await adoptKey(offered.key);
    const bearer = offered.token && (await adoptToken(offered.token, link.game));
    if (bearer?.role === "spectator") {
      // A share opens its own hand's replay, whatever else the link asks for.
      if (bearer.hand) link = { game: bearer.game, hand: bearer.hand, at: link.at, as: link.as };
      link.token = offered.token;
      amendLink(linkTo(link), signal);
    }
  } catch (problem) {
    if (!(problem instanceof Problem && problem.passing)) thisTab.forget(place);
    throw problem;
  }
  thisTab.forget(place);
  return link;
}

/**
 * Tries a token, and gives what it is. It is kept unless it is a share, which reads one hand only
 * and so must never stand in for a token to the whole game.
 * @param {string} token
 * @param {string} [game] The game that it is meant for.
 */
async function adoptToken(token, game) {
  const bearer = await get("whoami", token);
  if (game && bearer.game && bearer.game !== game) {
    throw new Problem({ code: "not_found", detail: "There is no such game for this token." });
  }
  if (bearer.hand) return bearer;
  const id =
    bearer.role === "entrant" ? bearer.tournament : (game ?? bearer.game ?? bearer.tournament);
  if (isStaff(bearer.role)) keepStaff({ token, role: bearer.role });
  else if (!id) thisTab.remember("token:", token);
  else if (bearer.role === "spectator") remember(`watched:${id}`, token);
  else keepToken(id, token);
  return bearer;
}

/**
 * Each tab keeps its own, so that one browser can sit in two seats.
 * @param {string} game
 * @param {string} token
 */
export function keepToken(game, token) {
  thisTab.remember(`token:${game}`, token);
  remember(`token:${game}`, token);
}

/**
 * Those kept for a seat or an entrant. Unlike the rest, they are safe to put in a player's link.
 * @param {string} id A game's or a tournament's.
 */
const ownTokens = (id) => [
  thisTab.recall(`token:${id}`),
  recall(`hosted:${id}`)?.seatToken,
  recall(`token:${id}`),
];

/** @type {(tournament: string) => string | undefined} */
export const entrantToken = (tournament) => ownTokens(tournament).find(Boolean);

/**
 * The tokens that may open a game, the likeliest first.
 * @param {string} game
 * @returns {string[]}
 */
export const tokensFor = (game) =>
  distinct([
    ...ownTokens(game),
    deskToken()?.token,
    recall("key"),
    recall("staff")?.token,
    recall(`watched:${game}`),
  ]);

/** Every token in this browser, for a route that takes any. */
export function allTokens() {
  const games = names().flatMap((name) => name.match(/^(?:token|hosted|watched):(.+)/)?.[1] ?? []);
  return distinct([deskToken()?.token, thisTab.recall("token:"), ...games.flatMap(tokensFor)]);
}

/** @param {(string | undefined)[]} tokens */
const distinct = (tokens) => [...new Set(tokens)].filter((token) => token !== undefined);

/**
 * Makes a request with each token in turn, until one is accepted.
 * @template T
 * @param {string[]} tokens
 * @param {(token: string) => Promise<T>} request
 * @returns {Promise<[T, string]>} The reply, and the token that got it.
 */
export async function withFirstGood(tokens, request) {
  /** @type {Problem | undefined} */
  let refusal;
  for (const token of tokens) {
    try {
      return [await request(token), token];
    } catch (problem) {
      if (!(problem instanceof Problem && ["unauthorized", "not_found"].includes(problem.code))) {
        throw problem;
      }
      refusal ??= problem;
    }
  }
  const detail = "The link has no token, and this browser has none for it.";
  throw refusal ?? new Problem({ code: "unauthorized", detail });
}

/**
 * With `tournament`, `game` is a tournament's id.
 * @typedef {{game: string, tournament?: boolean, title: string, as: string, at: number}} Visit
 */

const MOST_VISITS = 20;

/** @returns {Visit[]} The tables that were opened here as a player or spectator, latest first. */
export const visits = () => recall("visits") ?? [];

/** @param {Omit<Visit, "at">} visit */
export function noteVisit(visit) {
  const others = visits().filter(({ game }) => game !== visit.game);
  remember("visits", [{ ...visit, at: Date.now() }, ...others].slice(0, MOST_VISITS));
}
