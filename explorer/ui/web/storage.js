// The visitor's tables in this tab's own storage, as Python packed them: an index, and one slot for each.

const INDEX = "ridge-lasso-explorer.tables";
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

export function recall() {
  return listed()
    .map((about) => ({ ...about, cells: sessionStorage.getItem(slot(about.tag)) }))
    .filter(({ cells }) => cells);
}

/** Writes the cells of the fresh tables, and returns those that did not fit. */
export function keep(tables, fresh) {
  const write = (key, text) => attempt((storage) => storage.setItem(key, text) ?? true, false);
  const gone = listed().filter(({ tag }) => !tables.some((table) => table.tag === tag));
  // An older copy must not pass for one that does not fit.
  for (const { tag } of [...gone, ...fresh]) attempt((storage) => storage.removeItem(slot(tag)));
  const indexed = write(INDEX, JSON.stringify(tables.map(({ cells, version, ...about }) => about)));
  return fresh.filter(({ tag, cells }) => !(indexed && cells && write(slot(tag), cells)));
}
