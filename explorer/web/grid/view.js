// Draws the part of the grid that is in sight, the selection, and the box that takes the typing.

import { clamp, make, setText } from "../dom.js";
import { HEADER } from "./table.js";

const MARGIN = { rows: 6, pixels: 150 }; // drawn beyond what is in sight
const px = (sizes) => Object.fromEntries(Object.entries(sizes).map(([name, size]) => [name, `${size}px`]));

/** Keeps one child for each key from `first` to `last`, in order, and reuses those that stay. */
function showRange(parent, first, last, create, fill) {
  parent.shown ??= new Map();
  for (const [key, child] of parent.shown) {
    if (key < first || key > last) {
      child.remove();
      parent.shown.delete(key);
    }
  }
  for (let key = last, next = null; key >= first; key--) {
    if (!parent.shown.has(key)) parent.shown.set(key, parent.insertBefore(create(), next));
    next = parent.shown.get(key);
    fill(next, key);
  }
}

export class GridView {
  constructor() {
    this.head = make("div.row.head", { role: "row", ariaRowIndex: 1 }, make("div.corner", { role: "columnheader" }));
    this.head.firstChild.ariaLabel = "Row";
    this.body = make("div.body", { role: "rowgroup" });
    this.cells = make("div.cells", { role: "grid", ariaLabel: "The table" }, this.head, this.body);
    this.handle = make("div.handle");
    this.outline = make("div.selection", {}, this.handle);
    this.input = make("input", {
      spellcheck: false,
      autocomplete: "off",
      autocapitalize: "off",
      enterKeyHint: "enter",
    });
    this.element = make("div.viewport", {}, this.cells, this.outline, this.input);
    this.textLengths = new Map(); // by column id, as first seen, so that typing never moves a column
  }

  /** `rowCount` includes the blank rows. */
  layOut(table, rowCount) {
    if (table.tag !== this.table?.tag) {
      this.textLengths.clear();
      this.element.scrollTo(0, 0);
    }
    Object.assign(this, { table, rowCount });
    const rem = Number.parseFloat(getComputedStyle(this.element).fontSize);
    this.rowHeight = Math.round(rem * (matchMedia("(pointer: coarse)").matches ? 2.4 : 1.9));
    this.numberWidth = Math.round(rem * (1.4 + 0.55 * Math.max(2, String(rowCount).length)));
    const widths = table.columns.map(({ id, label, cells }) => {
      if (cells && !this.textLengths.has(id))
        this.textLengths.set(id, Math.max(0, ...cells.slice(0, 200).map((text) => text.length)));
      const characters = Math.max(Math.min(this.textLengths.get(id) ?? 0, 24), Math.min(label.length * 0.9, 24));
      return rem * Math.max(7, 1.2 + 0.58 * characters);
    });
    const room = this.element.clientWidth - this.numberWidth;
    const stretch = Math.max(1, room / widths.reduce((sum, width) => sum + width));
    this.edges = [this.numberWidth];
    for (const width of widths) this.edges.push(this.edges.at(-1) + Math.floor(width * stretch));
    const lines = Math.max(...table.columns.map(({ label }) => Math.min(3, Math.ceil(label.length / 25))), 1);
    this.nameHeight = Math.round(rem * (0.5 + 1.1 * lines));
    this.headHeight = this.nameHeight + Math.round(rem * 2.5);
    const sizes = { row: this.rowHeight, head: this.headHeight, name: this.nameHeight, number: this.numberWidth };
    for (const [name, size] of Object.entries(px(sizes))) this.element.style.setProperty(`--${name}`, size);
    this.cells.style.width = `${this.edges.at(-1)}px`;
    this.body.style.height = `${rowCount * this.rowHeight}px`;
    Object.assign(this.cells, { ariaRowCount: rowCount + 1, ariaColCount: table.columns.length + 1 });
  }

  columnAt(x) {
    return clamp(
      this.edges.findLastIndex((edge) => edge <= x),
      0,
      this.table.columns.length - 1,
    );
  }

  rowAt(y) {
    return clamp(Math.floor((y - this.headHeight) / this.rowHeight), 0, this.rowCount - 1);
  }

