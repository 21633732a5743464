// The rows of the bars at a stop, from the node that charts/bars.py describes.

import { number } from "../numbers.js";

/** Every predictor in order: those with a value, other survivors (whose `value` is null), and then the zeros. */
export function rowsAt({ ranked, values, firstRanked, changes }, stop) {
  const listed = Array.from(ranked[stop], (j, at) => ({ j, value: values[stop][at] })).filter(({ value }) => value);
  const known = new Set(listed.map(({ j }) => j));
  const [others, zeros] = [[], []];
  for (const j of firstRanked) {
    if (known.has(j)) continue;
    if (changes[j].filter((at) => at <= stop).length % 2) others.push({ j, value: null });
    else zeros.push({ j, value: 0 });
  }
  return [...listed, ...others, ...zeros];
}

/** A row's text under each of the node's columns. */
export const cellsOf = ({ columns, units }, { j, value }) =>
  columns.map((_, column) => (value === null ? "not 0" : number(column ? value / units[j] : value)));

/** Where zero is, and a bar's signed length, as shares of the width. Any bar that is not zero can be seen. */
export const zeroShare = ({ limits: [low, high] }) => -low / (high - low);
export const barShare = ({ limits: [low, high] }, value) =>
  Math.sign(value) * Math.max(Math.abs(value) / (high - low), 0.005);
