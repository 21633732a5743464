// Measuring text as a chart will paint it, and cutting it only when there is no room.

import { theme } from "../theme.js";

export const font = (size, weight = 400) => `${weight} ${size * theme.zoom}px ${theme.font}`;
export const labelFont = () => font(12.5, 600);

let pen;

export function widthOf(text, inFont) {
  pen ??= document.createElement("canvas").getContext("2d");
  if (pen.chosen !== inFont) pen.font = pen.chosen = inFont;
  return pen.measureText(text).width;
}

/** Cut from the middle, as names often differ only at their ends. */
export function fitted(text, room, inFont) {
  const width = widthOf(text, inFont);
  if (width <= room) return text;
  const letters = [...text];
  for (let kept = Math.floor((letters.length * room) / width); kept > 1; kept--) {
    const cut = `${letters.slice(0, Math.ceil(kept / 2)).join("")}…${letters.slice(-Math.floor(kept / 2)).join("")}`;
    if (widthOf(cut, inFont) <= room) return cut;
  }
  return "…";
}
