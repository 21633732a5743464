// The table editor. Cells go to Python as the text that was typed, under the ids of their rows and columns.
//
// One text box lies over the cursor's cell and never loses the focus, so no key falls between two cells.

import { clamp, make } from "../dom.js";
import { beginTyping, commitTyping, live } from "../live.js";
import { GridClipboard } from "./clipboard.js";
import { randomId, toRuns } from "./ids.js";
import { listenToKeys } from "./keys.js";
import { listenToPointer } from "./pointer.js";
import { GridTable, HEADER } from "./table.js";
import { GridTools } from "./tools.js";
import { GridView } from "./view.js";

const ORIGIN = { row: 0, column: 0 };

/** What is fetched reaches beyond what is drawn, so that scrolling seldom waits. */
const widened = ({ top, bottom, left, right }) => ({
  top: top - 100,
  bottom: bottom + 100,
  left: left - 8,
  right: right + 8,
});

export class Grid {
  /** Null; "typing" over a cell's text; or "editing" it, when the arrow keys stay inside the cell. */
  mode = null;
  /** Whether the visitor has put the cursor anywhere in this table. */
  active = false;
  cursor = ORIGIN;
  extent = ORIGIN; // the selection's opposite corner
  tabbedFrom; // the column that Enter returns to after a run of Tabs
  nextId = randomId();

  constructor() {
    this.view = new GridView();
    const { input, element: viewport } = this.view;
    this.tools = new GridTools(this);
    this.element = make("div.grid", {}, this.tools.above, viewport, this.tools.below);
    input.setAttribute("aria-description", "To leave the table, press Escape and then Tab.");
    input.oninput = () => this.begin(this.mode ?? "typing");
    input.onblur = () => document.hasFocus() && commitTyping();
    input.onfocus = () => {
      this.active = true;
      this.draw();
    };
    viewport.onscroll = () => this.draw();
    viewport.onchange = ({ target }) => {
      if (target !== input) this.send({ type: "set_kind", column: target.column, numeric: !target.selectedIndex });
    };
    this.clipboard = new GridClipboard(this);
    listenToKeys(this);
    listenToPointer(this);
    this.observer = new ResizeObserver(() => this.update());
    this.observer.observe(viewport);
    live.onAnswer = () => this.update();
  }

  /** Shows Python's last snapshot with the edits sent since. The cursor stays with its cell, wherever that is now. */
  update() {
    if (!live.snapshot || !this.element.isConnected) return;
    const since = live.outbox.filter(({ number }) => number > live.heard);
    const [old, table] = [this.table, new GridTable(live.snapshot, since, this.nextId)];
    const found = ({ row, column }) => ({
      row: table.rowOf(old.rowId(row)),
      column: table.columnOf(old.columns[column].id),
    });
    if (old?.tag === table.tag) {
      const [cursor, extent] = [found(this.cursor), found(this.extent)];
      // A row that Undo took from the end is as good as the blank one in its place.
      const lost = cursor.column === undefined || (cursor.row === undefined && this.cursor.row < table.rows.length);
      if (this.mode && lost) return this.deactivate();
      this.cursor = {
        row: cursor.row ?? Math.min(this.cursor.row, table.rows.length),
        column: cursor.column ?? this.cursor.column,
      };
      this.extent = extent.row === undefined || extent.column === undefined ? this.cursor : extent;
    } else if (this.active) return this.deactivate();
    else this.cursor = this.extent = ORIGIN;
    this.table = table;
    this.layOut();
    this.onUpdate?.();
  }

  /** For when the cursor's cell is gone. Half-typed text is still sent to it, so that Python says it was refused. */
  deactivate() {
    const message = this.mode && this.entry(this.view.input.value, this.cursor, this.cursor);
    Object.assign(this, { mode: null, active: false });
    this.view.input.blur();
    if (message) this.send(message);
    else this.update();
  }

  layOut(revealed) {
    const inside = ({ row, column }) => ({
      row: Math.max(row, HEADER),
      column: clamp(column, 0, this.table.columns.length - 1),
    });
    [this.cursor, this.extent] = [inside(this.cursor), inside(this.extent)];
    const lastRow = Math.max(this.table.rows.length, this.cursor.row + (this.mode ? 1 : 0), this.extent.row);
    this.view.layOut(this.table, lastRow + 1);
    if (revealed) this.view.reveal(inside(revealed));
    this.draw();
  }

  draw() {
    if (!this.table) return;
    const { table, view, cursor } = this;
    if (!view.draw(cursor, this.selection) && !this.fetching) this.fetch(widened(view.drawnRange));
    if (!this.mode) {
      const text = table.cell(cursor.row, cursor.column).text ?? "";
      if (view.input.value !== text) view.input.value = text;
      if (document.activeElement === view.input) view.input.select();
    }
    this.element.classList.toggle("active", this.active);
    this.element.classList.toggle("typing", Boolean(this.mode));
    this.tools.draw();
  }

