// The browser's globals that live.js, channel.js, address.js and storage.js use. Import this before them.

export const listeners = {};
globalThis.addEventListener = (type, listener) => (listeners[type] = listener);
Object.assign(globalThis, { window: globalThis, parent: globalThis, location: new URL("http://localhost/") });

/** Gives the tab an empty storage with room for so many characters of values, and returns its items. */
export function emptyStorage(room = Infinity) {
  const items = new Map();
  globalThis.sessionStorage = {
    getItem: (key) => items.get(key) ?? null,
    removeItem: (key) => void items.delete(key),
    setItem(key, text) {
      if ([...new Map(items).set(key, text).values()].join("").length > room) throw new Error("QuotaExceededError");
      items.set(key, text);
    },
  };
  return items;
}
