// The visitor's tables in this tab's own storage, as Python packed them: an index, and a slot for each table
// and for each file that one was read from.

import { framePlace } from "./address.js";

// The frames of one course page share the tab's storage, and each would clear the others' tables from one index.
const INDEX = `ridge-lasso-explorer${framePlace()}.tables`;
const slot = (tag) => `${INDEX}.${tag}`;

/** Storage can be full, or barred to a page embedded in another site. */
function attempt(action, otherwise) {
  try {
    return action(sessionStorage);
  } catch {
    return otherwise;
  }
}

const listed = () => attempt((storage) => JSON.parse(storage.getItem(INDEX)) ?? [], []);

const digests = (tables) => tables.flatMap(({ file }) => file?.digest ?? []);
const read = (name) => attempt((storage) => storage.getItem(slot(name)));
const write = (key, text) => attempt((storage) => storage.setItem(key, text) ?? true, false);

function remove(names) {
  for (const name of names) attempt((storage) => storage.removeItem(slot(name)));
}

/** The stored tables and files, for a new session. */
export function recall() {
  const tables = listed()
    .map((about) => ({ ...about, cells: read(about.tag) }))
    .filter(({ cells }) => cells);
  const files = digests(tables).map((digest) => [digest, read(digest)]);
  return { tables, files: Object.fromEntries(files.filter(([, text]) => text)) };
}

/** Writes the fresh tables and files, and returns the tables that did not fit. Files give way to tables. */
export function keep(tables, fresh, freshFiles) {
  const names = (list) => [...list.map(({ tag }) => tag), ...digests(list)];
  remove(names(listed()).filter((name) => !names(tables).includes(name)));
  // If a table's new version does not fit, its old one must not be restored in its place.
  remove(fresh.map(({ tag }) => tag));
  const writeMakingRoom = (key, text) => write(key, text) || (remove(digests(tables)) ?? write(key, text));
  const indexed = writeMakingRoom(INDEX, JSON.stringify(tables.map(({ cells, version, ...about }) => about)));
  const unstored = fresh.filter(({ tag, cells }) => !(indexed && cells && writeMakingRoom(slot(tag), cells)));
  for (const [digest, text] of freshFiles) write(slot(digest), text);
  return unstored;
}

/** Keeps the unacknowledged edits through a reload. */
export const saveUnsent = (unsent) => write(slot("unsent"), JSON.stringify(unsent));

export function takeUnsent() {
  const unsent = JSON.parse(read("unsent") ?? "{}");
  remove(["unsent"]);
  return unsent;
}
