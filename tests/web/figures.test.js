import assert from "node:assert/strict";
import { test } from "node:test";
import "./window.js";

const { same } = await import("../../explorer/web/chart/figures.js");

const figure = (x = [1, NaN], line = { width: 2 }) => ({ data: [{ x: Float64Array.from(x), line }], title: null });

test("an equal figure is not drawn again, even with gaps in its data", () => {
  assert.equal(same(figure(), figure()), true);
});

test("any difference has a figure drawn again", () => {
  const others = [
    figure([1, 2]),
    figure([1]),
    figure([1, NaN, 3]),
    figure(undefined, { width: 2, dash: "dot" }),
    figure(undefined, null),
    undefined,
  ];
  for (const other of others) assert.deepEqual([same(figure(), other), same(other, figure())], [false, false]);
});
