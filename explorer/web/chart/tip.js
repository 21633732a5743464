// The box of values beside the pointer, or beside a tap.

import { clamp, make } from "../dom.js";
import { drawShapes } from "./marks.js";
import { readingAt } from "./readings.js";

const AWAY = 14; // pixels from the pointer

let open; // only one at a time

// What a tap has opened has no pointer that could leave.
addEventListener("pointerdown", () => open?.hide(), true);
addEventListener("keydown", ({ key }) => key === "Escape" && open?.hide());

export class Tip {
  constructor(chart) {
    this.chart = chart;
    this.element = make("div.tip", { role: "tooltip", hidden: true });
  }

  show(place, reach) {
    if (open !== this) open?.hide();
    open = Object.assign(this, { place, reach });
    this.chart.paint();
  }

  hide() {
    if (!this.place) return;
    open = this.place = undefined;
    this.chart.paint();
  }

  /** Called with each painting of the chart, so that the values are those of its present λ and model. */
  draw(pen) {
    const { chart, element, place } = this;
    const reading = place && !chart.glide && readingAt(chart, place, this.reach);
    if (element.hidden !== !reading) element.hidden = !reading;
    if (!reading) return;
    const { title, rows, spots, rule } = reading;
    const line = { mark: { kind: "cursor", color: "--faint", dash: "dot" }, points: [{ x: rule }] };
    if (rule >= chart.scales.x.min && rule <= chart.scales.x.max) drawShapes(pen, chart, [line]);
    for (const spot of spots) {
      const ring = { kind: "ring", color: spot.color, width: 1.5, size: rule === undefined ? 17 : 8 };
      drawShapes(pen, chart, [{ mark: ring, points: [spot] }]);
    }
    const cells = rows.flatMap(({ name, text, color = "--muted", strong }) => [
      make(strong ? "b" : "span", { style: `color: var(${color})` }, name),
      make("span.value", {}, text),
    ]);
    element.replaceChildren(make("b.heading", {}, title), ...cells);
    const [{ width, height }, { offsetWidth, offsetHeight }] = [chart.layout, element];
    const left = place.x + AWAY + offsetWidth <= width ? place.x + AWAY : Math.max(0, place.x - AWAY - offsetWidth);
    const above = place.y - AWAY - offsetHeight;
    const top = clamp(above >= 0 ? above : place.y + AWAY, 0, height - offsetHeight);
    element.style.translate = `${Math.round(left)}px ${Math.round(top)}px`;
  }
}
