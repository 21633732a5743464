// Data to pixels and back. Ranges and margins are fixed in the layout, so this needs nothing from Plotly.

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
