// What this browser keeps: the app key, a name, and tables' tokens, receipts and seat keys.

const PREFIX = "sabacc:";

// `storage` is a function, since a browser that refuses storage throws at its very name.
function createMemory(storage) {
  const forThisVisit = new Map();
  const attempt = (use, otherwise) => {
    try {
      return use(storage());
    } catch {
      return otherwise?.();
    }
  };
  const names = () => {
    const stored = (attempt(Object.keys) ?? []).filter((name) => name.startsWith(PREFIX));
    return [...stored.map((name) => name.slice(PREFIX.length)), ...forThisVisit.keys()];
  };
  return {
    /** @type {() => string[]} */
    names,
    /** @type {(name: string) => any} */
    recall: (name) =>
      forThisVisit.get(name) ??
      attempt((kept) => JSON.parse(kept.getItem(PREFIX + name))) ??
      undefined,
    /** @type {(name: string, value: unknown) => boolean} Gives whether it outlasts this visit. */
    remember(name, value) {
      forThisVisit.delete(name);
      attempt(
        (kept) => kept.setItem(PREFIX + name, JSON.stringify(value)),
        () => forThisVisit.set(name, value),
      );
      return !forThisVisit.has(name);
    },
    /** @type {(name: string) => void} */
    forget(name) {
      forThisVisit.delete(name);
      attempt((kept) => kept.removeItem(PREFIX + name));
    },
  };
}

const thisBrowser = createMemory(() => localStorage);
export const thisTab = createMemory(() => sessionStorage);
export const { forget, names, recall, remember } = thisBrowser;

export function forgetAll() {
  for (const memory of [thisBrowser, thisTab]) memory.names().forEach(memory.forget);
}