  get selection() {
    const [top, bottom] = [this.cursor.row, this.extent.row].sort((a, b) => a - b);
    const [left, right] = [this.cursor.column, this.extent.column].sort((a, b) => a - b);
    return { top, bottom, left, right };
  }

  select(cursor, extent, revealed) {
    commitTyping();
    Object.assign(this, { cursor, extent, active: true, tabbedFrom: undefined });
    this.tools.clear();
    this.layOut(revealed);
  }

  moveTo(cell) {
    this.select(cell, cell, cell);
  }

  extendTo(cell) {
    this.select(this.cursor, cell, cell);
  }

  selectAll() {
    this.select({ row: HEADER, column: 0 }, { row: this.table.rows.length - 1, column: this.table.columns.length - 1 });
  }

  focus() {
    this.view.input.focus({ preventScroll: true });
  }

  begin(mode) {
    const beginning = !this.mode;
    Object.assign(this, { mode, extent: this.cursor });
    beginTyping(this.view.input, () => this.commit());
    if (beginning) this.layOut(this.cursor);
  }

  edit() {
    if (this.table.cell(this.cursor.row, this.cursor.column).text === undefined) return;
    const { input } = this.view;
    this.begin("editing");
    input.setSelectionRange(input.value.length, input.value.length);
  }

  cancel() {
    this.mode = null;
    this.moveTo(this.cursor);
  }

  commit() {
    if (!this.mode) return;
    this.mode = null;
    const [text, { row, column }] = [this.view.input.value, this.cursor];
    // While an Undo or a paste is on its way, what the cell shows may not be what it holds.
    const unchanged = text === this.table.cell(row, column).text?.replace(/[\r\n]/g, "") && !this.table.uncertain;
    const message = !unchanged && this.entry(text, this.cursor, this.cursor);
    if (message) this.send(message);
    else this.draw();
  }

  /** The message that puts a text into every cell between two corners, if there is anything to put. */
  entry(text, from, to) {
    const { table } = this;
    const columns = table.columns.slice(from.column, to.column + 1).map(({ id }) => id);
    if (to.row === HEADER) return text && { type: "rename_column", column: columns[0], text };
    const [first, last] = [Math.max(from.row, 0), text ? to.row : Math.min(to.row, table.rows.length - 1)];
    const rows = toRuns(Array.from({ length: last - first + 1 }, (_, at) => table.rowId(first + at)));
    return rows.length > 0 && { type: "set_cells", rows, columns, text, new_rows: this.newRows(last) };
  }

  /** Takes the ids of the blank rows down to this one. */
  newRows(row) {
    const amount = row + 1 - this.table.rows.length;
    if (amount <= 0) return [];
    this.nextId += amount;
    return [[this.nextId - amount, amount]];
  }

  fill(text) {
    const { top, bottom, left, right } = this.selection;
    const message = this.entry(text, { row: top, column: left }, { row: bottom, column: right });
    if (message) this.send(message);
  }

  paste(text, decimal) {
    this.mode = null;
    const { top, left } = this.selection;
    const row = top === HEADER ? null : this.table.rowId(top);
    this.send({ type: "paste", row, column: this.table.columns[left].id, text, decimal, new_rows: this.newRows(top) });
  }

  /** Asks Python for a range's cells, and resolves to the table once they have come. One range is fetched at a time. */
  async fetch({ top, bottom, left, right }) {
    while (this.fetching) await this.fetching;
    const rows = [Math.max(0, top), bottom + 1];
    const columns = [Math.max(0, left), right + 1];
    const number = live.send({ type: "show_cells", rows, columns });
    this.fetching = new Promise((resolve) => {
      this.onUpdate = () => live.heard >= number && resolve();
    });
    await this.fetching;
    this.fetching = null;
    queueMicrotask(() => this.draw());
    return this.table;
  }

  addRow() {
    commitTyping();
    this.moveTo({ row: this.table.rows.length, column: 0 });
    this.focus();
  }

  addColumn() {
    this.send({ type: "add_column", column: randomId() });
    this.moveTo({ row: HEADER, column: this.table.columns.length - 1 });
    this.focus();
  }

  deleteRows() {
    commitTyping();
    const { top, bottom } = this.selection;
    this.cursor = this.extent = { row: Math.max(top, 0), column: this.cursor.column };
    this.send({ type: "delete_rows", rows: toRuns(this.table.rows.slice(Math.max(top, 0), bottom + 1)) });
  }

  deleteColumns() {
    commitTyping();
    const { left, right } = this.selection;
    this.cursor = this.extent = { row: this.cursor.row, column: left };
    this.send({ type: "delete_columns", columns: this.table.columns.slice(left, right + 1).map(({ id }) => id) });
  }

  send(message) {
    live.send({ ...message, table: this.table.tag });
    this.update();
  }

  dispose() {
    this.commit();
    this.observer.disconnect();
  }
}
