// Pointer work on a chart: dragging λ's cursor, dragging a handle, and adding or removing a point.

import { make } from "./dom.js";
import { live, nearest } from "./live.js";
import { pixels } from "./marks.js";

const REACH = { touch: 24, mouse: 13 }; // pixels
const WOBBLE = 4; // a press that moves less than this is a click

/** The value under a pixel, with no more digits than a pixel can tell apart. */
function roundedValue(axis, pixel) {
  const power = Math.floor(Math.log10(2 * axis.unitsPerPixel));
  return Number(`${Math.round(axis.toValue(pixel) / 10 ** power)}e${power}`);
}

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
    frame.ondblclick = () => this.remove();
    this.remover.onkeydown = ({ key }) => ["Delete", "Backspace"].includes(key) && this.remove();
    // A finger on a handle drags it. Anywhere else it scrolls the page.
    frame.addEventListener("touchstart", (event) => this.held && event.preventDefault(), { passive: false });
  }

  update() {
    const { node, frame } = this.chart;
    this.handles = live.send ? node.marks.filter(({ kind }) => kind === "handles") : [];
    frame.classList.toggle("handled", this.handles.length > 0);
    frame.classList.toggle("scrubs", Boolean(node.positions));
    if (this.chosen && !this.held) this.choose(null);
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
    this.held = this.handleAt(this.start, event.pointerType);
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

  release({ type }) {
    const { chart, held, start, moved } = this;
    this.start = this.held = null;
    live.holding = false;
    const clicked = start && !moved && type === "pointerup";
    if (chart.node.positions && start) {
      if (clicked) this.scrub(start);
      live.settle();
    } else if (held && moved) this.report(held, held.pointer, false);
    else if (clicked && chart.node.editable && live.send) {
      if (!held && !this.chosen && this.inside(start)) this.report({ message: "point", id: null }, start, false);
      this.choose(held);
    }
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
    live.send({ type: message, id, ...at, held, gesture: this.gesture, frame: [...x.range, ...y.range] });
  }

  choose(handle) {
    this.chosen = handle;
    this.remover.hidden = !handle;
    if (handle) this.remover.focus({ preventScroll: true });
    this.chart.paint();
  }

  remove() {
    if (this.chosen) live.send({ type: "delete_row", row: this.chosen.id });
    this.choose(null);
  }
}
