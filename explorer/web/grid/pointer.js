// What the mouse and a finger do in the grid. A finger scrolls, so it selects by tapping, and by the corner's handle.

import { HEADER } from "./table.js";

export function listenToPointer(grid) {
  const { view } = grid;
  const { element, input, handle } = view;
  const wholeRow = ({ row }) => ({ row, column: grid.table.columns.length - 1 });
  const isOurs = ({ target }) => target !== element && !target.closest("select") && !(target === input && grid.mode);
  let touched = false;

  function choose(event) {
    const cell = view.cellAt(event);
    if (cell.inHeader && cell.inNumbers) grid.selectAll();
    else if (cell.inNumbers)
      grid.select({ row: event.shiftKey ? grid.cursor.row : cell.row, column: 0 }, wholeRow(cell));
    else grid[event.shiftKey ? "extendTo" : "moveTo"]({ ...cell, row: cell.inHeader ? HEADER : cell.row });
    input.inputMode = cell.inNumbers ? "none" : "text"; // a phone's keyboard is of no use for whole rows
    grid.focus();
    return cell;
  }

  function drag(start, event) {
    const dragging = new AbortController();
    const { signal } = dragging;
    const extend = (move) => {
      if (Math.hypot(move.clientX - event.clientX, move.clientY - event.clientY) < 5) return;
      const cell = view.cellAt(move);
      if (start.inNumbers) grid.select(grid.cursor, wholeRow(cell));
      else grid.extendTo(start.inHeader && cell.inHeader ? { ...cell, row: HEADER } : cell);
    };
    addEventListener("pointermove", extend, { signal });
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => dragging.abort(), { signal });
  }

  element.onpointerdown = (event) => {
    touched = event.pointerType === "touch";
    if (event.target === handle) drag({}, event);
    else if (!touched && !event.button && isOurs(event)) drag(choose(event), event);
  };
  // The focus stays in the box, and its text stays selected.
  element.addEventListener("mousedown", (event) => !event.button && isOurs(event) && event.preventDefault());
  element.onclick = (event) => {
    if (!touched || !isOurs(event)) return;
    if (event.target === input && document.activeElement === input && input.inputMode !== "none") grid.edit();
    else choose(event);
  };
  element.ondblclick = (event) => {
    if (!touched && isOurs(event) && !view.cellAt(event).inNumbers) grid.edit();
  };
}
