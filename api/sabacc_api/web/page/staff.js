// @ts-check
// A member of staff's token. It is kept beside the app key, which it must never replace.

import { forget, recall, remember, thisTab } from "./memory.js";

/** @typedef {{token: string, role: "host" | "referee" | "viewer"}} DeskToken */

/** @param {string} role */
export const isStaff = (role) => role === "referee" || role === "viewer";

/** @param {DeskToken} member */
export function keepStaff(member) {
  thisTab.remember("staff", member);
  remember("staff", member);
}

export function forgetStaff() {
  thisTab.forget("staff");
  forget("staff");
}

/**
 * What reads all of a host's games. A host who tries a member's link is staff in that tab only.
 * @returns {DeskToken | undefined}
 */
export function deskToken() {
  const key = recall("key");
  return thisTab.recall("staff") ?? (key ? { token: key, role: "host" } : recall("staff"));
}
