// Calls to the API. A POST is retried under one Idempotency-Key, so it never counts twice.

const ROOT = new URL("../../v1/", import.meta.url);
const RETRY_AFTER_MS = [300, 1200];
const PATIENCE_MS = 30_000;

// An error of the API, with its stable `code`. With no answer at all, the code is "unreachable".
export class Problem extends Error {
  constructor({ code, detail }) {
    super(detail);
    this.code = code;
  }

  // Whether the same request may work later.
  get passing() {
    return ["unreachable", "unavailable", "rate_limited", "internal"].includes(this.code);
  }
}

export const unreachable = () =>
  new Problem({ code: "unreachable", detail: "The server cannot be reached. Try again shortly." });

export const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

// Deadlines are on the server's clock, and this device's may be wrong.
let clockError = 0;
export const serverNow = () => Date.now() + clockError;

// One request. Gives the Response, or throws a Problem.
export async function send(path, { token, headers, signal, ...request } = {}) {
  if (token && /[^!-~]/.test(token)) {
    throw new Problem({ code: "unauthorized", detail: "This is not a token. Check the link." });
  }
  const response = await fetch(new URL(path, ROOT), {
    ...request,
    headers: { ...headers, ...(token && { Authorization: `Bearer ${token}` }) },
    signal: signal ?? AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => Promise.reject(unreachable()));
  const error = Date.parse(response.headers.get("Date")) - Date.now();
  clockError = Math.abs(error) > 2000 ? error : 0; // the header has only whole seconds
  if (response.ok) return response;
  const problem = await response.json().catch(() => null); // a proxy's error is no JSON
  throw problem?.code ? new Problem(problem) : unreachable();
}

async function json(path, request) {
  const response = await send(path, request);
  return response.json().catch(() => Promise.reject(unreachable()));
}

export const get = (path, token) => json(path, { token });

// Every item of a paged list, such as "hands".
export async function getAll(path, name, token) {
  const items = [];
  for (let after = 0; after !== null; ) {
    const page = await get(`${path}?after=${after}&limit=100`, token);
    items.push(...page[name]);
    after = page.next;
  }
  return items;
}

export function newKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

// The body is an object, or a file to send as it is.
export async function post(path, body, token, key = newKey()) {
  const request = {
    method: "POST",
    token,
    headers: { "Content-Type": "application/json", "Idempotency-Key": key },
    body: body instanceof Blob ? body : JSON.stringify(body),
  };
  for (const wait of RETRY_AFTER_MS) {
    try {
      return await json(path, request);
    } catch (problem) {
      if (!problem.passing) throw problem;
      await pause(wait);
    }
  }
  return json(path, request);
}
