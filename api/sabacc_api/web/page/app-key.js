// Taking an app key from a link or a form.

import { Problem, get } from "../client/api.js";
import { remember } from "./memory.js";

// It is tried first, so that a mistyped key never replaces a good one.
export async function adoptKey(key) {
  const { role } = await get("whoami", key);
  if (role !== "host") {
    throw new Problem({ code: "forbidden", detail: `This is a ${role}'s token, not an app key.` });
  }
  remember("key", key);
}
