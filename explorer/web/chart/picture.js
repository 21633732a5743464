// Saves a chart as it is on the screen, under its title.

import { make } from "../dom.js";
import { theme } from "../theme.js";

const SCALE = 3;

export async function savePicture(chart) {
  if (!chart.drawn) return;
  const { width, height } = chart.layout;
  const figure = chart.forPlotly();
  if (chart.paintsCurves) figure.data = [];
  const marks = make("canvas");
  chart.paintOn(marks, SCALE);
  const axes = make("img", { src: await window.Plotly.toImage(figure, { scale: SCALE, width, height }) });
  await axes.decode();
  const top = 28 * theme.zoom * SCALE;
  const sheet = make("canvas", { width: axes.width, height: axes.height + top });
  const pen = sheet.getContext("2d");
  pen.fillStyle = theme.color("--paper");
  pen.fillRect(0, 0, sheet.width, sheet.height);
  pen.drawImage(axes, 0, top);
  pen.drawImage(marks, 0, top);
  pen.fillStyle = theme.color("--ink");
  pen.font = `600 ${top / 2}px ${theme.font}`;
  pen.fillText(chart.node.title, top / 3, top * 0.7, sheet.width - (2 * top) / 3);
  make("a", { href: sheet.toDataURL(), download: `${chart.node.name}.png` }).click();
}
