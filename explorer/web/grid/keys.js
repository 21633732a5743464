// What keys do in the grid: the same as in a spreadsheet.

import { HEADER } from "./table.js";

const PAGE = 10; // rows

/** Where each key leads from a cell, by the key's name, which may begin with "Ctrl+". */
export function destinations({ table, mode }, { row, column }) {
  const last = { row: Math.max(0, table.rows.length - 1), column: table.columns.length - 1 };
  const blank = Math.max(row + (mode ? 1 : 0), table.rows.length);
  return {
    ArrowUp: { row: row - 1 },
    ArrowDown: { row: Math.min(row + 1, blank) },
    PageUp: { row: Math.max(0, row - PAGE) },
    PageDown: { row: Math.min(row + PAGE, blank) },
    // In a cell that is being edited, these move the caret.
    ...(mode !== "editing" && {
      ArrowLeft: { column: column - 1 },
      ArrowRight: { column: column + 1 },
    }),
    ...(!mode && {
      Home: { column: 0 },
      End: { column: last.column },
      "Ctrl+ArrowUp": { row: 0 },
      "Ctrl+ArrowDown": { row: last.row },
      "Ctrl+ArrowLeft": { column: 0 },
      "Ctrl+ArrowRight": { column: last.column },
      "Ctrl+Home": { row: 0, column: 0 },
      "Ctrl+End": last,
    }),
  };
}

function commands(grid, shift) {
  const { cursor, extent, table, mode, tabbedFrom } = grid;
  const { row, column } = cursor;
  const nothing = () => {}; // the browser's own redo would bring back text from another cell
  return {
    Tab() {
      const [next, last] = [column + (shift ? -1 : 1), table.columns.length - 1];
      if (next > last) return grid.moveTo({ row: row + 1, column: 0 });
      if (next < 0) return grid.moveTo({ row: row - 1, column: last });
      grid.moveTo({ row, column: next });
      grid.tabbedFrom = tabbedFrom ?? column;
    },
    Enter: () => grid.moveTo(shift ? { row: row - 1, column } : { row: row + 1, column: tabbedFrom ?? column }),
    Escape: () => grid.cancel(),
    F2: () => grid.edit(),
    "Ctrl+z": shift ? nothing : () => (mode ? grid.cancel() : grid.send({ type: "undo" })),
    "Ctrl+y": nothing,
    ...(!mode && {
      Delete: () => grid.fill(""),
      Backspace: () => grid.fill(""),
      " ": shift && (() => grid.select({ row, column: 0 }, { row: extent.row, column: table.columns.length - 1 })),
      "Ctrl+a": () => grid.selectAll(),
      "Ctrl+ ": () => grid.select({ row: 0, column }, { row: table.rows.length - 1, column: extent.column }),
    }),
  };
}

export function listenToKeys(grid) {
  let escaped = false; // so the next Tab leaves the grid

  grid.view.input.onkeydown = (event) => {
    const { key, shiftKey, ctrlKey, metaKey, altKey, isComposing } = event;
    if (isComposing || altKey || key === "Shift" || !grid.table) return;
    const atStart = grid.cursor.row === HEADER && grid.cursor.column === 0;
    const leaves = key === "Tab" && (escaped || (shiftKey && atStart));
    escaped = key === "Escape" && !grid.mode;
    const name = ctrlKey || metaKey ? `Ctrl+${key.length > 1 ? key : key.toLowerCase()}` : key;
    const from = shiftKey ? grid.extent : grid.cursor;
    const to = destinations(grid, from)[name];
    const action = to
      ? () => grid[shiftKey ? "extendTo" : "moveTo"]({ ...from, ...to })
      : commands(grid, shiftKey)[name];
    if (leaves || !action) return;
    event.preventDefault();
    action();
  };
  grid.view.element.addEventListener("pointerdown", () => (escaped = false));
}
