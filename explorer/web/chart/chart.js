// One chart: Plotly draws what holds still, and a canvas above it draws what follows λ.

import { make } from "../dom.js";
import { highlighted, onHighlight } from "../highlight.js";
import { live, subjectOf } from "../live.js";
import { refreshTheme, theme, themed } from "../theme.js";
import { Caption } from "./caption.js";
import { drawSoon, same, waiting } from "./figures.js";
import { Gestures } from "./gestures.js";
import { differ, Glide } from "./glide.js";
import { drawAxisTitles, drawLabels, placeLabels } from "./labels.js";
import { layOut } from "./layout.js";
import { drawShapes } from "./marks.js";
import { savePicture } from "./picture.js";
import { scalesOf } from "./scales.js";
import { marksOf, moves, pixels } from "./shapes.js";
import { Tip } from "./tip.js";
import { Zoom } from "./zoom.js";

const CATCH_UP = 400; // ms

export class Chart {
  visible = true;
  labels = [];
  /** The pixels of the marks that hold still. */
  still = new Map();
  /** Whether the canvas shows a newer figure than Plotly does. */
  ahead = false;

  constructor() {
    this.zoom = new Zoom(this);
    this.caption = new Caption(this, () => savePicture(this));
    this.tip = new Tip(this);
    this.plot = make("div.plot");
    this.canvas = make("canvas");
    this.frame = make("div.frame", { role: "img" }, this.plot, this.canvas, this.tip.element);
    this.element = make("figure.chart", {}, this.caption.element, this.frame);
    this.gestures = new Gestures(this);
    this.observers = [
      new ResizeObserver(([{ contentRect }]) => {
        if (!contentRect.width) return; // hidden, perhaps with a figure still to draw
        this.size = { width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) };
        refreshTheme(this.element.closest(".scene") ?? this.element);
        this.refresh();
      }),
      new IntersectionObserver((entries) => {
        this.visible = entries.at(-1).isIntersecting;
        this.paint();
      }),
    ];
    for (const observer of this.observers) observer.observe(this.frame);
    onHighlight(this.element, () => this.takeMarks(true));
  }

  update(node) {
    const { view } = subjectOf(this.element) ?? {};
    const continues = Boolean(this.node) && view === this.view;
    const calm = this.visible && !live.holding && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    const inStep = this.scales && (this.ahead || !waiting.has(this));
    this.before = continues && calm && inStep ? this.shapes() : undefined;
    if (continues) this.zoom.carry(this.node, node);
    else {
      this.zoom.windows = {};
      this.tip.hide();
    }
    Object.assign(this, { node, view });
    this.element.dataset.chart = node.name;
    this.caption.update(node);
    this.frame.ariaLabel = node.description;
    this.gestures.update();
    this.takeMarks(continues && !live.holding);
  }

  takeMarks(atOnce) {
    this.marks = marksOf(this.node, highlighted());
    this.still = new Map();
    this.refresh(atOnce);
  }

  /** With `atOnce` the canvas does not wait for Plotly's axes. They hold still under a dragged handle. */
  refresh(atOnce) {
    this.caption.showButtons();
    this.paint();
    if (!this.size || this.gestures.held) return;
    const laidOut = layOut(this.node, this.marks, this.size, this.zoom.windows);
    const wanted = { ...laidOut, data: this.node.figure.data, theme: theme.key };
    if (!same(wanted, this.wanted)) {
      const sameAxes = this.element.ariaBusy === "false" && same(wanted, { ...this.wanted, data: wanted.data });
      this.wanted = wanted;
      this.ahead = sameAxes;
      clearTimeout(this.timer);
      if (sameAxes) {
        // The canvas can show all that has changed, so Plotly catches up once nothing moves.
        this.adopt();
        this.timer = setTimeout(() => drawSoon(this), CATCH_UP);
      } else {
        this.element.ariaBusy = "true";
        drawSoon(this);
      }
    }
    // Nor do the first marks wait for plotly.js, which can take seconds to arrive.
    if (waiting.has(this) && (atOnce || !this.drawn)) {
      this.adopt();
      this.ahead = true;
    }
  }

  adopt() {
    const { layout, whole } = this.wanted;
    Object.assign(this, { layout, whole, scales: scalesOf(layout), still: new Map() });
  }

  /** A copy, as Plotly writes into what it is given. */
  forPlotly() {
    return { data: themed(this.wanted.data), layout: structuredClone(this.wanted.layout) };
  }

  async drawFigure() {
    if (!this.ahead) this.adopt();
    await window.Plotly.react(this.plot, { ...this.forPlotly(), config: { staticPlot: true } });
    this.drawn = true;
    if (!waiting.has(this)) {
      this.ahead = false;
      this.element.ariaBusy = "false";
    }
    this.paint();
  }

  axes(name = "y") {
    return this.scales && { x: this.scales.x, y: this.scales[name] };
  }

  /** Every mark in pixels, at the present stop. */
  shapes() {
    return this.marks.map((mark) => {
      if (!moves(mark) && !this.still.has(mark)) this.still.set(mark, pixels(this, mark));
      return { mark, points: this.still.get(mark) ?? pixels(this, mark) };
    });
  }

  /** A new scene at the same λ glides from the old one. A new λ is shown at once. */
  show(stop, stops) {
    const { before, glide, lam } = this;
    Object.assign(this, { stop, stops, lam: live.lam, before: undefined });
    if (lam !== live.lam) this.glide = undefined;
    else if (before) {
      const after = this.shapes();
      this.glide = (differ(before, after) ? new Glide(glide?.place(before) ?? before) : glide)?.aim(after);
    }
    this.paint();
  }

  /** Whether the canvas stands in for Plotly's curves, which can neither glide nor be dimmed in time. */
  get paintsCurves() {
    return Boolean(this.ahead || this.glide || this.marks.some((mark) => mark.chosen));
  }

  /** Marks are painted once a frame at most. */
  paint() {
    // Before the frame too, or each chart's text would have the page's styles worked out again.
    if (this.paintsCurves) this.frame.classList.toggle("covered", true);
    this.request ??= requestAnimationFrame((now) => {
      this.request = undefined;
      if (this.glide?.advance(now)) this.paint();
      else this.glide = undefined;
      if (!this.visible || !this.scales || (waiting.has(this) && !this.ahead)) return;
      this.frame.classList.toggle("covered", this.paintsCurves);
      this.tip.draw(this.paintOn(this.canvas, devicePixelRatio));
    });
  }

  paintOn(canvas, scale) {
    const { width, height } = this.layout;
    if (canvas.width !== Math.round(width * scale) || canvas.height !== Math.round(height * scale)) {
      Object.assign(canvas, { width: Math.round(width * scale), height: Math.round(height * scale) });
      canvas.style.width = `${width}px`;
    }
    const { glide, paintsCurves } = this;
    const all = glide?.place(this.shapes()) ?? this.shapes();
    const shapes = all.filter(({ mark }) => paintsCurves || !mark.traced);
    // What lies beneath the first moving mark is painted once, and copied on each frame.
    const moving = glide ? 0 : shapes.findIndex(({ mark }) => moves(mark) && mark.kind !== "cursor");
    const beneath = shapes.slice(0, moving < 0 ? undefined : moving).filter(({ mark }) => !moves(mark));
    const depends = [this.still, scale, beneath.length];
    if (!this.backdrop?.depends.every((each, at) => each === depends[at])) {
      const image = make("canvas", { width: canvas.width, height: canvas.height });
      const pen = image.getContext("2d");
      pen.scale(scale, scale);
      drawAxisTitles(pen, this);
      drawShapes(pen, this, beneath);
      this.backdrop = { image, depends, marks: new Set(beneath.map(({ mark }) => mark)) };
    }
    const pen = canvas.getContext("2d");
    pen.resetTransform();
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(this.backdrop.image, 0, 0);
    pen.scale(scale, scale);
    const above = shapes.filter(({ mark }) => !this.backdrop.marks.has(mark));
    drawShapes(pen, this, above);
    this.labels = placeLabels(this, all);
    drawLabels(pen, this.labels);
    return pen;
  }

  dispose() {
    clearTimeout(this.timer);
    waiting.delete(this);
    this.caption.dispose();
    this.tip.hide();
    for (const observer of this.observers) observer.disconnect();
    window.Plotly?.purge(this.plot);
  }
}
