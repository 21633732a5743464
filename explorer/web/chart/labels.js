// Places a chart's labels so that none covers another or leaves the chart, and paints them and the axes' titles.

import { clamp } from "../dom.js";
import { highlighted } from "../highlight.js";
import { number } from "../numbers.js";
import { theme } from "../theme.js";
import { gutterOf } from "./layout.js";
import { boxOf, heightAt, isWithin, valuesAt } from "./shapes.js";
import { fitted, font, labelFont, widthOf } from "./text.js";

const SIDES = { left: [-7, 0], right: [7, 0], over: [9, -13], under: [9, 14], atop: [0, -10] };
const LINE = 13; // pixels

/** Moves ascending label positions at least `gap` apart, and keeps them between `top` and `bottom`. */
export function spread(ys, gap, top, bottom) {
  // Push overlapping labels down, push them up, and take the middle of the two.
  const [down, up, last] = [[...ys], [...ys], ys.length - 1];
  for (let at = 1; at <= last; at++) {
    down[at] = Math.max(down[at], down[at - 1] + gap);
    up[last - at] = Math.min(up[last - at], up[last - at + 1] - gap);
  }
  return ys.map((_, at) => clamp((down[at] + up[at]) / 2, top + at * gap, bottom - (last - at) * gap));
}

/** The height nearest a label's own at which it covers none of the others, if there is one. */
export function freeHeight(label, others, gap) {
  const { left, width, y, least, most } = label;
  const rivals = others.filter((other) => other.left < left + width + 3 && left < other.left + other.width + 3);
  return [y, ...rivals.flatMap((other) => [other.y - gap, other.y + gap])]
    .filter((each) => least - 0.01 <= each && each <= most + 0.01)
    .filter((each) => rivals.every((other) => Math.abs(other.y - each) > gap - 0.01))
    .sort((a, b) => Math.abs(a - y) - Math.abs(b - y))[0];
}

/** In a zoomed chart, a label in the margin stands where its line leaves the chart. */
function atEdge(point, color, edge, end, shapes) {
  const endsThere = ({ mark, points }) => mark.kind === "line" && Math.abs(points.at(end)?.y - point.y) < 1e-3;
  const lines = shapes.filter(endsThere);
  const line = lines.find(({ mark }) => mark.color === color) ?? lines[0];
  return { x: edge, y: line ? heightAt(line.points, edge) : point.y };
}

/** A mark's labels where they would like to be. */
function wishes(chart, { mark, points }, shapes) {
  const [box, gutter] = [boxOf(chart, mark), gutterOf(mark, chart.node.figure.layout.xaxis.range)];
  const [dx, dy] = (mark.leaders ? [-16, 0] : SIDES[mark.side]).map((length) => length * theme.zoom);
  const [least, most] = [box.top + (LINE * theme.zoom) / 2, box.bottom - (LINE * theme.zoom) / 2];
  const numbers = mark.values && valuesAt(mark.values, chart.stop);
  const [edge, end] = gutter === "l" ? [box.left, 0] : [box.right, -1];
  // A key or a note in a corner belongs to no point, and stays in its corner.
  const { xaxis, yaxis } = chart.node.figure.layout;
  const inCorner = (at) => xaxis.range.includes(mark.x[0]) && yaxis.range.includes(mark.y[at]);
  return points.flatMap((place, at) => {
    const color = mark.colors[at];
    const point = gutter && chart.zoom.windows.x ? atEdge(place, color, edge, end, shapes) : place;
    const x = clamp(point.x, box.left, box.right);
    const inSight = !chart.zoom.active || inCorner(at) || isWithin(gutter ? { x, y: point.y } : point, box, 1);
    if (!inSight || Number.isNaN(x + point.y)) return [];
    const room = { l: x + dx, r: chart.layout.width - x - dx }[gutter] ?? chart.layout.width;
    const digits = numbers ? number(numbers[at]) : "";
    const text = fitted(mark.texts[at], room - widthOf(digits, labelFont()), labelFont()) + digits;
    const width = widthOf(text, labelFont());
    const left = clamp(x + dx - (width * (1 - Math.sign(dx))) / 2, 0, chart.layout.width - width);
    const column = [gutter ?? Math.round(x), mark.side, mark.axis ?? "y"].join();
    const more = { predictor: mark.predictors?.[at], alpha: mark.alphas?.[at], leader: mark.leaders && point };
    return { text, color, left, width, y: clamp(point.y + dy, least, most), least, most, column, ...more };
  });
}

/** Labels in one column move apart together. Any other gives way to those before it, or is left out. */
export function placeLabels(chart, shapes) {
  const all = shapes.filter(({ mark }) => mark.kind === "labels").flatMap((shape) => wishes(chart, shape, shapes));
  const [gap, placed] = [LINE * theme.zoom, []];
  for (const column of new Set(all.map((label) => label.column))) {
    const wanted = all.filter((label) => label.column === column);
    const [{ least, most }] = wanted;
    const labels = wanted.slice(0, 1 + (most - least) / gap).sort((a, b) => a.y - b.y);
    const heights = labels.map(({ y }) => y);
    for (const [at, wish] of spread(heights, gap, least, most).entries()) {
      const y = freeHeight({ ...labels[at], y: wish }, placed, gap);
      if (y !== undefined) placed.push({ ...labels[at], y });
    }
  }
  return placed;
}

export const labelAt = (labels, { x, y }) =>
  labels.find(
    ({ left, width, y: middle }) => left <= x && x <= left + width && 2 * Math.abs(y - middle) <= LINE * theme.zoom,
  );

export function drawLabels(pen, labels) {
  pen.save();
  Object.assign(pen, { font: labelFont(), textBaseline: "middle", lineJoin: "round" });
  for (const { text, color, left, width, y, leader, alpha = 1 } of labels) {
    const [fillStyle, strokeStyle] = [color, "--paper"].map(theme.color);
    Object.assign(pen, { fillStyle, strokeStyle, lineWidth: 3, globalAlpha: alpha });
    pen.strokeText(text, left, y);
    pen.fillText(text, left, y);
    if (!leader) continue;
    Object.assign(pen, { lineWidth: 0.6, strokeStyle: fillStyle });
    pen.beginPath();
    pen.moveTo(left + width + 2, y);
    pen.lineTo(leader.x, leader.y);
    pen.stroke();
  }
  pen.restore();
}

/** A title may be as long as the chart's side, unless it shares that side. It gets smaller before it is cut. */
export function drawAxisTitles(pen, { layout, node, scales }) {
  for (const [name, title] of Object.entries(node.axisTitles).filter(([, text]) => text)) {
    const { min, max } = scales[name];
    const side = name === "x" ? layout.width : layout.height;
    const room = name !== "x" && layout.yaxis2 ? max - min + 8 * theme.zoom : side - 4;
    pen.save();
    const chosen = node.axisPredictors?.[name] === highlighted();
    const [large, small] = [14, 12].map((size) => font(size, chosen ? 700 : 400));
    pen.font = widthOf(title, large) <= room ? large : small;
    const text = fitted(title, room, pen.font);
    const half = widthOf(text, pen.font) / 2;
    const middle = clamp((min + max) / 2, half, side - half);
    Object.assign(pen, {
      fillStyle: theme.color(chosen ? "--ink" : "--muted"),
      textAlign: "center",
      textBaseline: "middle",
    });
    if (name === "x") pen.translate(middle, layout.height - 11 * theme.zoom);
    else pen.transform(0, -1, 1, 0, 8 * theme.zoom, middle);
    pen.fillText(text, 0, 0);
    pen.restore();
  }
}
