import assert from "node:assert/strict";
import { test } from "node:test";
import { barShare, cellsOf, rowsAt, zeroShare } from "../../explorer/web/chart/bars-rows.js";

const node = {
  ranked: [[2], [0], [0]],
  values: [[-6], [3], [0]],
  firstRanked: [2, 1, 0],
  changes: [
    [0, 2],
    [0, 1],
    [0, 2],
  ],
  columns: ["standardized", "original units"],
  units: [2, 1, 4],
  limits: [-6, 4],
};
const texts = (stop) => rowsAt(node, stop).map((row) => [row.j, ...cellsOf(node, row)].join(" | "));

test("survivors come first, with or without their values, and then the zeros", () => {
  assert.deepEqual(texts(1), ["0 | 3 | 1.5", "2 | not 0 | not 0", "1 | 0 | 0"]);
  assert.deepEqual(texts(2), ["2 | 0 | 0", "1 | 0 | 0", "0 | 0 | 0"]);
});

test("only a slope of zero has no bar", () => {
  assert.deepEqual([zeroShare(node), barShare(node, -6), barShare(node, 0)], [0.6, -0.6, 0]);
  assert.ok(barShare(node, 1e-9) > 0.001);
});
