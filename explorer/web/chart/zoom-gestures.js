// Zooming a chart by hand: the wheel, two fingers, and a dragged box.

import { make } from "../dom.js";

const PIXELS_PER_LINE = 16;
const SMALLEST_BOX = 12; // pixels; less than this is a click that slipped

export class ZoomGestures {
  /** `onPinch` is told when a second finger turns a touch into a pinch. */
  constructor(chart, locate, onPinch) {
    Object.assign(this, { chart, locate, onPinch });
    this.box = chart.frame.appendChild(make("div.box", { hidden: true }));
    chart.frame.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"]) {
      chart.frame.addEventListener(type, (event) => this.touch(event), { passive: false });
    }
  }

  /** The plain wheel scrolls the page, unless the chart is enlarged. A trackpad's pinch comes with Ctrl. */
  wheel(event) {
    const { scales, caption, zoom } = this.chart;
    const pinch = event.ctrlKey || event.metaKey;
    const [dx, dy] = [event.deltaX, event.deltaY].map((delta) => delta * (event.deltaMode ? PIXELS_PER_LINE : 1));
    const sideways = Math.abs(dx) > Math.abs(dy);
    const zooms = pinch || (caption.enlarged && (dy < 0 || zoom.active));
    if (!scales || !(sideways ? zoom.active : zooms)) return;
    event.preventDefault();
    const place = this.locate(event);
    if (sideways) zoom.by(1, place, { x: place.x - dx, y: place.y });
    else zoom.by(2 ** Math.max(-0.5, Math.min(0.5, -dy / (pinch ? 70 : 240))), place);
  }

  touch(event) {
    const fingers = [...event.touches].filter(({ target }) => this.chart.frame.contains(target)).map(this.locate);
    const before = this.pinch;
    this.pinch = undefined;
    if (fingers.length !== 2 || !this.chart.scales) return;
    if (event.cancelable) event.preventDefault();
    const [a, b] = fingers;
    this.pinch = { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, apart: Math.hypot(a.x - b.x, a.y - b.y) || 1 };
    // Fingers side by side stretch only across, and one above the other only upwards.
    const slope = Math.abs((a.y - b.y) / (a.x - b.x));
    const only = slope < 1 / 3 ? "x" : slope > 3 ? "y" : "";
    if (before) this.chart.zoom.by(this.pinch.apart / before.apart, before, this.pinch, only);
    else this.onPinch();
  }

  showBox(start, end) {
    const [left, top] = [Math.min(start.x, end.x), Math.min(start.y, end.y)];
    const [width, height] = [Math.abs(end.x - start.x), Math.abs(end.y - start.y)];
    this.box.style.cssText = `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
    this.box.hidden = false;
  }

  /** Without an `end`, the box is given up. */
  closeBox(start, end) {
    const shown = !this.box.hidden;
    this.box.hidden = true;
    if (shown && end && Math.hypot(end.x - start.x, end.y - start.y) > SMALLEST_BOX) this.chart.zoom.into(start, end);
  }
}
