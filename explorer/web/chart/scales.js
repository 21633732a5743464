// Data to pixels and back, and to the nearest stop.
// Ranges and margins are fixed in the layout, so this needs nothing from Plotly.

function scale({ range, domain = [0, 1] }, from, to) {
  const [start, end] = domain.map((share) => from + share * (to - from));
  const pixelsPerUnit = (end - start) / (range[1] - range[0]);
  return {
    range,
    min: Math.min(start, end),
    max: Math.max(start, end),
    unitsPerPixel: Math.abs(1 / pixelsPerUnit),
    toPixel: (value) => start + (value - range[0]) * pixelsPerUnit,
    toValue: (pixel) => range[0] + (pixel - start) / pixelsPerUnit,
  };
}

export function scalesOf({ width, height, margin, xaxis, yaxis, yaxis2 = yaxis }) {
  const upright = (axis) => scale(axis, height - margin.b, margin.t);
  return { x: scale(xaxis, margin.l, width - margin.r), y: upright(yaxis), y2: upright(yaxis2) };
}

/** Widens one range of a layout, so that a unit is as long across as it is up. */
export function equalize(layout) {
  const { x, y } = scalesOf(layout);
  const unitsPerPixel = Math.max(x.unitsPerPixel, y.unitsPerPixel);
  const widened = ({ range: [low, high], min, max }) =>
    [-1, 1].map((side) => (low + high + side * unitsPerPixel * (max - min)) / 2);
  [layout.xaxis.range, layout.yaxis.range] = [widened(x), widened(y)];
}

/** The value under a pixel, with no more digits than a pixel can tell apart. */
export function roundedValue(axis, pixel) {
  const power = Math.floor(Math.log10(2 * axis.unitsPerPixel));
  return Number(`${Math.round(axis.toValue(pixel) / 10 ** power)}e${power}`);
}

/** The index of the closest of some ascending values. */
export function nearest(values, target) {
  const above = values.findIndex((value) => value >= target);
  if (above < 0) return values.length - 1;
  return above > 0 && target - values[above - 1] < values[above] - target ? above - 1 : above;
}
