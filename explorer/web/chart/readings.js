// What a chart shows at a place: the true values of the point or the curves there.

import { number } from "../numbers.js";
import { theme } from "../theme.js";
import { nearest, roundedValue } from "./scales.js";
import { boxOf, heightAt, isPredictor, isWithin, valuesAt } from "./shapes.js";
import { conversion } from "./ticks.js";

const MOST_CURVES = 12;
const ROW = 20; // pixels, at most, for each curve in the box of values

/** One point's value as text. One that was sent only as finely as it is drawn is rounded to match. */
export function written(source, stop, at, digits = 4, scale = null) {
  const values = valuesAt(source, stop);
  const value = scale ? conversion(scale).value(values[at % values.length]) : values[at % values.length];
  if (!source.error) return number(value, digits);
  const power = Math.ceil(Math.log10(2 * source.error));
  return `≈ ${number(Number(`${Math.round(value / 10 ** power)}e${power}`), 12)}`;
}

/** One point of a mark: its name, its coordinates, and the mark's own readings. */
function ofPoint({ node, stop }, { mark, points }, at) {
  const { axisTitles, lambdaScale } = node;
  // A row of the table keeps its digits. An area has the same readings all over, and no coordinates.
  const digits = (name, source) => (name === "λ" ? 6 : mark.names && !lambdaScale && !source.frames ? 8 : 4);
  const isArea = mark.kind === "bars" || mark.fill;
  const across = lambdaScale ? ["λ", mark.x, lambdaScale] : [axisTitles.x || "x", mark.x];
  const coordinates = isArea ? [] : [across, [axisTitles[mark.axis ?? "y"] || "value", mark.y]];
  const rows = [
    ...coordinates.map(([name, source, scale]) => ({
      name,
      text: written(source, stop, at, digits(name, source), scale),
    })),
    ...(mark.readings ?? []).map(([name, source]) => ({ name, text: written(source, stop, at, name === "λ" ? 6 : 4) })),
  ];
  const spots = isArea ? [] : [{ ...points[at], color: mark.colors?.[at] ?? mark.color }];
  return { title: mark.names?.[at] ?? mark.name, rows, spots };
}

/** A straight line has a value anywhere, and not only at its ends. */
function ofStraightLine(chart, { mark }, place) {
  const [{ x, y }, [xs, ys]] = [chart.axes(mark.axis), [mark.x, mark.y].map((each) => valuesAt(each, chart.stop))];
  const across = roundedValue(x, place.x);
  const up = ys[0] + ((ys.at(-1) - ys[0]) * (across - xs[0])) / (xs[1] - xs[0]);
  const point = { x: x.toPixel(across), y: y.toPixel(up) };
  return ofPoint(chart, { mark: { ...mark, x: [across], y: [up] }, points: [point] }, 0);
}

function distanceToSegment({ x, y }, from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const share = Math.min(1, Math.max(0, ((x - from.x) * dx + (y - from.y) * dy) / (dx * dx + dy * dy) || 0));
  return Math.hypot(from.x + share * dx - x, from.y + share * dy - y);
}

const distanceTo = {
  dots: (place, points, at) => Math.hypot(points[at].x - place.x, points[at].y - place.y),
  line: (place, points, at) => distanceToSegment(place, points[at], points[at + 1] ?? points[at]),
  bars({ x, y }, points, at, box) {
    const over = Math.abs(points[at].x - x) < (box.right - box.left) / 10;
    return over && (y - points[at].y) * (y - points[at].to) <= 0 ? 0 : Infinity;
  },
};

/** The nearest point or segment in reach among shapes of one kind. Of two as near, the upper one. */
function closest(chart, shapes, kind, place, reach) {
  let found;
  for (const shape of shapes.filter(({ mark }) => mark.kind === kind)) {
    const box = boxOf(chart, shape.mark);
    if (!isWithin(place, box, 6)) continue;
    for (const at of shape.points.keys()) {
      const distance = distanceTo[kind](place, shape.points, at, box);
      if (distance <= (found?.distance ?? reach)) found = { shape, at, distance };
    }
  }
  return found;
}

