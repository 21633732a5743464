// The bars as a picture to download.

import { make } from "../dom.js";
import { theme } from "../theme.js";
import { barShare, cellsOf, zeroShare } from "./bars-rows.js";

const [ROW, EDGE, TRACK, COLUMN] = [24, 12, 340, 100]; // pixels
const MOST_PIXELS = 16e6; // in a canvas, on iOS

export function picture(node, rows, title) {
  const canvas = make("canvas");
  const pen = canvas.getContext("2d");
  const font = `14px ${theme.font}`;
  const labels = node.predictors.map(({ symbol, name }) => `${symbol} ${name}`);
  pen.font = font;
  const track = 2 * EDGE + Math.min(400, Math.max(...labels.map((label) => pen.measureText(label).width)));
  const [width, height] = [track + TRACK + COLUMN * node.columns.length + EDGE, (rows.length + 3) * ROW];
  const scale = Math.min(3, Math.sqrt(MOST_PIXELS / (width * height)));
  Object.assign(canvas, { width: width * scale, height: height * scale });
  pen.scale(scale, scale);

  function box(color, ...place) {
    pen.fillStyle = theme.color(color);
    pen.fillRect(...place);
  }
  function write(color, text, x, y, textAlign = "left", room = width) {
    Object.assign(pen, { fillStyle: theme.color(color), textAlign, textBaseline: "middle" });
    pen.fillText(text, x, y, room);
  }
  function cells(color, texts, y) {
    for (const [at, text] of texts.entries()) write(color, text, track + TRACK + COLUMN * (at + 1), y, "right");
  }

  const zero = track + TRACK * zeroShare(node);
  box("--paper", 0, 0, width, height);
  pen.font = `600 ${font}`;
  write("--ink", title, EDGE, 0.8 * ROW);
  pen.font = font;
  write("--muted", `colour: ${node.method} · grey: ${node.reference}`, track, 2 * ROW);
  cells("--muted", node.columns, 2 * ROW);
  for (const [place, row] of rows.entries()) {
    const [y, ink] = [(place + 3) * ROW - 4, row.value === 0 ? "--faint" : "--ink"];
    write(ink, labels[row.j], EDGE, y, "left", track - 2 * EDGE);
    box("--ghost", zero, y - 9, TRACK * barShare(node, node.first[row.j]), 18);
    box(node.predictors[row.j].color, zero, y - 5, TRACK * barShare(node, row.value), 10);
    box("--rule", zero - 0.5, y - ROW / 2, 1, ROW);
    cells(ink, cellsOf(node, row), y);
  }
  return canvas;
}
