// The inverse of `encode` in charts/scene.py: a JSON header's length, the header, then every array.

/** The doubles that `{ $at, shape }` stands for. With `low` and `step`, they were sent in 16 bits each. */
function doubles(buffer, { $at, shape: [rows, width = 1], low, step }) {
  if (step === undefined) return new Float64Array(buffer, 8 * $at, rows * width);
  return new Float64Array(new Uint16Array(buffer, 8 * $at, rows * width)).map((level) => low + step * level);
}

/** An array becomes a Float64Array, or a list of them for a matrix. */
export function decode(bytes) {
  const length = new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  const { buffer } = new Uint8Array(bytes.subarray(4 + length));
  return JSON.parse(new TextDecoder().decode(bytes.subarray(4, 4 + length)), (_, value) => {
    if (value?.$at === undefined) return value;
    const [values, [rows, width]] = [doubles(buffer, value), value.shape];
    if (width === undefined) return values;
    return Array.from({ length: rows }, (_, row) => values.subarray(row * width, (row + 1) * width));
  });
}