/** The predictor whose path is in reach. The paths of the bundle yield to those that are drawn on top. */
export function predictorAt(chart, place, reach) {
  const paths = chart.shapes().filter(({ mark }) => isPredictor(mark));
  const onTop = paths.filter(({ mark }) => !mark.bundle || mark.chosen);
  const found = closest(chart, onTop, "line", place, reach) ?? closest(chart, paths, "line", place, reach);
  return found?.shape.mark.predictor;
}

/** The curves of a chart against λ, at the λ nearest a place. */
function ofLambda(chart, curves, place, reach) {
  const { node, scales, stops } = chart;
  const predictor = predictorAt(chart, place, reach);
  const away = ({ points }) => Math.abs(heightAt(points, place.x) - place.y) || 0;
  const inFull = curves.filter(({ mark }) => !mark.bundle || mark.chosen).sort((a, b) => away(a) - away(b));
  const first = curves.find(({ mark }) => isPredictor(mark) && mark.predictor === predictor) ?? inFull[0];
  if (!first) return;
  // A path of the bundle has only some of the stops.
  const xs = valuesAt(first.mark.x, chart.stop);
  const x = xs[nearest(xs, scales.x.toValue(place.x))];
  const yields = ({ strong, text }) => !strong && text === "0";
  const rows = [...new Set([first, ...inFull.filter(({ mark }) => mark.chosen), ...inFull])]
    .flatMap(({ mark, points }) => {
      const at = valuesAt(mark.x, chart.stop).indexOf(x);
      if (!Number.isFinite(points[at]?.y)) return [];
      const text = written(mark.y, chart.stop, at);
      const spot = { ...points[at], color: mark.color === "--ghost" ? "--muted" : mark.color };
      const strong = mark.chosen || (isPredictor(mark) && mark.predictor === predictor);
      return { name: mark.name, text, color: spot.color, spot, strong, seen: isWithin(spot, boxOf(chart, mark)) };
    })
    .sort((a, b) => yields(a) - yields(b))
    .slice(0, Math.min(MOST_CURVES, Math.max(4, chart.layout.height / (ROW * theme.zoom) - 1)))
    .sort((a, b) => a.spot.y - b.spot.y);
  const lam = stops?.[node.positions?.indexOf(x)] ?? conversion(node.lambdaScale).value(x);
  const spots = rows.filter(({ seen }) => seen).map(({ spot }) => spot);
  return { title: `λ = ${number(lam, 6)}`, rows, spots, rule: scales.x.toPixel(x) };
}

/** A `title`, `rows` of names and values, the `spots` that they belong to, and on a chart against λ a `rule`. */
export function readingAt(chart, place, reach) {
  const named = chart.shapes().filter(({ mark, points }) => (mark.name || mark.names) && points.length);
  const point = closest(chart, named, "dots", place, reach) ?? closest(chart, named, "bars", place, 0);
  if (point) return ofPoint(chart, point.shape, point.at);
  const { height, margin } = chart.layout;
  if (!isWithin(place, { ...boxOf(chart), top: margin.t, bottom: height - margin.b })) return;
  const lines = named.filter(({ mark }) => mark.kind === "line");
  if (chart.node.lambdaScale) return ofLambda(chart, lines, place, reach / 2);
  const { shape, at } = closest(chart, lines, "line", place, reach) ?? {};
  if (!shape) return;
  const { points } = shape;
  if (points.length === 2 && points[0].x !== points[1].x) return ofStraightLine(chart, shape, place);
  const next = Math.min(at + 1, points.length - 1);
  return ofPoint(chart, shape, distanceTo.dots(place, points, next) < distanceTo.dots(place, points, at) ? next : at);
}
