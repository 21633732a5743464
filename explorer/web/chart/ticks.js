// Ticks for the λ axis, which Plotly knows only as places and texts.

import { number } from "../numbers.js";

/** From a place on the axis to λ and back, as `LambdaAxis` in charts/axes.py places it. */
export function conversion({ gap, first, last }) {
  const [least, decades] = [10 ** first, (last - first) / (1 - gap)];
  return {
    value: (place) => (gap && place < gap ? (least * place) / gap : 10 ** (first + decades * (place - gap))),
    place: (value) => (gap && value < least ? (gap * value) / least : gap + (Math.log10(value) - first) / decades),
    least,
  };
}

const whole = (from, to) => Array.from({ length: Math.max(0, to - from + 1) }, (_, at) => from + at);

/** At most about `count` evenly spaced round numbers. */
export function evenValues(low, high, count) {
  const power = Math.floor(Math.log10((high - low) / count));
  const times = [1, 2, 5, 10].find((each) => each * 10 ** power * count >= high - low) ?? 10;
  const step = times * 10 ** power;
  const first = Math.ceil(low / step);
  return whole(0, Math.floor(high / step) - first).map((at) => Number(((first + at) * step).toPrecision(15)));
}

/** Ticks for a part of the axis: powers of ten if it holds three, or else 1, 2 and 5 times them, or even steps. */
export function ticksWithin(range, scale) {
  const { value, place, least } = conversion(scale);
  const [low, high] = range.map((end) => Math.max(0, value(end)));
  const from = Math.max(low, least * (1 - 1e-9));
  const powers = whole(Math.floor(Math.log10(from)), Math.floor(Math.log10(high)));
  const multiples = (factors) =>
    powers
      .flatMap((power) => factors.map((factor) => Number(`${factor}e${power}`)))
      .filter((each) => from <= each && each <= high);
  const round = [[1], [1, 2, 5]].map(multiples).find(({ length }) => length >= 3);
  const values = round ? [...(low ? [] : [0]), ...round] : high > low ? evenValues(low, high, 6) : [0];
  return { tickvals: values.map(place), ticktext: values.map((each) => number(each, 10).replace(/^1×/, "")) };
}

/** Leaves out each tick whose text would touch the one before. `room` gives a text's length along the axis. */
export function thinned({ tickvals, ticktext }, toPixel, room) {
  const kept = [];
  for (const at of tickvals.keys()) {
    const before = kept.at(-1);
    const apart = Math.abs(toPixel(tickvals[at]) - toPixel(tickvals[before]));
    if (!at || apart >= (room(ticktext[at]) + room(ticktext[before])) / 2) kept.push(at);
  }
  return { tickvals: kept.map((at) => tickvals[at]), ticktext: kept.map((at) => ticktext[at]) };
}
