// What this browser keeps: the app key, a name, and the tokens of tables made or joined here.

const PREFIX = "sabacc:";
const forThisVisit = new Map(); // for a browser that refuses storage

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name)) ?? forThisVisit.get(name);
  } catch {
    return forThisVisit.get(name);
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    forThisVisit.set(name, value);
  }
}

export function forgetAll() {
  forThisVisit.clear();
  try {
    for (const name of Object.keys(localStorage)) {
      if (name.startsWith(PREFIX)) localStorage.removeItem(name);
    }
  } catch {
    // Nothing was stored.
  }
}
