// From a chart's marks and curves to shapes: each a mark, and its points in pixels.

const DIMMED = 0.25;

/** The coordinates that `Moving` in chart.py describes. */
export function valuesAt(source, stop) {
  if (!source.frames) return source;
  const frame = source.frames[source.picks?.[stop] ?? stop];
  if (!source.basis) return frame;
  return source.basis.map((row) => {
    let sum = 0;
    for (let at = 0; at < row.length; at++) sum += row[at] * frame[at];
    return sum;
  });
}

/** A mark's points in pixels. A single coordinate serves all of them. */
export function pixels(chart, mark) {
  const axes = chart.axes(mark.axis);
  const [xs, ys, ends] = [mark.x, mark.y, mark.to ?? mark.y].map((source) => valuesAt(source, chart.stop));
  return Array.from({ length: xs.length && Math.max(xs.length, ys.length) }, (_, at) => ({
    x: axes.x.toPixel(xs[at % xs.length]),
    y: axes.y.toPixel(ys[at % ys.length]),
    to: axes.y.toPixel(ends[at % ends.length]),
  }));
}

export const moves = ({ kind, x, y, to, values }) => kind === "handles" || [x, y, to, values].some((of) => of?.frames);

export const isPredictor = (mark) => mark.predictor !== undefined;

/** Plotly's traces as marks, for the canvas to paint while Plotly cannot. A bundle becomes one for each path. */
function traced({ figure, about }) {
  return figure.data.flatMap(({ x, y, yaxis, line, marker, fill, opacity = 1 }, index) => {
    const style = line
      ? { kind: "line", ...line, fill: fill === "toself" && opacity / 2 }
      : { kind: "dots", ...marker };
    const mark = { ...style, x, y, axis: yaxis, alpha: opacity, traced: true, ...about[index] };
    let start = 0;
    const paths = mark.bundle?.map(([predictor, name]) => {
      const from = start;
      while (start < y.length && !Number.isNaN(y[start])) start++;
      return { ...mark, predictor, name, x: x.subarray(from, start), y: y.subarray(from, start++) };
    });
    return paths ?? mark;
  });
}

/** All that a chart shows, from the bottom up. The path of the `chosen` predictor stands out, with a dot and a name. */
export function marksOf(node, chosen) {
  const marks = [...traced(node), ...node.marks];
  const path = marks.find((mark) => mark.kind === "line" && mark.predictor === chosen);
  if (!path) return marks;
  const color = ["--ghost", "--faint", "--muted"].includes(path.color) ? "--ink" : path.color;
  const others = marks.map((mark) => {
    if (mark === path) return { ...path, color, width: 3.5, alpha: 1, chosen: true };
    if (isPredictor(mark)) return { ...mark, alpha: mark.color === "--ghost" ? 2 * DIMMED : DIMMED };
    if (!mark.predictors) return mark;
    const styled = { ...mark, alphas: Array.from(mark.predictors, (each) => (each === chosen ? 1 : 2 * DIMMED)) };
    return mark.kind === "labels" ? named(styled, path, color) : styled;
  });
  // Last among the curves, so that it is on top of them.
  const [lifted] = others.splice(marks.indexOf(path), 1);
  others.splice(marks.findLastIndex(isPredictor), 0, lifted);
  return node.positions ? [...others, dotOn(lifted, node.positions)] : others;
}

/** The labels with the path's name first, as the first ones stay where there is no room for all. */
function named(labels, { predictor, name, y }, color) {
  const first = (key, value) => [value, ...[...labels[key]].filter((_, at) => labels.predictors[at] !== predictor)];
  const own = { y: labels.side === "left" ? y[0] : y.at(-1), texts: name, colors: color, alphas: 1 };
  const lists = Object.entries({ ...own, predictors: predictor }).map(([key, value]) => [key, first(key, value)]);
  return { ...labels, ...Object.fromEntries(lists) };
}

function dotOn({ x, y, color, axis }, positions) {
  const points = Array.from(x, (each, at) => ({ x: each, y: y[at] }));
  const frames = (value) => ({ frames: Array.from(positions, (position) => [value(position)]) });
  return { kind: "dots", x: frames((at) => at), y: frames((at) => heightAt(points, at)), color, axis, size: 11 };
}

/** The height of a line that runs from left to right, or that of its nearer end. */
export function heightAt(points, x) {
  const after = points.findIndex((point) => point.x >= x);
  if (after <= 0) return points.at(after).y;
  const [from, to] = [points[after - 1], points[after]];
  return from.y + ((to.y - from.y) * (x - from.x)) / (to.x - from.x);
}

/** The plot area of a mark's axes. */
export function boxOf(chart, { axis } = {}) {
  const { x, y } = chart.axes(axis);
  return { left: x.min, right: x.max, top: y.min, bottom: y.max };
}

export const isWithin = ({ x, y }, { left, right, top, bottom }, room = 0) =>
  left - room <= x && x <= right + room && top - room <= y && y <= bottom + room;
