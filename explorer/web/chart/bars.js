// The slopes as sorted bars. They are a table of real text, of which only the rows near sight exist.

import { clamp, make, setText } from "../dom.js";
import { highlighted, onHighlight } from "../highlight.js";
import { number } from "../numbers.js";
import { theme } from "../theme.js";
import { picture } from "./bars-picture.js";
import { barShare, cellsOf, rowsAt, zeroShare } from "./bars-rows.js";
import { Caption } from "./caption.js";

const ROW = { least: 1.2, most: 4 }; // em
const FEW = 30; // so many rows all exist, even out of sight
const SPARE = 3; // or else so many beyond each end of what is in sight
const REST = 300; // ms after which every row has reached its place

function withRole(role, element) {
  element.setAttribute("role", role);
  return element;
}

/** Nothing here is moved by a transform: a layer for each row costs more than laying the rows out. */
function stretch({ style }, node, value) {
  const share = barShare(node, value);
  style.left = `${100 * (zeroShare(node) + Math.min(share, 0))}%`;
  style.width = `${100 * Math.abs(share)}%`;
}

class Row {
  constructor(columns, list) {
    [this.symbol, this.name] = [make("span.symbol"), make("span")];
    this.button = make("button", { type: "button" }, this.symbol, " ", this.name);
    [this.first, this.bar] = [make("span.reference"), make("span.bar")];
    this.cells = columns.map(() => withRole("cell", make("span.value")));
    this.track = withRole("cell", make("span.track", {}, this.first, this.bar));
    const header = withRole("rowheader", make("span.name", {}, this.button));
    this.element = list.appendChild(withRole("row", make("div.slope", {}, header, this.track, ...this.cells)));
  }

  show(node, { j, value }, place) {
    const { element } = this;
    const changed = node !== this.node || j !== this.j;
    if (changed) this.describe(node, j);
    if (changed || place !== this.place) {
      element.classList.toggle("moving", j === this.j);
      element.style.top = `calc(${place} * var(--row))`;
      element.setAttribute("aria-rowindex", place + 2);
    }
    if (changed || value !== this.value) {
      element.classList.toggle("zero", value === 0);
      stretch(this.bar, node, value);
      for (const [at, text] of cellsOf(node, { j, value }).entries()) setText(this.cells[at], text);
    }
    Object.assign(this, { node, j, value, place });
  }

  /** Sets what does not depend on λ. */
  describe(node, j) {
    const { element } = this;
    const { name, symbol, color } = node.predictors[j];
    const first = `${node.reference}: ${number(node.first[j])}`;
    setText(this.symbol, symbol);
    setText(this.name, name);
    element.title = `${name}\n${first}`;
    element.dataset.predictor = j;
    element.style.setProperty("--color", `var(${color})`);
    element.classList.toggle("plain", color === "--muted");
    element.classList.toggle("highlighted", j === highlighted());
    this.button.setAttribute("aria-pressed", j === highlighted());
    this.track.setAttribute("aria-label", first);
    stretch(this.first, node, node.first[j]);
  }
}

export class Bars {
  shown = new Map(); // each predictor's row, if it has one
  rows = [];
  rowHeight = 20;
  height = 0;
  top = 0;

  constructor() {
    this.caption = new Caption(this, () => this.download());
    this.head = withRole("row", make("div.heading"));
    this.list = withRole("rowgroup", make("div.slopes", { onkeydown: (event) => this.pressed(event) }));
    this.table = withRole("table", make("div.table", { onscroll: () => this.scrolled() }, this.head, this.list));
    this.element = make("figure.chart.bars", {}, this.caption.element, this.table);
    this.element.setAttribute("aria-busy", false);
    this.element.dataset.chart = "bars";
    this.observer = new ResizeObserver(() => this.measure());
    this.observer.observe(this.table);
    onHighlight(this.element, (j) => this.highlight(j));
  }

  update(node) {
    const listing = JSON.stringify([node.columns, node.predictors.map(({ name }) => name)]);
    const sameRows = listing === this.listing;
    Object.assign(this, { node, listing });
    this.caption.update(node);
    this.writeNote();
    this.table.setAttribute("aria-label", node.title);
    this.table.setAttribute("aria-rowcount", node.predictors.length + 1);
    const key = [make("span.key", {}, node.method), make("span.key.grey", {}, node.reference)];
    const headings = [make("span.unseen", {}, "predictor"), make("span.keys", {}, ...key)];
    headings.push(...node.columns.map((column) => make("span.value", {}, column)));
    this.head.replaceChildren(...headings.map((each) => withRole("columnheader", each)));
    this.setSizes({ zero: `${100 * zeroShare(node)}%`, count: node.predictors.length, columns: node.columns.length });
    this.list.classList.toggle("gliding", sameRows);
    if (sameRows) return;
    this.shown.clear();
    this.list.replaceChildren();
    this.rows = [];
    this.table.scrollTop = this.top = 0;
    this.measure();
  }

