// Plotly and the canvas cannot read CSS, so the theme's colours, font and size are resolved here.

import { make } from "./dom.js";

export const theme = { key: "", font: "", zoom: 1, weight: 1, color: (name) => name };

export function refreshTheme(root) {
  const style = getComputedStyle(root);
  const key = `${style.colorScheme} ${style.color} ${style.fontSize}`;
  if (key === theme.key || !root.isConnected) return;
  const probe = make("span");
  const colors = new Map();
  const color = (name) => {
    if (!colors.has(name)) {
      probe.style.color = `var(${name})`;
      document.querySelector(".scene").append(probe);
      colors.set(name, getComputedStyle(probe).color);
      probe.remove();
    }
    return colors.get(name);
  };
  const zoom = Number.parseFloat(style.fontSize) / 15;
  const weight = zoom * (style.getPropertyValue("--weight") || 1); // of lines
  Object.assign(theme, { key, color, zoom, weight, font: style.fontFamily });
}

const DASHES = { dash: [9, 6], dot: [3, 5] };

/** A dash pattern. It is the same at any width, and for traces and marks, so that a mark matches its trace. */
export const dashes = (name) => (DASHES[name] ?? []).map((length) => length * theme.zoom);

const SIZES = new Set(["size", "l", "r", "t", "b"]);

/** A copy of a figure with real colours, and with sizes that follow the page's type. */
export function themed(value, key = "") {
  if (key === "dash" && value in DASHES) return `${dashes(value).join("px,")}px`;
  if (typeof value === "string") return key.endsWith("color") && value.startsWith("--") ? theme.color(value) : value;
  if (key === "width") return value * theme.weight;
  if (typeof value === "number") return SIZES.has(key) ? Math.round(value * theme.zoom) : value;
  if (Array.isArray(value)) return value.map((item) => themed(item));
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, themed(item, name)]));
}