  /** The cell under a pointer, or the nearest to it. */
  cellAt({ clientX, clientY }) {
    const { left, top } = this.element.getBoundingClientRect();
    const [x, y, { scrollLeft, scrollTop }] = [clientX - left - 1, clientY - top - 1, this.element];
    return {
      row: this.rowAt(y + scrollTop),
      column: this.columnAt(x + scrollLeft),
      inHeader: y < this.headHeight,
      inNumbers: x < this.numberWidth,
    };
  }

  get drawnRange() {
    const { scrollTop, scrollLeft, clientHeight, clientWidth } = this.element;
    return {
      top: Math.max(0, this.rowAt(scrollTop + this.headHeight) - MARGIN.rows),
      bottom: Math.min(this.rowCount - 1, this.rowAt(scrollTop + clientHeight) + MARGIN.rows),
      left: this.columnAt(scrollLeft - MARGIN.pixels),
      right: this.columnAt(scrollLeft + clientWidth + MARGIN.pixels),
    };
  }

  box({ top, bottom, left, right }) {
    const y = (row) => this.headHeight + row * this.rowHeight;
    const from = top === HEADER ? this.element.scrollTop : y(top);
    const height = bottom === HEADER ? this.nameHeight : y(bottom + 1) - from;
    return { left: this.edges[left], width: this.edges[right + 1] - this.edges[left], top: from, height };
  }

  reveal({ row, column }) {
    const { left, width, top, height } = this.box({ top: row, bottom: row, left: column, right: column });
    const view = this.element;
    view.scrollLeft = clamp(view.scrollLeft, left + width - view.clientWidth, left - this.numberWidth);
    if (row !== HEADER) view.scrollTop = clamp(view.scrollTop, top + height - view.clientHeight, top - this.headHeight);
  }

  /** Draws the cells in sight. False if some of them have not been fetched. */
  draw(cursor, selection) {
    const { table, edges } = this;
    const { top, bottom, left, right } = this.drawnRange;
    let complete = true;
    const place = (cell, column) => {
      Object.assign(cell.style, px({ left: edges[column], width: edges[column + 1] - edges[column] }));
      cell.ariaColIndex = column + 2;
      cell.classList.toggle("categories", !table.columns[column].numeric);
    };
    const fillCell = (row) => (cell, column) => {
      const { text, typo, unused } = table.cell(row, column);
      complete &&= text !== undefined;
      place(cell, column);
      setText(cell, text ?? "…");
      cell.ariaInvalid = typo ? "true" : null;
      cell.classList.toggle("unused", Boolean(unused) || text === undefined);
    };
    const fillRow = (element, row) => {
      element.style.top = `${row * this.rowHeight}px`;
      element.ariaRowIndex = row + 2;
      setText(element.firstChild, row < table.rows.length ? String(row + 1) : "new");
      showRange(element, left, right, () => make("div.cell", { role: "gridcell" }), fillCell(row));
    };
    showRange(this.head, left, right, heading, (cell, column) => {
      place(cell, column);
      fillHeading(cell, table.columns[column], column === cursor.column);
    });
    const newRow = () => make("div.row", { role: "row" }, make("div.number", { role: "rowheader" }));
    showRange(this.body, top, bottom, newRow, fillRow);

    const { row, column } = cursor;
    Object.assign(this.outline.style, px(this.box(selection)));
    Object.assign(this.input.style, px(this.box({ top: row, bottom: row, left: column, right: column })));
    this.input.classList.toggle("name", row === HEADER);
    this.input.classList.toggle("categories", !table.columns[column].numeric);
    this.input.ariaLabel =
      row === HEADER ? `Name of column ${column + 1}` : `${table.columns[column].name}, row ${row + 1}`;
    return complete;
  }
}

function heading() {
  const kind = make("select", {}, new Option("numbers"), new Option("categories"));
  return make("div.cell", { role: "columnheader" }, make("div.name"), make("small"), kind);
}

/** Tab reaches only the switch of the cursor's column, and only on its way into the grid. */
function fillHeading(cell, { id, name, label, numeric, role }, current) {
  const [title, use, kind] = cell.children;
  setText(title, label);
  title.title = name;
  setText(use, role || "not used");
  Object.assign(kind, { column: id, ariaLabel: `What ${name} holds`, disabled: role === "response" });
  kind.tabIndex = current ? 0 : -1;
  if (kind.selectedIndex !== Number(!numeric)) kind.selectedIndex = Number(!numeric);
}
