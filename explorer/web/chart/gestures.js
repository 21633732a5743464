// Pointer work on a chart: pointing, dragging λ's cursor or a handle, choosing a predictor, and editing points.

import { clamp, DOUBLE_CLICK, make } from "../dom.js";
import { toggleHighlight } from "../highlight.js";
import { live, subjectOf } from "../live.js";
import { labelAt } from "./labels.js";
import { predictorAt } from "./readings.js";
import { nearest, roundedValue } from "./scales.js";
import { boxOf, isWithin, pixels } from "./shapes.js";
import { ZoomGestures } from "./zoom-gestures.js";

const REACH = { touch: 24, mouse: 13 }; // pixels
const WOBBLE = 4; // a press that moves less than this is a click

export class Gestures {
  constructor(chart) {
    this.chart = chart;
    const { frame, caption, tip } = chart;
    this.remover = make(
      "button.action",
      { type: "button", hidden: true, onclick: () => this.remove() },
      "Remove point",
    );
    caption.passing.prepend(this.remover);
    this.zooming = new ZoomGestures(
      chart,
      (event) => this.locate(event),
      () => this.interrupt(),
    );
    frame.onpointerleave = ({ pointerType }) => pointerType === "touch" || tip.hide();
    frame.onpointerdown = (event) => this.press(event);
    frame.onpointermove = (event) => this.move(event);
    frame.onpointerup = frame.onpointercancel = (event) => this.release(event);
    frame.onclick = (event) => this.click(event);
    this.remover.addEventListener("keydown", ({ key }) => ["Delete", "Backspace"].includes(key) && this.remove());
    // A finger on a handle drags it. Anywhere else it scrolls the page.
    frame.addEventListener("touchstart", (event) => this.held && event.preventDefault(), { passive: false });
  }

  update() {
    const { node, frame } = this.chart;
    this.handles = live.send ? node.marks.filter(({ kind }) => kind === "handles") : [];
    frame.classList.toggle("handled", this.handles.length > 0);
    frame.classList.toggle("scrubs", Boolean(node.positions));
    const [before, now] = [this.shown, subjectOf(frame)];
    this.shown = now;
    const stays = before?.table === now?.table && this.handles.some(({ ids }) => ids.includes(this.chosen?.id));
    if (this.chosen && !stays) this.choose(null);
  }

