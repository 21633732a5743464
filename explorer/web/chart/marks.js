// Paints a chart's shapes, all but its labels.

import { dashes, theme } from "../theme.js";
import { boxOf, isWithin } from "./shapes.js";
import { font } from "./text.js";

const OVERHANG = 6; // pixels by which a dot may stand out of the plot area
// The distances of a symbol's corners from its middle, and the turn of the first one from straight up.
const CORNERS = {
  diamond: [[1, 1, 1, 1], 0],
  square: [[1.4, 1.4, 1.4, 1.4], 0.5],
  star: [[1.4, 0.55, 1.4, 0.55, 1.4, 0.55, 1.4, 0.55, 1.4, 0.55], 0],
};

function dot(pen, { x, y }, radius, symbol) {
  pen.beginPath();
  if (!CORNERS[symbol]) return pen.arc(x, y, radius, 0, 2 * Math.PI);
  const [distances, turn] = CORNERS[symbol];
  for (const [at, distance] of distances.entries()) {
    const angle = (2 * Math.PI * (at + turn)) / distances.length;
    pen.lineTo(x + radius * distance * Math.sin(angle), y - radius * distance * Math.cos(angle));
  }
  pen.closePath();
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
  line(pen, points, { each = points.length, fill, width }) {
    for (let start = 0; start < points.length; start += each) {
      pen.beginPath();
      let gap = false;
      for (const { x, y } of points.slice(start, start + each)) {
        if (gap) pen.moveTo(x, y);
        else pen.lineTo(x, y);
        gap = Number.isNaN(x + y);
      }
      if (width !== 0) pen.stroke();
    }
    if (!fill) return;
    pen.globalAlpha = fill;
    pen.fill();
  },
  stems: segments,
  ticks: (pen, points, _, box) =>
    segments(
      pen,
      points.map(({ x }) => ({ x, y: box.bottom, to: box.bottom - 7 })),
    ),
  cursor(pen, [{ x }], _, box) {
    if (box.left - 1 <= x && x <= box.right + 1) return segments(pen, [{ x, y: box.ceiling, to: box.floor }]);
    pen.font = font(12.5);
    pen.fillText(`your λ is off to the ${x < box.left ? "left" : "right"}`, box.left + 8, box.top + 12 * theme.zoom);
  },
  bars(pen, points, _, box) {
    const width = (box.right - box.left) / 5;
    for (const { x, y, to } of points) pen.fillRect(x - width / 2, y, width, to - y);
  },
  dots(pen, points, { size, symbol, colors, alphas }) {
    pen.strokeStyle = theme.color("--paper");
    for (const [at, point] of points.entries()) {
      if (colors) pen.fillStyle = theme.color(colors[at]);
      if (alphas) pen.globalAlpha = alphas[at];
      dot(pen, point, (size * theme.zoom) / 2, symbol);
      pen.fill();
      if (size > 8) pen.stroke();
    }
  },
  ring(pen, [point], { size }) {
    dot(pen, point, (size * theme.zoom) / 2);
    pen.stroke();
  },
  /** A halo says that a point can be dragged. The one being dragged is drawn under the pointer. */
  handles(pen, points, mark, box, { held, chosen }) {
    for (const [at, point] of points.entries()) {
      const active = [held, chosen].find((each) => each?.message === mark.message && each.id === mark.ids[at]);
      if (!active?.pointer && !((active || mark.ring) && isWithin(point, box, OVERHANG))) continue;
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
};

export function drawShapes(pen, chart, shapes) {
  const { height, margin } = chart.layout;
  for (const { mark, points } of shapes.filter((shape) => shape.mark.kind !== "labels")) {
    const box = { ...boxOf(chart, mark), ceiling: margin.t, floor: height - margin.b };
    pen.save();
    if (!["cursor", "handles", "ring"].includes(mark.kind)) {
      const room = mark.kind === "dots" ? OVERHANG : 0;
      pen.beginPath();
      pen.rect(box.left - room, box.top - room, box.right - box.left + 2 * room, box.bottom - box.top + 2 * room);
      pen.clip();
    }
    pen.strokeStyle = pen.fillStyle = theme.color(mark.color);
    Object.assign(pen, {
      lineWidth: (mark.width ?? 1) * theme.weight,
      lineJoin: "round",
      globalAlpha: mark.alpha ?? 1,
    });
    pen.setLineDash(dashes(mark.dash));
    painters[mark.kind](pen, points, mark, box, chart.gestures);
    pen.restore();
  }
}
