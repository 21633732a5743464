import assert from "node:assert/strict";
import { test } from "node:test";
import { conversion, thinned, ticksWithin } from "../../explorer/web/chart/ticks.js";
import { moved } from "../../explorer/web/chart/zoom.js";

const scale = { gap: 0.04, first: -2, last: 6 };
const { place, value } = conversion(scale);
const ticks = (low, high) => ticksWithin([place(low), place(high)], scale);

test("zooming keeps the place under the pointer, and stays within the axis", () => {
  assert.deepEqual(moved([0, 1], 2, 0.5), [0.25, 0.75]);
  assert.deepEqual(moved([0, 1], 4, 1), [0.75, 1]);
  assert.deepEqual(moved([0.25, 0.75], 1, 0, 1), [0, 0.5]);
  assert.deepEqual(moved([0.25, 0.75], 0.1, 0.9), [0, 1]);
});

test("a zoomed λ axis has round ticks at every depth", () => {
  assert.deepEqual(ticks(0.5, 2000).ticktext, ["1", "10", "100", "1,000"]);
  assert.deepEqual(ticks(15, 250).ticktext, ["20", "50", "100", "200"]);
  assert.deepEqual(ticks(101, 129).ticktext, ["105", "110", "115", "120", "125"]);
  assert.deepEqual(ticks(0, 2).ticktext, ["0", "0.01", "0.1", "1"]);
});

test("every tick stands at the λ that it names", () => {
  for (const length of [0.9, 0.2, 0.03, 0.002]) {
    for (let start = 0; start + length < 1; start += 0.013) {
      const { tickvals, ticktext } = ticksWithin([start, start + length], scale);
      assert.ok(tickvals.length >= 2, `${start} to ${start + length}`);
      for (const [at, text] of ticktext.entries()) {
        if (text.includes("⁻")) continue;
        assert.ok(Math.abs(text.replaceAll(",", "") - value(tickvals[at])) <= 1e-9 * value(tickvals[at]), text);
      }
    }
  }
});

test("ticks that would touch are left out", () => {
  const all = { tickvals: [0, 10, 20, 30], ticktext: [..."abcd"] };
  assert.deepEqual(
    thinned(all, Number, () => 15),
    { tickvals: [0, 20], ticktext: ["a", "c"] },
  );
});
