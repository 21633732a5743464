// Paints a chart's marks at its current stop. The only arithmetic is b0 + x·b.

import { clamp } from "./dom.js";
import { number } from "./numbers.js";
import { dashes, theme } from "./theme.js";

const SIDES = { left: [-7, 0], right: [7, 0], over: [9, -13], under: [9, 14], atop: [0, -10] };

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

function dot(pen, { x, y }, radius, symbol) {
  pen.beginPath();
  if (symbol === "diamond") {
    for (const [dx, dy] of [
      [1, 0],
      [0, 1],
      [-1, 0],
      [0, -1],
    ])
      pen.lineTo(x + dx * radius, y + dy * radius);
    pen.closePath();
  } else pen.arc(x, y, radius, 0, 2 * Math.PI);
}

function segments(pen, points) {
  // Many short strokes rasterize faster than one path that holds them all.
  for (const { x, y, to } of points) {
    pen.beginPath();
    pen.moveTo(x, y);
    pen.lineTo(x, to);
    pen.stroke();
  }
}

const painters = {
  /** With `each`, every so many points are a line of their own. */
  line(pen, points, { each = points.length, fill }) {
    for (let start = 0; start < points.length; start += each) {
      pen.beginPath();
      for (const { x, y } of points.slice(start, start + each)) pen.lineTo(x, y);
      pen.stroke();
    }
    pen.globalAlpha = fill ?? 0;
    if (fill) pen.fill();
  },
  stems: segments,
  ticks: (pen, points, _, box) =>
    segments(
      pen,
      points.map(({ x }) => ({ x, y: box.bottom, to: box.bottom - 7 })),
    ),
  cursor(pen, [{ x }], _, box) {
    if (x <= box.right + 1) return segments(pen, [{ x, y: box.ceiling, to: box.floor }]);
    pen.font = `${12.5 * theme.zoom}px ${theme.font}`;
    pen.fillText("your λ is off to the right", box.left + 8, box.top + 12 * theme.zoom);
  },
  bars(pen, points, _, box) {
    const width = (box.right - box.left) / 5;
    for (const { x, y, to } of points) pen.fillRect(x - width / 2, y, width, to - y);
  },
  dots(pen, points, { size, symbol, colors }) {
    pen.strokeStyle = theme.color("--paper");
    for (const [at, point] of points.entries()) {
      if (colors) pen.fillStyle = theme.color(colors[at]);
      dot(pen, point, (size * theme.zoom) / 2, symbol);
      pen.fill();
      if (size > 8) pen.stroke();
    }
  },
  /** A halo says that a point can be dragged. The one being dragged is drawn under the pointer. */
  handles(pen, points, mark, _, { held, chosen }) {
    for (const [at, point] of points.entries()) {
      const active = [held, chosen].find((each) => each?.message === mark.message && each.id === mark.ids[at]);
      if (!active && !mark.ring) continue;
      const place = active?.pointer ?? point;
      if (mark.colors) pen.fillStyle = theme.color(mark.colors[at]);
      pen.globalAlpha = active ? 0.35 : 0.12;
      dot(pen, place, (active ? 13 : 8.5) * theme.zoom);
      pen.fill();
      pen.globalAlpha = 1;
      dot(pen, place, 4.5 * theme.zoom);
      pen.fill();
    }
  },
  labels(pen, points, mark, box, _, stop) {
    const height = 13 * theme.zoom;
    const [dx, dy] = mark.leaders ? [-16, 0] : SIDES[mark.side];
    const [top, bottom] = [box.top + height / 2, box.bottom - height / 2];
    const numbers = mark.values && valuesAt(mark.values, stop);
    const labels = points
      .slice(0, 1 + (bottom - top) / height)
      .map(({ x, y }, at) => ({ at, x: clamp(x, box.left, box.right), y: clamp(y + dy * theme.zoom, top, bottom) }))
      .sort((a, b) => a.y - b.y);
    const ys = spread(
      labels.map(({ y }) => y),
      height,
      top,
      bottom,
    );
    pen.font = `600 ${12.5 * theme.zoom}px ${theme.font}`;
    Object.assign(pen, { textBaseline: "middle", lineWidth: 3, strokeStyle: theme.color("--paper") });
    for (const [rank, { at, x }] of labels.entries()) {
      const y = ys[rank];
      const text = mark.texts[at] + (numbers ? number(numbers[at]) : "");
      const { width } = pen.measureText(text);
      const left = clamp(x + dx * theme.zoom - (width * (1 - Math.sign(dx))) / 2, 0, box.edge - width);
      pen.fillStyle = theme.color(mark.colors[at]);
      pen.strokeText(text, left, y);
      pen.fillText(text, left, y);
      if (mark.leaders) {
        pen.save();
        Object.assign(pen, { lineWidth: 0.6, strokeStyle: pen.fillStyle });
        painters.line(pen, [{ x: left + width + 2, y }, points[at]], {});
        pen.restore();
      }
    }
  },
};

export function drawAxisTitles(pen, chart) {
  const { height } = chart.layout;
  for (const [name, text] of Object.entries(chart.node.axisTitles)) {
    const { min, max } = chart.scales[name];
    pen.save();
    pen.font = `${14 * theme.zoom}px ${theme.font}`;
    Object.assign(pen, { fillStyle: theme.color("--muted"), textAlign: "center", textBaseline: "middle" });
    if (name === "x") pen.translate((min + max) / 2, height - 11 * theme.zoom);
    else pen.transform(0, -1, 1, 0, 8 * theme.zoom, (min + max) / 2);
    pen.fillText(text, 0, 0, max - min + 12 * theme.zoom);
    pen.restore();
  }
}

export const moves = ({ kind, x, y, to, values }) => kind === "handles" || [x, y, to, values].some((of) => of?.frames);

export function drawMarks(pen, chart, marks) {
  for (const mark of marks) {
    const { x, y } = chart.axes(mark.axis);
    const { width, height, margin } = chart.layout;
    const box = { left: x.min, right: x.max, top: y.min, bottom: y.max };
    Object.assign(box, { ceiling: margin.t, floor: height - margin.b, edge: width });
    pen.save();
    if (["line", "stems", "bars", "dots"].includes(mark.kind)) {
      const room = mark.kind === "dots" ? 6 : 0;
      pen.beginPath();
      pen.rect(box.left - room, box.top - room, x.max - x.min + 2 * room, y.max - y.min + 2 * room);
      pen.clip();
    }
    pen.strokeStyle = pen.fillStyle = theme.color(mark.color);
    Object.assign(pen, {
      lineWidth: (mark.width ?? 1) * theme.weight,
      lineJoin: "round",
      globalAlpha: mark.alpha ?? 1,
    });
    pen.setLineDash(dashes(mark.dash));
    painters[mark.kind](pen, pixels(chart, mark), mark, box, chart.gestures, chart.stop);
    pen.restore();
  }
}
