import assert from "node:assert/strict";
import { test } from "node:test";
import { rangeText } from "../../explorer/web/grid/clipboard.js";
import { destinations } from "../../explorer/web/grid/keys.js";
import { GridTable, HEADER } from "../../explorer/web/grid/table.js";

const NEXT_ID = 500;

/** Rows 10, 11 and 20 of columns 1 and 2, with some edits that Python has not acknowledged. */
function tableWith(edits = [], changes = {}) {
  const snapshot = {
    table: "t",
    rows: [
      [10, 2],
      [20, 1],
    ],
    columns: [
      { id: 1, name: "x", numeric: true },
      { id: 2, name: "y", numeric: true },
    ],
    top: 0,
    left: 0,
    cells: [
      ["1", "2", "3"],
      ["4", "oops", "6"],
    ],
    typos: [[], [1]],
    unused: [1],
    ...changes,
  };
  return new GridTable(
    snapshot,
    edits.map((edit) => ({ table: "t", ...edit })),
    NEXT_ID,
  );
}

/** The header and the rows, each as its cells with spaces between them. */
const lines = (table) =>
  Array.from({ length: table.rows.length + 1 }, (_, line) =>
    table.columns.map((_, column) => table.cell(line - 1, column).text ?? "?").join(" "),
  );

const set = (row, column, text, more) => ({ type: "set_cells", rows: [[row, 1]], columns: [column], text, ...more });

test("a snapshot shows its cells, its typos and its unused rows", () => {
  const table = tableWith();
  assert.deepEqual(lines(table), ["x y", "1 4", "2 oops", "3 6"]);
  assert.deepEqual(table.cell(1, 1), { text: "oops", typo: true, unused: true });
  assert.deepEqual(table.cell(2, 1), { text: "6", typo: false, unused: false });
});

test("a cell outside the snapshot's window has no text yet", () => {
  const table = tableWith([], { top: 1, left: 1, cells: [["5"]], typos: [[]] });
  assert.deepEqual(lines(table), ["x y", "? ?", "? 5", "? ?"]);
});

test("the last edit of a cell shows, and edits of another table do not", () => {
  const table = tableWith([set(11, 2, "7"), set(11, 2, ""), set(10, 1, "9", { table: "other" })]);
  assert.deepEqual(lines(table), ["x y", "1 4", "2 ", "3 6"]);
  assert.ok(!table.cell(1, 1).typo);
});

test("cells and edits stay with their ids when a row and a column are deleted", () => {
  const table = tableWith([
    set(20, 2, "9"),
    { type: "delete_rows", rows: [[10, 1]] },
    { type: "delete_columns", columns: [1] },
  ]);
  assert.deepEqual(lines(table), ["y", "oops", "9"]);
  assert.deepEqual(
    [10, 20].map((id) => table.rowOf(id)),
    [undefined, 1],
  );
  assert.deepEqual(
    [1, 2].map((id) => table.columnOf(id)),
    [undefined, 0],
  );
});

test("new rows and columns are blank until something is entered", () => {
  const table = tableWith([
    set(401, 1, "8", { new_rows: [[400, 2]] }),
    { type: "add_column", column: 3 },
    { type: "rename_column", column: 3, text: "z" },
    { type: "set_kind", column: 3, numeric: false },
  ]);
  assert.deepEqual(lines(table), ["x y z", "1 4 ", "2 oops ", "3 6 ", "  ", "8  "]);
  assert.deepEqual(
    table.columns.map(({ numeric }) => numeric),
    [true, true, false],
  );
});

test("edits leave the snapshot as it was, for when Python refuses them", () => {
  const { snapshot } = tableWith([
    set(400, 1, "8", { new_rows: [[400, 1]] }),
    { type: "rename_column", column: 1, text: "z" },
    { type: "add_column", column: 3 },
  ]);
  assert.deepEqual(lines(new GridTable(snapshot, [], NEXT_ID)), lines(tableWith()));
});

test("the header and the blank rows have ids too", () => {
  const [table, rows] = [tableWith(), [HEADER, 0, 2, 3, 7]];
  const ids = rows.map((row) => table.rowId(row));
  assert.deepEqual(ids, [HEADER, 10, 20, NEXT_ID, NEXT_ID + 4]);
  assert.deepEqual(
    ids.map((id) => table.rowOf(id)),
    rows,
  );
});

test("the table is uncertain while an edit that only Python can work out is on its way", () => {
  assert.equal(tableWith([set(10, 1, "5")]).uncertain, false);
  for (const type of ["undo", "reset", "paste", "set_point"]) assert.equal(tableWith([{ type }]).uncertain, true);
});

test("a range is copied with tabs and newlines, header and edits included", () => {
  assert.equal(
    rangeText(tableWith([set(10, 2, "")]), { top: HEADER, bottom: 1, left: 0, right: 1 }),
    "x\ty\n1\t\n2\toops",
  );
});

test("a copied cell is quoted only where a spreadsheet would misread it", () => {
  const copied = (text) => rangeText(tableWith([set(10, 1, text)]), { top: 0, bottom: 0, left: 0, right: 0 });
  assert.deepEqual(["a\tb", "a\nb", '"a" b', '5" nail', "1,5"].map(copied), [
    '"a\tb"',
    '"a\nb"',
    '"""a"" b"',
    '5" nail',
    "1,5",
  ]);
});

test("a range is not copied in part", () => {
  const table = tableWith([], { cells: [["1"], ["4"]] });
  assert.equal(rangeText(table, { top: 0, bottom: 1, left: 0, right: 1 }), undefined);
});

const keysFrom = (row, mode = null) => destinations({ table: tableWith(), mode }, { row, column: 0 });

test("keys lead to the first blank row, and past it only from one that is being typed in", () => {
  assert.deepEqual([keysFrom(0).PageDown, keysFrom(3).ArrowDown], [{ row: 3 }, { row: 3 }]);
  assert.deepEqual(keysFrom(3, "typing").ArrowDown, { row: 4 });
  assert.deepEqual(keysFrom(0)["Ctrl+End"], { row: 2, column: 1 });
});

test("left and right leave a cell that is typed over, but not one that is edited", () => {
  assert.deepEqual([keysFrom(0, "typing").ArrowRight, keysFrom(0, "typing").Home], [{ column: 1 }, undefined]);
  assert.equal(keysFrom(0, "editing").ArrowRight, undefined);
});
