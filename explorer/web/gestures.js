// Pointer work on a chart: dragging λ's cursor, dragging a handle, and adding or removing a point.

import { DOUBLE_CLICK, make } from "./dom.js";
import { live, subjectOf } from "./live.js";
import { pixels } from "./marks.js";
import { nearest, roundedValue } from "./scales.js";

const REACH = { touch: 24, mouse: 13 }; // pixels
const WOBBLE = 4; // a press that moves less than this is a click

export class Gestures {
  constructor(chart) {
    this.chart = chart;
    const { frame, caption, save } = chart;
    this.remover = make(
      "button.action",
      { type: "button", hidden: true, onclick: () => this.remove() },
      "Remove point",
    );
    caption.insertBefore(this.remover, save);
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
        if (distance < reach) [found, reach] = [{ ...mark, id: mark.ids[at], origin: point }, distance];
      }
    }
    return found;
  }

  press(event) {
    if (event.button || !this.chart.axes()) return;
    this.start = this.locate(event);
    this.moved = false;
    this.subject = subjectOf(this.chart.frame);
    this.pressed = this.handleAt(this.start, event.pointerType);
    // A finger that lands near a data point may be about to scroll, so it drags only the point that it has tapped.
    const guarded = event.pointerType === "touch" && this.chart.node.editable && this.pressed?.id !== this.chosen?.id;
    this.held = guarded ? null : this.pressed;
    if (event.pointerType !== "touch" || this.held) document.activeElement.closest("input")?.blur();
    this.gesture = event.timeStamp;
    live.holding = Boolean(this.held);
    event.preventDefault(); // or Plotly would cover the page to follow the mouse itself
    this.chart.frame.setPointerCapture(event.pointerId);
  }

  move(event) {
    const place = this.locate(event);
    const { chart, held, start } = this;
    if (!start) {
      if (this.handles.length && chart.axes()) chart.frame.classList.toggle("grab", Boolean(this.handleAt(place)));
      return;
    }
    this.moved ||= Math.hypot(place.x - start.x, place.y - start.y) > WOBBLE;
    if (!this.moved) return;
    if (held) {
      const carried = (name) => held.origin[name] + (held.only && held.only !== name ? 0 : place[name] - start[name]);
      held.pointer = { x: carried("x"), y: carried("y") };
      chart.paint();
      this.report(held, held.pointer, true);
    } else if (chart.node.positions) this.scrub(place);
  }

  release(event) {
    const { chart, held, start, moved } = this;
    this.start = this.held = null;
    live.holding = false;
    const clicked = start && !moved && event.type === "pointerup";
    if (chart.node.positions && start) {
      if (clicked) this.scrub(start);
      live.settle();
    } else if (held && moved) {
      this.report(held, held.pointer, false);
      held.pointer = null;
    } else if (clicked && held) this.click(event);
  }

  /** Adds a point or chooses one. The second click of a double click does neither. */
  click({ timeStamp, clientX, clientY }) {
    const [before, place] = [this.clicked, this.locate({ clientX, clientY })];
    if (this.moved || !this.chart.node.editable || !live.send || !this.chart.axes()) return;
    this.clicked = { ...place, timeStamp };
    const near = before && Math.hypot(place.x - before.x, place.y - before.y) < REACH.touch;
    if (near && timeStamp - before.timeStamp < DOUBLE_CLICK) return;
    if (!this.pressed && !this.chosen && this.inside(place))
      this.report({ message: "set_point", id: null }, place, false);
    this.choose(this.pressed);
  }

  scrub({ x }) {
    const { node, stops } = this.chart;
    live.scrub(stops[nearest(node.positions, this.chart.scales.x.toValue(x))]);
  }

  inside(place) {
    return Object.entries(this.chart.axes()).every(([name, { min, max }]) => min <= place[name] && place[name] <= max);
  }

  report({ message, id }, place, held) {
    const { x, y } = this.chart.axes();
    const at = { x: roundedValue(x, place.x), y: roundedValue(y, place.y) };
    const frame = [...x.range, ...y.range];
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