  setSizes(sizes) {
    for (const [name, size] of Object.entries(sizes)) this.element.style.setProperty(`--${name}`, size);
  }

  /** The rows share the height if they can, and the names get the width that the longest needs. */
  measure() {
    if (!this.table.clientHeight) return;
    const { predictors } = this.node;
    const em = Number.parseFloat(getComputedStyle(this.table).fontSize);
    const pen = Object.assign(make("canvas").getContext("2d"), { font: `600 ${em}px ${theme.font}` });
    const longest = Math.max(...predictors.map(({ symbol, name }) => pen.measureText(`${symbol}  ${name}`).width));
    this.height = this.table.clientHeight - this.head.offsetHeight;
    this.rowHeight = Math.floor(clamp(this.height / predictors.length, ROW.least * em, ROW.most * em));
    this.setSizes({ row: `${this.rowHeight}px`, names: `${Math.ceil(longest + 0.8 * em)}px` });
    this.writeNote();
    this.draw();
  }

  /** Many systems hide scroll bars. */
  writeNote() {
    const { note, predictors } = this.node;
    const scrolls = predictors.length * this.rowHeight > this.height + 1;
    setText(this.caption.note, scrolls ? `scroll for more · ${note}` : note);
  }

  show(stop, stops) {
    Object.assign(this, { rows: rowsAt(this.node, stop), lam: stops[stop] });
    this.draw();
  }

  scrolled() {
    this.top = this.table.scrollTop;
    this.draw();
  }

  /** A row that leaves is used for one that arrives, as adding an element makes the page check every :has() rule. */
  draw() {
    const [from, to] = [this.top / this.rowHeight - SPARE, (this.top + this.height) / this.rowHeight + SPARE];
    const near = (place) => this.rows.length <= FEW || (from <= place && place <= to);
    const focused = [...this.shown.values()].find(({ button }) => button === document.activeElement);
    const wanted = [...this.rows.entries()].filter(([place, { j }]) => near(place) || j === focused?.j);
    const staying = new Set(wanted.map(([, { j }]) => j));
    const leaving = [...this.shown.values()].filter(({ j }) => !staying.has(j));
    for (const { j } of leaving) this.shown.delete(j);
    for (const [place, row] of wanted) {
      if (!this.shown.has(row.j)) this.shown.set(row.j, leaving.pop() ?? new Row(this.node.columns, this.list));
      this.shown.get(row.j).show(this.node, row, place);
    }
    for (const { element } of leaving) element.remove();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.rest(), REST);
  }

  /** Puts the elements in the order that they are seen in, for screen readers. Any sooner would cut their move short. */
  rest() {
    const focused = document.activeElement;
    const sorted = [...this.shown.values()].sort((a, b) => a.place - b.place);
    if (sorted.some(({ element }, at) => element !== this.list.children[at])) {
      this.list.append(...sorted.map(({ element }) => element));
      if (this.list.contains(focused)) focused.focus({ preventScroll: true });
    }
    // The list is one stop for Tab, and the up and down arrows move within it.
    const entry = sorted.find(({ button }) => button === focused) ?? sorted.find(({ place }) => this.inSight(place));
    for (const row of sorted) row.button.tabIndex = row === entry ? 0 : -1;
    this.list.classList.remove("gliding");
  }

  inSight(place) {
    return place * this.rowHeight >= this.top - 1 && (place + 1) * this.rowHeight <= this.top + this.height + 1;
  }

  reveal(place) {
    if (this.inSight(place)) return;
    this.table.scrollTop = clamp(this.top, (place + 1) * this.rowHeight - this.height, place * this.rowHeight);
    this.scrolled();
  }

  pressed(event) {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const from = this.shown.get(Number(event.target.closest(".slope").dataset.predictor));
    const place = clamp(from.place + step, 0, this.rows.length - 1);
    this.reveal(place);
    const { button } = this.shown.get(this.rows[place].j);
    [from.button.tabIndex, button.tabIndex] = [-1, 0];
    button.focus({ preventScroll: true });
  }

  highlight(chosen) {
    const place = this.rows.findIndex(({ j }) => j === chosen);
    if (place >= 0) this.reveal(place);
    for (const [j, { button }] of this.shown) button.setAttribute("aria-pressed", j === chosen);
  }

  download() {
    const canvas = picture(this.node, this.rows, `${this.node.title} at λ = ${number(this.lam, 6)}`);
    make("a", { href: canvas.toDataURL(), download: "slopes.png" }).click();
  }

  dispose() {
    this.caption.dispose();
    this.observer.disconnect();
    clearTimeout(this.timer);
  }
}
