import assert from "node:assert/strict";
import { test } from "node:test";
import { equalize, nearest, roundedValue, scalesOf } from "../../explorer/web/chart/scales.js";

/** The plot area is 400 by 200 pixels, with its top left corner at (50, 10). */
const layout = (axes) => ({
  width: 470,
  height: 250,
  margin: { l: 50, r: 20, t: 10, b: 40 },
  xaxis: { range: [0, 8] },
  yaxis: { range: [-1, 1] },
  ...axes,
});

test("a range spans the plot area, and y grows upwards", () => {
  const { x, y } = scalesOf(layout());
  assert.deepEqual([0, 2, 8].map(x.toPixel), [50, 150, 450]);
  assert.deepEqual([-1, 0, 1].map(y.toPixel), [210, 110, 10]);
  assert.deepEqual([y.min, y.max, y.unitsPerPixel], [10, 210, 0.01]);
});

test("toValue undoes toPixel, outside the range too", () => {
  for (const axis of Object.values(scalesOf(layout()))) {
    for (const value of [-3, 0.25, 100]) assert.equal(axis.toValue(axis.toPixel(value)), value);
  }
});

test("axes with domains share the height", () => {
  const { y, y2 } = scalesOf(
    layout({ yaxis: { range: [0, 1], domain: [0, 0.25] }, yaxis2: { range: [0, 10], domain: [0.5, 1] } }),
  );
  assert.deepEqual([0, 1].map(y.toPixel), [210, 160]);
  assert.deepEqual([0, 10].map(y2.toPixel), [110, 10]);
});

test("equalize widens the finer axis about its middle, and leaves the other", () => {
  const [wide, tall] = [layout(), layout({ yaxis: { range: [0, 20] } })];
  for (const each of [wide, tall]) equalize(each);
  assert.deepEqual([...wide.xaxis.range, ...wide.yaxis.range], [0, 8, -2, 2]);
  assert.deepEqual([...tall.xaxis.range, ...tall.yaxis.range], [-16, 24, 0, 20]);
});

test("a dragged value has only the digits that a pixel can tell apart", () => {
  const at = (range, pixel) => roundedValue(scalesOf(layout({ xaxis: { range } })).x, pixel);
  assert.equal(at([0, 8], 111.7), 1.23);
  assert.equal(at([0, 80_000], 111.7), 12_300);
  assert.equal(at([-8e-9, 0], 111.7), -6.77e-9);
});

test("nearest picks the closest value, the higher of two, and an end for what lies beyond", () => {
  const values = Float64Array.of(0, 1, 10);
  const targets = [-5, 0, 0.49, 0.5, 1, 5.4, 5.6, 10, Infinity];
  assert.deepEqual(
    targets.map((target) => nearest(values, target)),
    [0, 0, 0, 1, 1, 1, 2, 2, 2],
  );
  assert.equal(nearest([3], 99), 0);
});
