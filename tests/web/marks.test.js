import assert from "node:assert/strict";
import { test } from "node:test";
import { moves, pixels } from "../../explorer/web/chart/shapes.js";
import "./window.js";

const { freeHeight, spread } = await import("../../explorer/web/chart/labels.js");

const chart = {
  stop: 1,
  axes: (name) => ({ x: { toPixel: (x) => 10 * x }, y: { toPixel: (y) => (name === "y2" ? 100 : 0) - y } }),
};

test("a mark's points are those of the current stop, on its own axis", () => {
  const mark = {
    axis: "y2",
    x: [1, 2],
    y: {
      frames: [
        [0, 0],
        [3, 4],
      ],
    },
    to: [5],
  };
  assert.deepEqual(pixels(chart, mark), [
    { x: 10, y: 97, to: 95 },
    { x: 20, y: 96, to: 95 },
  ]);
});

test("a single x serves every y, and no x gives no points", () => {
  assert.deepEqual(
    pixels(chart, { x: [1], y: [3, 4] }).map(({ x }) => x),
    [10, 10],
  );
  assert.deepEqual(pixels(chart, { x: [], y: [3] }), []);
});

test("a mark moves if it is a handle, or if any of its coordinates or values follow λ", () => {
  const still = { kind: "line", x: [1], y: [1] };
  assert.equal(moves(still), false);
  assert.equal(moves({ ...still, kind: "handles" }), true);
  for (const name of ["x", "y", "to", "values"]) assert.equal(moves({ ...still, [name]: { frames: [[1]] } }), true);
});

test("labels that have room stay where they are", () => {
  assert.deepEqual(spread([20, 30, 75], 10, 0, 100), [20, 30, 75]);
  assert.deepEqual(spread([], 10, 0, 100), []);
});

test("labels that overlap move apart about their middle, and leave the others", () => {
  assert.deepEqual(spread([5, 50, 50, 50], 10, 0, 100), [5, 40, 50, 60]);
});

test("labels at an edge move inwards", () => {
  assert.deepEqual(spread([0, 0, 0, 100, 100], 10, 0, 100), [0, 10, 20, 90, 100]);
});

test("no four labels overlap or leave the chart", () => {
  const places = [0, 4, 11, 19, 20, 33, 40];
  const longer = (lists) => lists.flatMap((ys) => places.filter((y) => y >= ys.at(-1)).map((y) => [...ys, y]));
  for (const wanted of longer(longer(longer(places.map((y) => [y]))))) {
    const ys = spread(wanted, 10, 0, 40);
    assert.ok(ys[0] >= 0 && ys[3] <= 40 && ys.slice(1).every((y, at) => y - ys[at] >= 10), `${wanted} gave ${ys}`);
  }
});

test("a label gives way only to those beside it, and has no place if there is no room", () => {
  const label = { left: 0, width: 40, y: 50, least: 0, most: 100 };
  assert.equal(freeHeight(label, [{ left: 60, width: 40, y: 50 }], 10), 50);
  assert.equal(freeHeight(label, [{ left: 30, width: 40, y: 53 }], 10), 43);
  assert.equal(freeHeight({ ...label, least: 45, most: 55 }, [label], 10), undefined);
});
