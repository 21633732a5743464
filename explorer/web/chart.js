// One chart: Plotly draws what holds still, and a canvas above it draws what follows λ.

import { make, setText } from "./dom.js";
import { Gestures } from "./gestures.js";
import { live } from "./live.js";
import { drawAxisTitles, drawMarks, moves } from "./marks.js";
import { equalize, scalesOf } from "./scales.js";
import { refreshTheme, theme, themed } from "./theme.js";

const SLICE = 60; // ms of drawing between pauses
const YIELD = 120; // ms left to a dragged handle after each figure
const waiting = new Set();
let working = false;

/** Draws the waiting figures, those in sight first, with pauses for input and painting. */
async function drawWaiting() {
  if (working) return;
  working = true;
  try {
    await window.plotlyReady;
    let pause = performance.now() + SLICE;
    while (waiting.size) {
      const chart = [...waiting].find((each) => each.visible) ?? waiting.values().next().value;
      waiting.delete(chart);
      await chart.drawFigure();
      if (live.holding || performance.now() > pause) {
        await new Promise((resume) => setTimeout(resume, live.holding ? YIELD : 0));
        pause = performance.now() + SLICE;
      }
    }
  } finally {
    working = false;
  }
}

/** Deep equality of figures, whose typed arrays may hold NaN. */
export function same(a, b) {
  if (typeof a !== "object" || !a || !b) return Object.is(a, b);
  if (ArrayBuffer.isView(a)) return a.length === b.length && a.every((value, at) => Object.is(value, b[at]));
  return Object.keys(a).length === Object.keys(b).length && Object.keys(a).every((key) => same(a[key], b[key]));
}

export class Chart {
  constructor() {
    this.title = make("span.title");
    this.note = make("span.note");
    this.save = make("button.save", { type: "button", onclick: () => this.download() }, "PNG");
    this.plot = make("div.plot");
    this.canvas = make("canvas");
    this.frame = make("div.frame", { role: "img" }, this.plot, this.canvas);
    this.caption = make("figcaption", {}, this.title, this.note, this.save);
    this.element = make("figure.chart", {}, this.caption, this.frame);
    this.gestures = new Gestures(this);
    this.visible = true;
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
  }

  update(node) {
    this.node = node;
    this.element.dataset.chart = node.name;
    setText(this.title, node.title);
    this.note.title = (matchMedia("(pointer: coarse)").matches && node.touchNote) || (node.note ?? "");
    setText(this.note, this.note.title);
    this.frame.ariaLabel = node.description;
    this.save.ariaLabel = `Save as PNG: ${node.title}`;
    this.gestures.update();
    this.refresh();
  }

  /** The axes hold still under a dragged handle. */
  refresh() {
    const wanted = { figure: this.node.figure, size: this.size, theme: theme.key };
    if (this.size?.width && !this.gestures.held && !same(wanted, this.drawn)) {
      waiting.add(this);
      this.element.ariaBusy = "true";
      drawWaiting();
      if (!this.drawn) {
        // The marks need not wait for plotly.js, which can take seconds to arrive.
        this.layOut();
        this.paint();
      }
    }
  }

  layOut() {
    const { data, layout } = themed(this.node.figure);
    this.layout = Object.assign(layout, this.size);
    layout.font.family = theme.font;
    if (this.node.equalAxes) equalize(layout);
    this.scales = scalesOf(layout);
    return { data, layout };
  }

  async drawFigure() {
    this.drawn = { figure: this.node.figure, size: this.size, theme: theme.key };
    await window.Plotly.react(this.plot, { ...this.layOut(), config: { displayModeBar: false } });
    this.element.ariaBusy = "false";
    this.paint();
  }

  axes(name = "y") {
    return this.scales && { x: this.scales.x, y: this.scales[name] };
  }

  show(stop, stops) {
    Object.assign(this, { stop, stops });
    this.paint();
  }

  /** Marks are painted once a frame at most. */
  paint() {
    this.request ??= requestAnimationFrame(() => {
      this.request = undefined;
      const outdated = this.drawn && waiting.has(this);
      if (this.visible && this.scales && !outdated) this.paintOn(this.canvas, devicePixelRatio);
    });
  }

  paintOn(canvas, scale) {
    const { width, height } = this.layout;
    if (canvas.width !== Math.round(width * scale) || canvas.height !== Math.round(height * scale)) {
      Object.assign(canvas, { width: Math.round(width * scale), height: Math.round(height * scale) });
      canvas.style.width = `${width}px`;
    }
    // What lies beneath the first moving mark is painted once, and copied on each frame.
    const { marks } = this.node;
    const still = marks.some(moves) ? marks.findIndex(moves) : marks.length;
    const depends = [marks, this.layout, scale];
    if (!this.backdrop?.depends.every((each, at) => each === depends[at])) {
      const image = make("canvas", { width: canvas.width, height: canvas.height });
      const pen = image.getContext("2d");
      pen.scale(scale, scale);
      drawAxisTitles(pen, this);
      drawMarks(pen, this, marks.slice(0, still));
      this.backdrop = { image, depends };
    }
    const pen = canvas.getContext("2d");
    pen.resetTransform();
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(this.backdrop.image, 0, 0);
    pen.scale(scale, scale);
    drawMarks(pen, this, marks.slice(still));
    return canvas;
  }

  async download() {
    if (!this.drawn) return;
    const scale = 3;
    const figure = make("img", { src: await window.Plotly.toImage(this.plot, { scale, ...this.drawn.size }) });
    await figure.decode();
    const top = 28 * theme.zoom * scale;
    const sheet = make("canvas", { width: figure.width, height: figure.height + top });
    const pen = sheet.getContext("2d");
    pen.fillStyle = theme.color("--paper");
    pen.fillRect(0, 0, sheet.width, sheet.height);
    pen.drawImage(figure, 0, top);
    pen.drawImage(this.paintOn(make("canvas"), scale), 0, top);
    pen.fillStyle = theme.color("--ink");
    pen.font = `600 ${top / 2}px ${theme.font}`;
    pen.fillText(this.node.title, top / 3, top * 0.7);
    make("a", { href: sheet.toDataURL(), download: `${this.node.name}.png` }).click();
  }

  dispose() {
    waiting.delete(this);
    for (const observer of this.observers) observer.disconnect();
    window.Plotly?.purge(this.plot);
  }
}
