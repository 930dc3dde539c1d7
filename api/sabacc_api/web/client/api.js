// Calls to the API. A POST is retried under one Idempotency-Key, so it never counts twice.

import { heard, watched } from "./connection.js";

const ROOT = new URL("../../v1/", import.meta.url);
const RETRY_AFTER_MS = [300, 1200];
const PATIENCE_MS = 30_000;
const PATIENCE_BEFORE_A_RETRY_MS = 8000;

// An error of the API, with its stable `code`. With no answer at all, the code is "unreachable".
export class Problem extends Error {
  /** @param {{code: string, detail: string, field?: string}} details */
  constructor({ code, detail, field }) {
    super(detail);
    this.code = code;
    this.field = field ?? "";
  }

  // Whether the same request may work later.
  get passing() {
    return ["unreachable", "unavailable", "rate_limited", "internal"].includes(this.code);
  }
}

export function throwUnreachable() {
  throw new Problem({ code: "unreachable", detail: "The server cannot be reached." });
}

export const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

// Deadlines are on the server's clock, and this device's may be wrong.
let clockError = 0;
export const serverNow = () => Date.now() + clockError;

// One request. Gives the Response, or throws a Problem. A `signal` of null lifts the time limit.
export async function send(path, { token, headers, ...request }) {
  if (token && /[^!-~]/.test(token)) {
    throw new Problem({ code: "unauthorized", detail: "This is not a token. Check the link." });
  }
  const response = await fetch(new URL(path, ROOT), {
    signal: AbortSignal.timeout(PATIENCE_MS),
    ...request,
    headers: { ...headers, ...(token && { Authorization: `Bearer ${token}` }) },
  }).catch(throwUnreachable);
  const error = Date.parse(response.headers.get("Date")) - Date.now();
  clockError = Math.abs(error) > 2000 ? error : 0; // the header has only whole seconds
  if (response.ok) return response;
  const problem = await response.json().catch(() => null); // a proxy's error is no JSON
  if (!problem?.code) throwUnreachable();
  heard();
  throw new Problem(problem);
}

async function json(path, request) {
  const reply = send(path, request).then((response) => response.json().catch(throwUnreachable));
  return request.signal === null ? reply : watched(reply);
}

/** @type {(path: string, token?: string) => Promise<any>} */
export const get = (path, token) => json(path, { token });

/** @type {(path: string, token: string) => Promise<any>} */
export const remove = (path, token) => json(path, { method: "DELETE", token });

export async function getFile(path, token) {
  const response = await send(path, { token, signal: null });
  return response.blob().catch(throwUnreachable);
}

// Every item of a paged list, such as "hands". `getPage(after)` fetches one page of it.
export async function allItems(name, getPage) {
  const items = [];
  for (let after = 0; after !== null;) {
    const page = await getPage(after);
    items.push(...page[name]);
    after = page.next;
  }
  return items;
}

export const getAll = (path, name, token) =>
  allItems(name, (after) => get(`${path}?after=${after}&limit=100`, token));

export function newKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

// The body is an object, or a file to send as it is.
/** @type {(path: string, body: object, token?: string | null, key?: string) => Promise<any>} */
export async function post(path, body, token, key = newKey()) {
  const request = {
    method: "POST",
    token,
    headers: { "Content-Type": "application/json", "Idempotency-Key": key },
    ...(body instanceof Blob ? { body, signal: null } : { body: JSON.stringify(body) }),
  };
  for (const wait of RETRY_AFTER_MS) {
    try {
      const signal = AbortSignal.timeout(PATIENCE_BEFORE_A_RETRY_MS);
      return await json(path, { signal, ...request });
    } catch (problem) {
      if (!problem.passing) throw problem;
      await pause(wait);
    }
  }
  return json(path, request);
}