  locate({ clientX, clientY }) {
    const { left, top } = this.chart.frame.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  handleAt(place, pointerType) {
    let [found, reach] = [null, REACH[pointerType] ?? REACH.mouse];
    for (const mark of this.handles) {
      for (const [at, point] of pixels(this.chart, mark).entries()) {
        const distance = Math.hypot(point.x - place.x, point.y - place.y);
        if (distance < reach && isWithin(point, boxOf(this.chart, mark), WOBBLE))
          [found, reach] = [{ ...mark, id: mark.ids[at], origin: point }, distance];
      }
    }
    return found;
  }

  /** The predictor whose name or path is at a place. */
  predictorAt(place, pointerType) {
    const reach = (REACH[pointerType] ?? REACH.mouse) / 2;
    return labelAt(this.chart.labels, place)?.predictor ?? predictorAt(this.chart, place, reach);
  }

  press(event) {
    const { chart } = this;
    if (event.button || !event.isPrimary || !chart.axes()) return;
    this.start = this.last = this.locate(event);
    this.moved = false;
    this.lam = live.lam;
    this.subject = subjectOf(chart.frame);
    this.pressed = this.handleAt(this.start, event.pointerType);
    // A finger that lands near a data point may be about to scroll, so it drags only the point that it has tapped.
    const guarded = event.pointerType === "touch" && chart.node.editable && this.pressed?.id !== this.chosen?.id;
    this.held = guarded ? null : this.pressed;
    this.drag = this.held ? "handle" : this.dragFor(event);
    if (event.pointerType !== "touch" || this.held) document.activeElement.closest("input")?.blur();
    this.gesture = event.timeStamp;
    live.holding = Boolean(this.held);
    event.preventDefault(); // or a drag would select the text around the chart
    chart.frame.setPointerCapture(event.pointerId);
  }

  /** What a drag does that begins on no handle. On a zoomed chart against λ, the axes' numbers are for panning. */
  dragFor({ shiftKey, pointerType }) {
    const { node, zoom, scales } = this.chart;
    if (shiftKey) return "box";
    const onAxis = this.start.y > Math.max(scales.y.max, scales.y2.max) || this.start.x < scales.x.min;
    if (node.positions && !(zoom.active && onAxis)) return "scrub";
    return zoom.active ? "pan" : pointerType === "touch" ? "scroll" : "box";
  }

  move(event) {
    const place = this.locate(event);
    const { chart, held, start, drag } = this;
    if (!event.isPrimary || !chart.axes()) return;
    if (!start) return event.pointerType === "touch" || this.hover(place);
    this.moved ||= Math.hypot(place.x - start.x, place.y - start.y) > WOBBLE;
    if (!this.moved) return;
    if (held) {
      const carried = (name) => held.origin[name] + (held.only && held.only !== name ? 0 : place[name] - start[name]);
      held.pointer = { x: carried("x"), y: carried("y") };
      chart.paint();
      this.report(held, held.pointer, true);
    } else if (drag === "scrub") this.scrub(place);
    else if (drag === "pan") chart.zoom.by(1, this.last, place);
    else if (drag === "box") this.zooming.showBox(start, place);
    this.last = place;
  }

  hover(place) {
    const { frame, tip } = this.chart;
    frame.classList.toggle("grab", Boolean(this.handleAt(place)));
    frame.classList.toggle("picks", this.predictorAt(place) !== undefined);
    tip.show(place, REACH.mouse);
  }

  release(event) {
    if (!event.isPrimary) return;
    const { chart, held, start, moved } = this;
    this.start = this.held = null;
    live.holding = false;
    const lifted = start && event.type === "pointerup";
    const clicked = lifted && !moved;
    this.zooming.closeBox(start, lifted && this.last);
    if (chart.node.positions && start) {
      const predictor = clicked ? this.predictorAt(start, event.pointerType) : undefined;
      if (predictor !== undefined) toggleHighlight(predictor);
      else if (clicked && Math.abs(start.x - this.alongAxis(start)) < REACH.mouse) this.scrub(start);
      live.settle();
    } else if (held && moved) {
      this.report(held, held.pointer, false);
      held.pointer = null;
    } else if (clicked && held) this.click(event);
    if (clicked) chart.tip.show(start, REACH[event.pointerType] ?? REACH.mouse);
  }

  /** A second finger makes it a pinch, and undoes what the first one has done to λ. */
  interrupt() {
    if (this.start && this.drag === "scrub" && this.moved) live.scrub(this.lam);
    this.release({ isPrimary: true });
    this.moved = true;
  }

  /** Adds a point or chooses one. The second click of a double click does neither. */
  click({ timeStamp, clientX, clientY }) {
    const [before, place] = [this.clicked, this.locate({ clientX, clientY })];
    if (this.moved || !this.chart.node.editable || !live.send || !this.chart.axes()) return;
    this.clicked = { ...place, timeStamp };
    const near = before && Math.hypot(place.x - before.x, place.y - before.y) < REACH.touch;
    if (near && timeStamp - before.timeStamp < DOUBLE_CLICK) return;
    if (!this.pressed && !this.chosen && isWithin(place, boxOf(this.chart)))
      this.report({ message: "set_point", id: null }, place, false);
    this.choose(this.pressed);
  }

  alongAxis({ x }) {
    return clamp(x, this.chart.scales.x.min, this.chart.scales.x.max);
  }

  scrub(place) {
    const { node, stops } = this.chart;
    live.scrub(stops[nearest(node.positions, this.chart.scales.x.toValue(this.alongAxis(place)))]);
  }

  report({ message, id }, place, held) {
    const { x, y } = this.chart.axes();
    const at = { x: roundedValue(x, place.x), y: roundedValue(y, place.y) };
    const frame = [...this.chart.whole.x, ...this.chart.whole.y];
    live.send({ ...this.subject, type: message, id, ...at, held, gesture: this.gesture, frame });
  }

  choose(handle) {
    this.chosen = handle;
    this.remover.hidden = !handle;
    if (handle) this.remover.focus({ preventScroll: true });
    this.chart.paint();
  }

  remove() {
    if (this.chosen) live.send({ ...this.shown, type: "delete_rows", rows: [[this.chosen.id, 1]] });
    this.choose(null);
  }
}
