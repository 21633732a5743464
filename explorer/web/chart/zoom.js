// Which part of a chart is in sight. It is kept as shares of each axis, so it lasts when the model changes.

import { clamp } from "../dom.js";
import { conversion } from "./ticks.js";

const LEAST = 1 / 500; // of an axis

/** A window on an axis, with what is at the share `from` of it moved to the share `to`, and `factor` times as large. */
export function moved([low, high], factor, from, to = from) {
  const length = clamp((high - low) / factor, LEAST, 1);
  const start = clamp(low + from * (high - low) - to * length, 0, 1 - length);
  return [start, start + length];
}

export class Zoom {
  /** By axis, for those that are zoomed. */
  windows = {};

  constructor(chart) {
    this.chart = chart;
  }

  get active() {
    return Object.keys(this.windows).length > 0;
  }

  /** The axis across, and the upright one of the panel that is nearest a place. */
  axesAt({ y: pixel }) {
    const { y, y2 } = this.chart.scales;
    const away = ({ min, max }) => Math.abs(pixel - clamp(pixel, min, max));
    return ["x", away(y2) < away(y) ? "y2" : "y"];
  }

  share(name, { x, y }) {
    const { min, max } = this.chart.scales[name];
    return clamp(name === "x" ? (x - min) / (max - min) : (max - y) / (max - min), 0, 1);
  }

  /** `change` gives the arguments of `moved` for each of the axes. */
  apply(names, change) {
    for (const name of names) {
      const [low, high] = moved(this.windows[name] ?? [0, 1], ...change(name));
      if (high - low < 1 - 1e-9) this.windows[name] = [low, high];
      else delete this.windows[name];
    }
    this.chart.refresh();
  }

  /** Zooms about a place, and carries it to another. Zooming in can be `only` along "x" or "y". */
  by(factor, from, to = from, only = "") {
    const names = factor < 1 ? Object.keys(this.windows) : this.axesAt(from);
    const zooms = (name) => factor < 1 || name.startsWith(only) || this.chart.node.equalAxes;
    this.apply(names, (name) => [zooms(name) ? factor : 1, this.share(name, from), this.share(name, to)]);
  }

  /** For a button: about the chosen λ on a chart that has one, where only that axis zooms, or else about the middle. */
  step(factor) {
    const { node, scales, stop } = this.chart;
    if (!scales) return;
    const [x, y] = [scales.x, scales.y].map(({ min, max }) => (min + max) / 2);
    if (!node.positions || factor < 1) return this.by(factor, { x, y });
    this.apply(["x"], () => [factor, this.share("x", { x: scales.x.toPixel(node.positions[stop]) }), 0.5]);
  }

  /** To the box between two corners. A flat box zooms only along its length. */
  into(start, end) {
    const names = this.axesAt(start);
    const length = (name) => Math.abs(this.share(name, start) - this.share(name, end));
    const factor = (name) => {
      if (this.chart.node.equalAxes) return 1 / Math.max(...names.map(length));
      return length(name) < 0.03 ? 1 : 1 / length(name);
    };
    this.apply(names, (name) => {
      const middle = (this.share(name, start) + this.share(name, end)) / 2;
      return [factor(name), middle, factor(name) === 1 ? middle : 0.5];
    });
  }

  /** Keeps the same λ in sight when another model has another axis for it. */
  carry(from, to) {
    if (!this.windows.x || !from.lambdaScale || !to.lambdaScale) return;
    if (JSON.stringify(from.lambdaScale) === JSON.stringify(to.lambdaScale)) return;
    const [low, high] = to.figure.layout.xaxis.range;
    const carried = (share) => {
      const place = clamp(low + share * (high - low), 0, 1);
      const lam = conversion(from.lambdaScale).value(place);
      return place % 1 ? clamp((conversion(to.lambdaScale).place(lam) - low) / (high - low), 0, 1) : share;
    };
    const [start, end] = this.windows.x.map(carried);
    if (end - start >= LEAST / 2) this.windows.x = [start, end];
    else delete this.windows.x;
  }

  clear() {
    this.windows = {};
    this.chart.refresh();
  }
}
