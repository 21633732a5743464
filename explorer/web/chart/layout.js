// A chart's Plotly layout at its present size and zoom, with margins that hold its text.

import { number } from "../numbers.js";
import { theme, themed } from "../theme.js";
import { equalize, scalesOf } from "./scales.js";
import { font, labelFont, widthOf } from "./text.js";
import { evenValues, thinned, ticksWithin } from "./ticks.js";

const WIDEST_GUTTER = 0.3; // of the chart's width
const TICK_ROOM = 18; // pixels up an axis for each number
const NARROW = 440; // pixels; under this, a margin is no wider than its text needs

/** "l" or "r" if a mark's labels stand in that margin, beside the ends of curves. */
export function gutterOf({ kind, x, side }, [low, high]) {
  const share = kind === "labels" && x.length === 1 ? (x[0] - low) / (high - low) : 0.5;
  return share > 0.98 && side === "right" ? "r" : share < 0.02 && side === "left" ? "l" : undefined;
}

/** `windows` has the shares of each axis that are in sight, if it is zoomed. `whole` is the ranges without zoom. */
export function layOut(node, marks, size, windows) {
  const layout = Object.assign(themed(node.figure.layout), size);
  layout.font.family = theme.font;
  const axes = Object.entries({ x: layout.xaxis, y: layout.yaxis, y2: layout.yaxis2 }).filter(([, axis]) => axis);
  const whole = {};
  const zoomIn = () => {
    for (const [name, axis] of axes) {
      const [low, high] = axis.range;
      whole[name] = axis.range;
      if (windows[name]) axis.range = windows[name].map((share) => low + share * (high - low));
    }
  };
  // Equal axes depend on the margins, and the margins on the numbers of the zoomed axes.
  zoomIn();
  for (const [name, axis] of axes.slice(1)) {
    const { min, max } = scalesOf(layout)[name];
    axis.nticks = Math.max(2, Math.min(axis.nticks ?? 7, Math.floor((max - min) / (TICK_ROOM * theme.zoom))));
  }
  widenMargins(layout, node, marks, axes);
  if (node.equalAxes) {
    for (const [name, axis] of axes) axis.range = whole[name];
    equalize(layout);
    zoomIn();
  }
  const { xaxis, margin, width } = layout;
  const room = (text) => widthOf(text, font(12)) + 8;
  if (node.lambdaScale) {
    if (windows.x) Object.assign(xaxis, ticksWithin(xaxis.range, node.lambdaScale));
    if (windows.x && !node.axisTitles.x) xaxis.ticktext[0] = `λ = ${xaxis.ticktext[0]}`;
    Object.assign(xaxis, thinned(xaxis, scalesOf(layout).x.toPixel, room));
  } else if (!xaxis.ticktext) {
    // Plotly would slant numbers that touch, across the axis's title.
    const fitting = Math.floor((width - margin.l - margin.r) / Math.max(...tickTexts(xaxis).map(room)));
    if (fitting < xaxis.nticks) xaxis.nticks = Math.max(2, fitting);
  }
  return { layout, whole };
}

function tickTexts({ ticktext, range, nticks = 7 }) {
  return ticktext ?? evenValues(...range, nticks).map((value) => number(value, 12));
}

function widenMargins({ margin, width }, node, marks, axes) {
  const needed = { l: 8, r: 14 };
  const need = (side, texts, inFont, more) => {
    const widest = Math.max(0, ...texts.map((text) => widthOf(text, inFont)));
    needed[side] = Math.max(needed[side], widest + more * theme.zoom);
  };
  for (const [name, axis] of axes.slice(1)) {
    if (axis.visible === false || axis.showticklabels === false) continue;
    need(axis.side === "right" ? "r" : "l", tickTexts(axis), font(12), node.axisTitles[name] ? 24 : 6);
  }
  for (const mark of marks) {
    const side = gutterOf(mark, node.figure.layout.xaxis.range);
    const texts = side && mark.texts.map((text) => (mark.values ? `${text}−8.888` : text));
    if (side) need(side, texts, labelFont(), mark.leaders ? 18 : 9);
  }
  for (const side of ["l", "r"]) {
    const room = Math.min(4 * Math.ceil(needed[side] / 4), Math.round(WIDEST_GUTTER * width));
    // Charts against λ keep their usual margins, so that those above one another line up.
    margin[side] = Math.max(room, width < NARROW && !node.positions ? 0 : margin[side]);
  }
}
