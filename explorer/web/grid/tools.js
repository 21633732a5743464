// The grid's buttons: those for the table above it, and those for the selection below it.

import { DOUBLE_CLICK, make, setText } from "../dom.js";

/** A click leaves the focus, and so a phone's keyboard, where it is. */
const button = (label, onclick) =>
  make("button.action", { type: "button", onclick, onmousedown: (event) => event.preventDefault() }, label);

export class GridTools {
  constructor(grid) {
    this.grid = grid;
    this.undo = button("Undo", () => grid.send({ type: "undo" }));
    this.reset = button("Reset", () => grid.send({ type: "reset" }));
    this.deleteRows = this.singleClickButton("Delete row", () => grid.deleteRows());
    this.deleteColumns = this.singleClickButton("Delete column", () => grid.deleteColumns());
    this.copy = button("Copy", () => grid.clipboard.copy());
    this.copy.classList.add("for-touch");
    this.status = make("span.aside", { role: "status" });
    const adding = [
      button("Add row", () => grid.addRow()),
      this.singleClickButton("Add column", () => grid.addColumn()),
    ];
    this.above = make("div.tools", {}, ...adding, this.undo, this.reset);
    this.below = make("div.tools", {}, this.deleteRows, this.deleteColumns, this.copy, this.status);
  }

  /** The second click of a double click does nothing, even if another such button has moved under it. */
  singleClickButton(label, action) {
    return button(label, ({ timeStamp }) => {
      if (!(timeStamp - this.lastClick < DOUBLE_CLICK)) action();
      this.lastClick = timeStamp;
    });
  }

  /** Resets the status and the double-click guard, for a new selection. */
  clear() {
    this.lastClick = undefined;
    setText(this.status, "");
  }

  draw() {
    const { table, mode, active, selection } = this.grid;
    const { top, bottom, left, right } = selection;
    const changed = Boolean(mode) || table.pending.length > 0;
    this.undo.disabled = !(changed || table.snapshot.can_undo);
    this.reset.disabled = !(changed || table.snapshot.can_reset);

    const [first, last] = [Math.max(top, 0) + 1, Math.min(bottom + 1, table.rows.length)];
    this.deleteRows.hidden = !active || first > last;
    setText(this.deleteRows, first < last ? `Delete rows ${first}–${last}` : `Delete row ${first}`);
    const width = right - left + 1;
    this.deleteColumns.hidden = !active || width === table.columns.length;
    setText(this.deleteColumns, width > 1 ? `Delete ${width} columns` : `Delete column ${table.columns[left].label}`);
    this.copy.hidden = !active || (top === bottom && width === 1);
  }
}
