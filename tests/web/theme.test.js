import assert from "node:assert/strict";
import { test } from "node:test";
import { dashes, theme, themed } from "../../explorer/web/theme.js";

Object.assign(theme, { zoom: 2, weight: 3, color: (name) => `resolved ${name}` });

test("a colour variable is resolved, but not text that looks like one", () => {
  assert.deepEqual(themed([{ name: "--ink", gridcolor: "--ink", line: { color: "red" } }]), [
    { name: "--ink", gridcolor: "resolved --ink", line: { color: "red" } },
  ]);
});

test("sizes follow the type, line widths the weight, and data neither", () => {
  const figure = { font: { size: 12.3 }, margin: { l: 50 }, line: { width: 1.5 }, range: [0, 4], x0: 7, title: null };
  const before = structuredClone(figure);
  assert.deepEqual(themed(figure), { ...figure, font: { size: 25 }, margin: { l: 100 }, line: { width: 4.5 } });
  assert.deepEqual(figure, before);
});

test("arrays of data are not copied", () => {
  const x = Float64Array.of(1, 2);
  assert.equal(themed({ x }).x, x);
});

test("a trace and a mark have the same dashes", () => {
  assert.deepEqual([dashes("dash"), themed({ dash: "dash" })], [[18, 12], { dash: "18px,12px" }]);
  assert.deepEqual([dashes("solid"), themed({ dash: "solid" })], [[], { dash: "solid" }]);
});
