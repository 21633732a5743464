import assert from "node:assert/strict";
import { test } from "node:test";
import { differ, Glide } from "../../explorer/web/chart/glide.js";

const dots = (ys, more) => ({
  mark: { kind: "dots", color: "--free", y: { frames: [] }, ...more },
  points: ys.map((y) => ({ x: 0, y, to: y })),
});

function heights(before, after, times) {
  const glide = new Glide(before).aim(after);
  return times.map((now) => {
    glide.advance(now);
    return glide.place(after).flatMap(({ points }) => points.map(({ y }) => y));
  });
}

test("the first frame has moved, and a quarter of a second later it has arrived", () => {
  const [[first], [middle], [last]] = heights([dots([0])], [dots([100], { color: "--penalized" })], [1000, 1100, 1250]);
  assert.ok(5 < first && first < middle && middle < 100);
  assert.equal(last, 100);
});

test("marks keep their colour, and points their predictor, when the order changes", () => {
  const [free, penalized] = [dots([1]), dots([9], { color: "--penalized" })];
  assert.equal(differ([free, penalized], [penalized, free]), false);
  assert.equal(differ([dots([1, 9], { predictors: [0, 1] })], [dots([9, 1], { predictors: [1, 0] })]), false);
  assert.equal(differ([dots([1, 9])], [dots([9, 1])]), true);
});

test("points that cannot be told apart are in place at once", () => {
  assert.deepEqual(heights([dots([0, 0, 0])], [dots([5, 7])], [0]), [[5, 7]]);
});

test("a band glides from one with other stops", () => {
  const band = (xs, top) => ({
    mark: { kind: "line", fill: 0.1, x: [], y: [] },
    points: [...xs.map((x) => ({ x, y: top })), ...[...xs].reverse().map((x) => ({ x, y: 0 }))],
  });
  const after = [band([0, 5, 10], 20)];
  const [{ points }] = new Glide([band([0, 10], 8)]).aim(after).place(after);
  assert.deepEqual(
    points.map(({ y }) => y),
    [8, 8, 8, 0, 0, 0],
  );
});
