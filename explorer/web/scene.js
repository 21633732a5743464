// Shows a scene from Python, and picks its precomputed numbers as λ moves. Nothing is fitted here.

import { Bars } from "./chart/bars.js";
import { Chart } from "./chart/chart.js";
import { nearest } from "./chart/scales.js";
import { readyFor, scenes, suits } from "./choices.js";
import { controls } from "./controls/controls.js";
import { Slider } from "./controls/slider.js";
import { focusInPlace, make, setText } from "./dom.js";
import { Grid } from "./grid/grid.js";
import { keepHighlight } from "./highlight.js";
import { commitTyping, follow, live } from "./live.js";
import { number } from "./numbers.js";
import { refreshTheme } from "./theme.js";

// Each kind of node makes an element and updates it. If it follows λ, it also shows a stop.
const kinds = {
  chart: () => new Chart(),
  bars: () => new Bars(),
  slider: () => new Slider(),
  ...controls,
  grid: () => new Grid(),
  element: ({ tag }) => ({
    element: make(tag),
    update({ attributes }) {
      for (const name of this.element.getAttributeNames()) {
        if (!(name in attributes) && name !== "open") this.element.removeAttribute(name); // a fold stays open
      }
      for (const [name, value] of Object.entries(attributes)) {
        if (this.element.getAttribute(name) !== String(value)) this.element.setAttribute(name, value);
      }
    },
  }),
  text: () => ({
    element: document.createTextNode(""),
    update(text) {
      setText(this.element, text);
    },
  }),
  number: () => ({
    element: make("span.number"),
    update(node) {
      this.node = node;
      if (node.readout) this.element.dataset.readout = node.readout;
      else delete this.element.dataset.readout;
    },
    show(stop) {
      const { values, digits, bracket, readout } = this.node;
      const text = number(values[stop], digits);
      const written = bracket && /[−×]/.test(text) ? `(${text})` : text;
      setText(this.element, written);
      // Not :has(.long), which would restyle the whole page whenever a number changes length.
      this.element.closest(".value")?.classList.toggle("long", written.length > 8);
      if (readout) this.element.dataset.value = values[stop];
    },
  }),
  cases: () => ({
    element: make("span"),
    update({ picks }) {
      this.picks = picks;
    },
    show(stop) {
      for (const [index, child] of [...this.element.children].entries()) child.hidden = index !== this.picks[stop];
    },
  }),
  word: () => ({
    element: make("span"),
    update(node) {
      this.node = node;
    },
    show(stop) {
      setText(this.element, this.node.texts[this.node.picks[stop]]);
    },
  }),
  announced: ({ tag }) => ({
    element: make(tag, { tabIndex: -1 }),
    update({ text }) {
      if (text !== this.element.textContent && !live.navigating())
        requestAnimationFrame(() => focusInPlace(this.element));
      setText(this.element, text);
    },
  }),
};

/** Brings parts in line with nodes, keeping those that can stay, so that nothing flickers or loses focus. */
function patch(parent, parts, nodes, followers) {
  for (const [index, node] of nodes.entries()) {
    const kind = node.kind ?? "text";
    const identity = `${kind} ${node.tag ?? node.name ?? ""}`;
    if (parts[index]?.identity !== identity) {
      const fresh = Object.assign(kinds[kind](node), { identity, parts: [] });
      parent.insertBefore(fresh.element, parts[index]?.element ?? null);
      discard(parts[index]);
      parts[index] = fresh;
    }
    const part = parts[index];
    part.update(node);
    if (part.show) followers.push(part);
    if (node.children) patch(part.element, part.parts, node.children, followers);
  }
  parts.splice(nodes.length).forEach(discard);
}

function discard(part) {
  part?.parts.forEach(discard);
  part?.dispose?.();
  part?.element.remove();
}

class Scene {
  parts = [];

  constructor(parentElement) {
    this.root = parentElement.appendChild(make("div.scene"));
    follow(this.root, () => (this.pick() === this.shown ? this.show() : this.choose()));
  }

  /** Takes in what Python has drawn. */
  receive({ root, stops }, subject) {
    const before = this.root.subject;
    // What is half typed belongs to the view that is leaving.
    if (before && before.view !== subject.view) commitTyping();
    // With a new theme, a scene comes again that may have been replaced since.
    if (!(before?.view === subject?.view && before?.last_ack > subject?.last_ack)) {
      this.root.subject = subject;
      this.sent = this.shown = { root, stops, choices: subject?.choices };
    }
    scenes.add(this);
    refreshTheme(this.root);
    this.choose();
  }

  /** What is shown if it still suits the controls, or else one that does, if there is any. */
  pick() {
    const { subject } = this.root;
    if (!subject?.choices) return this.shown;
    return [this.shown, this.sent].find((each) => suits(each, subject)) || readyFor(subject) || this.shown;
  }

  choose() {
    Object.assign(this, { shown: this.pick(), followers: [] });
    patch(this.root, this.parts, [this.shown.root], this.followers);
    keepHighlight(this.root);
    this.show();
  }

  show() {
    const { stops } = this.shown;
    const stop = stops ? nearest(stops, live.lam) : 0;
    for (const part of this.followers) part.show(stop, stops);
  }
}

const inElement = new WeakMap();

/** Shows `content` in `parentElement`, or updates the scene there. Returns its root, and a function that removes it. */
export function render(parentElement, content, subject) {
  if (!inElement.has(parentElement)) inElement.set(parentElement, new Scene(parentElement));
  const scene = inElement.get(parentElement);
  scene.receive(content, subject);
  function dispose() {
    scenes.delete(scene);
    scene.parts.splice(0).forEach(discard);
  }
  return { root: scene.root, dispose };
}
