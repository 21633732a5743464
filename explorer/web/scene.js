// Shows a scene from Python, and picks its precomputed numbers as λ moves. Nothing is fitted here.

import { Chart } from "./chart.js";
import { decode } from "./decode.js";
import { focusInPlace, make, setText } from "./dom.js";
import { Grid } from "./grid.js";
import { commitTyping, follow, live, sendFrom } from "./live.js";
import { number } from "./numbers.js";
import { Parameter } from "./parameter.js";
import { nearest } from "./scales.js";
import { Slider } from "./slider.js";
import { refreshTheme } from "./theme.js";

// Each kind of node makes an element and updates it. If it follows λ, it also shows a stop.
const kinds = {
  chart: () => new Chart(),
  slider: () => new Slider(),
  parameter: (node) => new Parameter(node),
  grid: () => new Grid(),
  element: ({ tag }) => ({
    element: make(tag),
    update({ attributes }) {
      for (const name of this.element.getAttributeNames()) {
        if (!(name in attributes)) this.element.removeAttribute(name);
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
      setText(this.element, bracket && /[−×]/.test(text) ? `(${text})` : text);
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
  button: () => ({
    element: make("button.action", { type: "button" }),
    update({ label, message }) {
      setText(this.element, label);
      this.element.onclick = () => sendFrom(this.element, message);
    },
  }),
  select: () => ({
    element: make("select.chooser"),
    update({ label, options, value, type, last_ack }) {
      const select = Object.assign(this.element, { ariaLabel: label });
      const shown = this.sent > last_ack ? select.value : value;
      if (JSON.stringify(options) !== this.options) {
        this.options = JSON.stringify(options);
        select.replaceChildren(...options.map(([key, title]) => new Option(title, key)));
      }
      if (select.value !== shown) select.value = shown;
      select.onchange = () => (this.sent = live.send({ type, value: select.value }));
    },
  }),
  // A slider whose every move is answered by Python.
  range: () => ({
    element: make("input", { type: "range" }),
    update({ label, message, value, limits }) {
      const input = Object.assign(this.element, limits, { ariaLabel: label });
      if (!(this.sent > live.lastAck || input.matches(":active"))) input.value = value;
      input.oninput = input.onchange = ({ type }) => {
        this.sent = sendFrom(input, { ...message, value: input.valueAsNumber, held: type === "input" });
      };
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

const scenes = new WeakMap();

/** Shows a scene in `parentElement`, or updates the one there. Returns its root, and a function that removes it. */
export default function render({ parentElement, data, subject }) {
  if (!scenes.has(parentElement)) {
    const scene = { root: parentElement.appendChild(make("div.scene")), parts: [] };
    scene.show = () => {
      const stop = scene.stops ? nearest(scene.stops, live.lam) : 0;
      for (const part of scene.followers) part.show(stop, scene.stops);
    };
    follow(scene.root, scene.show);
    scenes.set(parentElement, scene);
  }
  const scene = scenes.get(parentElement);
  // What is half typed belongs to the view that is leaving.
  if (scene.root.subject && scene.root.subject.view !== subject.view) commitTyping();
  scene.root.subject = subject;
  const { root, stops } = decode(data);
  Object.assign(scene, { stops, followers: [] });
  refreshTheme(scene.root);
  patch(scene.root, scene.parts, [root], scene.followers);
  scene.show();
  return { root: scene.root, dispose: () => scene.parts.splice(0).forEach(discard) };
}
