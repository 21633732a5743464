// JavaScript's half of number_cases.json. test_notation.py runs the same cases in Python.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { number, typedNumber } from "../../explorer/web/numbers.js";

const cases = JSON.parse(readFileSync(new URL("../number_cases.json", import.meta.url), "utf8"));

test("writing", () => {
  for (const [value, digits, text] of cases.written) assert.equal(number(Number(value), digits), text);
});

test("reading", () => {
  for (const [value, texts] of cases.read) {
    for (const text of texts) assert.deepEqual([text, typedNumber(text)], [text, value]);
  }
});

test("refusing", () => {
  for (const [message, texts] of Object.entries(cases.refused)) {
    for (const text of texts) assert.throws(() => typedNumber(text), new RangeError(message), text);
  }
});

test("what is written reads back, unless it has a lone thousands comma", () => {
  let state = 1;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  for (let trial = 0; trial < 3000; trial++) {
    const value = (2 * random() - 1) * 10 ** Math.floor(30 * random() - 12);
    const digits = Math.ceil(12 * random());
    const text = number(value, digits);
    if (/^−?\d+,\d+$/.test(text)) assert.throws(() => typedNumber(text), /thousands or decimals/);
    else assert.ok(Math.abs(typedNumber(text) / value - 1) <= 5.001 * 10 ** -digits, `${value} as ${text}`);
  }
});
