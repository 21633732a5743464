// The queue of charts whose Plotly figure is out of date. Redrawing one takes most of a frame.

import { live } from "../live.js";

const SLICE = 60; // ms of drawing between pauses
const YIELD = 120; // ms left to a dragged handle after each figure
const UNSEEN = 100; // ms after which a frame is no longer awaited, as a hidden tab paints none

export const waiting = new Set();
let working = false;

const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
const painted = () => Promise.race([new Promise(requestAnimationFrame).then(() => pause(0)), pause(UNSEEN)]);

/** Draws the waiting figures, those in sight first, with pauses for input and painting. */
export async function drawSoon(chart) {
  waiting.add(chart);
  if (working) return;
  working = true;
  try {
    await window.plotlyReady;
    let until = performance.now() + SLICE;
    while (waiting.size) {
      if ([...waiting].some((each) => each.ahead && each.drawn)) await painted();
      const next = [...waiting].find((each) => each.visible) ?? [...waiting][0];
      waiting.delete(next);
      await next?.drawFigure();
      if (live.holding || performance.now() > until) {
        await pause(live.holding ? YIELD : 0);
        until = performance.now() + SLICE;
      }
    }
  } finally {
    working = false;
  }
}

/** Deep equality of figures, whose typed arrays may hold NaN. */
export function same(a, b) {
  if (a === b || typeof a !== "object" || !a || !b) return Object.is(a, b);
  if (ArrayBuffer.isView(a)) return a.length === b.length && a.every((value, at) => Object.is(value, b[at]));
  return Object.keys(a).length === Object.keys(b).length && Object.keys(a).every((key) => same(a[key], b[key]));
}
