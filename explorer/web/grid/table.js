// The table as the grid shows it: Python's last snapshot, with the edits that are still on their way.
//
// Row −1 is the header. Below the last row are blank ones, whose ids are ready for when something is entered.

import { fromRuns, inRuns } from "./ids.js";

export const HEADER = -1;
const BLANK_ROWS = 1e6; // more than can be reached

export class GridTable {
  constructor(snapshot, outbox, nextId) {
    snapshot.rowIds ??= fromRuns(snapshot.rows);
    Object.assign(this, { snapshot, nextId, tag: snapshot.table, rows: snapshot.rowIds });
    this.pending = outbox.filter(({ table }) => table === this.tag);
    this.columns = snapshot.columns.map((column, at) => ({
      ...column,
      cells: snapshot.cells[at - snapshot.left],
      typos: snapshot.typos[at - snapshot.left],
    }));
    const loaded = this.rows.slice(snapshot.top, snapshot.top + (snapshot.cells[0]?.length ?? 0));
    this.loaded = new Map(loaded.map((id, at) => [id, at]));
    this.unused = new Set(snapshot.unused);
    this.added = []; // runs of rows that Python has not acknowledged
    for (const message of this.pending) this.applyPending(message);
  }

  /** Whether an edit is on its way whose effect shows only once Python has answered. */
  get uncertain() {
    return this.pending.some(({ type }) => ["undo", "reset", "paste", "set_point"].includes(type));
  }

  /** Shows an unacknowledged message's effect on the rows and columns. `cell` shows its effect on text. */
  applyPending({ type, rows, columns, column, text, numeric, new_rows }) {
    const named = this.columns.find(({ id }) => id === column);
    if (new_rows) {
      this.added.push(...new_rows);
      this.rows = this.rows.concat(fromRuns(new_rows));
    }
    if (type === "delete_rows") this.rows = this.rows.filter((id) => !inRuns(rows, id));
    if (type === "delete_columns") this.columns = this.columns.filter(({ id }) => !columns.includes(id));
    if (type === "add_column") this.columns.push({ id: column, name: "", label: "", numeric: true, added: true });
    if (type === "rename_column" && named) Object.assign(named, { name: text, label: text });
    if (type === "set_kind" && named) named.numeric = numeric;
  }

  rowId(row) {
    return row === HEADER ? HEADER : (this.rows[row] ?? this.nextId + row - this.rows.length);
  }

  /** The position of the row with this id, or undefined if it is gone. */
  rowOf(id) {
    if (id === HEADER) return HEADER;
    if (this.nextId <= id && id < this.nextId + BLANK_ROWS) return this.rows.length + id - this.nextId;
    const row = this.rows.indexOf(id);
    return row < 0 ? undefined : row;
  }

  columnOf(id) {
    const column = this.columns.findIndex((each) => each.id === id);
    return column < 0 ? undefined : column;
  }

  /** `text` is undefined until the cell has been fetched. */
  cell(row, at) {
    const [id, column] = [this.rowId(row), this.columns[at]];
    if (row === HEADER) return { text: column.name };
    const entered = this.pending.findLast(
      ({ type, rows, columns }) => type === "set_cells" && columns.includes(column.id) && inRuns(rows, id),
    );
    if (entered) return { text: entered.text };
    if (row >= this.rows.length || column.added || inRuns(this.added, id)) return { text: "" };
    const place = this.loaded.get(id);
    return { text: column.cells?.[place], typo: column.typos?.includes(place), unused: this.unused.has(place) };
  }
}
